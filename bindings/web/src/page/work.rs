//! The work on a board: games, solutions and results. The browser stores it as records, each the
//! SOK text of that board, and what is known is their union.

use serde::Deserialize;
use serde_json::json;
use sokoban_solver::report::Report;
use sokoban_solver::store::Results;
use sokoban_solver::{About, Collection, Format, Level, Objective, Puzzle, SavedGame, Writer};

use super::{board, play};
use crate::reply::{Answer, Refusal};

/// The note that tells a player's own solution from one that came with the level.
const WON_NOTE: &str = "Won: yes";

#[derive(Deserialize)]
pub struct Keep {
    board: String,
    records: Vec<String>,
    change: Change,
    /// What the change corrects or improves: a game in progress, or a solution of the same search.
    replaces: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Change {
    Played(String),
    Solution(String),
    Result(Box<Report>),
}

/// One record that holds all the others, and the change.
pub fn keep(Keep { board, records, change, replaces }: Keep) -> Answer {
    let level = board::read(&board)?;
    let mut puzzle = Puzzle::new(&level);
    merge(&mut puzzle, &records)?;
    let replaced: Option<SavedGame> = replaces.map(|moves| moves.parse()).transpose()?;
    match change {
        Change::Played(moves) => {
            replaced.inspect(|game| puzzle.remove_played(game));
            let game: SavedGame = moves.parse()?;
            puzzle.add_played(&level, game.clone());
            add_solution(&mut puzzle, &level, &game, true);
        }
        Change::Solution(moves) => add_solution(&mut puzzle, &level, &moves.parse()?, false),
        Change::Result(report) => {
            puzzle.add_results(&[*report]);
            let results = puzzle.results();
            let is_needed = |old: &SavedGame| {
                results.iter().filter_map(Report::game).any(|game| game.has_same_moves(old))
            };
            if let Some(old) = replaced.filter(|old| !is_needed(old)) {
                let stays = |game: &SavedGame| is_won(game) || game.is_snapshot();
                puzzle.saved_games.retain(|game| stays(game) || !game.has_same_moves(&old));
            }
        }
    }
    write(About::default(), vec![puzzle])
}

/// Does nothing if `game` is no solution.
pub fn add_solution(puzzle: &mut Puzzle, level: &Level, game: &SavedGame, is_won: bool) {
    if let Some(solution) = game.solution_on(level) {
        let mut game = SavedGame::from(&solution);
        game.notes.extend(is_won.then_some(WON_NOTE));
        puzzle.add_game(game);
    }
}

/// A level of the open collection, and the records of its board.
#[derive(Deserialize)]
pub struct Stored {
    index: usize,
    records: Vec<String>,
    #[serde(default)]
    objective: Objective,
}

impl Stored {
    fn merged(&self, open: &Collection) -> Result<(Puzzle, Level), Refusal> {
        let mut puzzle = open.puzzles[self.index].clone();
        let level = puzzle.level()?;
        merge(&mut puzzle, &self.records)?;
        Ok((puzzle, level))
    }
}

pub fn known(stored: Stored, open: &Collection) -> Answer {
    let (puzzle, level) = stored.merged(open)?;
    let mut games: Vec<_> = puzzle.saved_games.iter().rev().collect();
    games.sort_by_cached_key(|game| game.metrics_on(&level).map(|it| stored.objective.rank(it)));
    let describe = |game: &SavedGame| {
        let mut described = play::describe(&level, game).ok()?;
        described["isPlayed"] = (is_won(game) || game.is_snapshot()).into();
        Some(described)
    };
    Ok(json!({
        "games": games.into_iter().filter_map(describe).collect::<Vec<_>>(),
        "inProgress": puzzle.game_in_progress(&level).and_then(describe),
        "results": puzzle.results().iter().collect::<Vec<_>>(),
    }))
}

/// What a thumbnail says. Its counts are the player's own once he has won.
pub fn card(stored: Stored, open: &Collection) -> Answer {
    let (puzzle, level) = stored.merged(open)?;
    let solutions = puzzle.saved_games.iter().filter_map(|it| Some((it, it.metrics_on(&level)?)));
    let best = solutions.min_by_key(|&(game, it)| (!is_won(game), stored.objective.rank(it)));
    let mark = match best {
        Some((game, _)) if is_won(game) => Some("Won"),
        _ if puzzle.game_in_progress(&level).is_some() => Some("Started"),
        Some(_) if puzzle.results().iter().next().is_some() => Some("Solved"),
        _ => None,
    };
    Ok(json!({ "mark": mark, "best": best.map(|(_, metrics)| metrics) }))
}

/// The result of several searches of one question.
pub fn combine(reports: Vec<Report>) -> Answer {
    let mut results = Results::default();
    reports.into_iter().for_each(|report| results.add(report));
    Ok(json!(results.iter().next()))
}

pub fn merge(puzzle: &mut Puzzle, records: &[String]) -> Result<(), Refusal> {
    for record in records {
        for mut copy in record.parse::<Collection>()?.puzzles {
            // A record has only the number that the writer gave it.
            (copy.about.title, copy.label) = (None, None);
            puzzle.merge(copy);
        }
    }
    Ok(())
}

pub fn write(about: About, puzzles: Vec<Puzzle>) -> Answer {
    let mut text = Vec::new();
    Writer::new(Format::Sok, about).write(puzzles, &mut text)?;
    Ok(String::from_utf8(text)?.into())
}

fn is_won(game: &SavedGame) -> bool {
    game.notes.lines().any(|note| note == WON_NOTE)
}
