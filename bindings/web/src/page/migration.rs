//! Reads the work on a board as the page of version 0.1.0 stored it.

use serde::Deserialize;
use serde_json::json;
use sokoban_solver::report::{Continuation, Report, Status};
use sokoban_solver::{About, BoardHash, Level, Objective, Puzzle, SavedGame};

use super::{board, work};
use crate::reply::{Answer, Refusal};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OldWork {
    board: String,
    moves: String,
    /// How many of them are not taken back.
    at: usize,
    is_won: bool,
    /// The player's and the solver's alike.
    solutions: Vec<String>,
    result: Option<OldResult>,
}

#[derive(Deserialize)]
struct OldResult {
    state: String,
    objective: String,
    opening: String,
    solution: Option<String>,
    /// On what is left after the opening.
    bound: Option<u32>,
    /// Why there is no solution.
    reason: Option<String>,
    nodes: u64,
    /// A solution that was pasted to be shortened.
    given: Option<String>,
}

/// Gives it as a record.
pub fn migrate(old: OldWork) -> Answer {
    let level = board::read(&old.board)?;
    let mut puzzle = Puzzle::new(&level);
    let game: SavedGame = old.moves.parse()?;
    let is_win_known = game.solution_on(&level).is_some();
    for moves in &old.solutions {
        work::add_solution(&mut puzzle, &level, &moves.parse()?, old.is_won && !is_win_known);
    }
    if let Some(result) = old.result {
        if let Some(given) = &result.given {
            work::add_solution(&mut puzzle, &level, &given.parse()?, false);
        }
        puzzle.add_results(&[result.into_report(&level)?]);
    }
    if !old.moves.is_empty() {
        work::add_solution(&mut puzzle, &level, &game, old.is_won);
        let mut moves = old.moves;
        if old.at < moves.len() && moves.is_ascii() {
            moves.insert(old.at, '*');
        }
        puzzle.add_played(&level, moves.parse()?);
    }
    work::write(About::default(), vec![puzzle])
}

impl OldResult {
    fn into_report(self, level: &Level) -> Result<Report, Refusal> {
        let objective = serde_json::from_value(self.objective.replace("any", "none").into())?;
        let solution = self.solution.as_deref().map(str::parse::<SavedGame>).transpose()?;
        let metrics = solution.and_then(|game| game.metrics_on(level));
        let status = match (&self.reason, metrics, self.state.as_str()) {
            (Some(_), ..) => Status::Unsolvable,
            (_, Some(_), _) => Status::Solved,
            (.., "time") => Status::OutOfTime,
            (.., "memory") => Status::OutOfMemory,
            _ => Status::Interrupted,
        };
        // Its measures have the same names in a report.
        let mut fields = json!(Report::default());
        for (name, count) in json!(metrics).as_object().into_iter().flatten() {
            fields[name] = count.clone();
        }
        let mut report: Report = serde_json::from_value(fields)?;
        (report.status, report.objective, report.nodes) = (status, objective, self.nodes);
        (report.solution, report.error) = (self.solution, self.reason);
        report.version = Some("0.1.0".into());
        report.board_hash = Some(BoardHash::of(level.tiles()));

        let counts_moves = matches!(objective, Objective::Moves | Objective::MovesPushes);
        let made = self.opening.chars().filter(|step| counts_moves || step.is_uppercase()).count();
        let bound = self.bound.map(|bound| bound + made as u32);
        let optimal = metrics.map(|_| self.state == "finished" && objective != Objective::Any);
        if self.opening.is_empty() {
            (report.optimal, report.lower_bound) = (optimal, bound);
        } else {
            let mut from = Continuation::default();
            (from.moves, from.lurd) = (self.opening.len(), self.opening);
            (from.optimal, from.lower_bound) = (optimal, bound);
            report.from = Some(from.into());
        }
        Ok(report)
    }
}
