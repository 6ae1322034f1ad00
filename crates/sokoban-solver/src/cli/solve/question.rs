//! The search of one position, for `solve`, `improve` and `serve`.

use grid_core::cli::interrupted;
use sokoban_solver::{
    Budget, Cause, Event, Level, Limit, Opening, Options, Outcome, Progress, SavedGame, Solution,
    TextError, Verdict,
};

use super::aim::Aim;
use super::record::{Continuation, Record, Status};

/// The memory for each step of some moves: their copies here and in the search, and their text.
pub const BYTES_A_STEP: usize = 16;

/// What to search, but for the objective, which is in the record.
pub struct Question<'a> {
    pub level: &'a Level,
    /// The moves to go on from.
    pub opening: Option<Opening>,
    /// Solutions from the start of the level, to be beaten and spliced.
    pub known: Vec<Solution>,
    /// A second objective.
    pub also: Option<Aim>,
    pub seed: u64,
    pub tidies: bool,
}

/// What a running search has to tell.
pub enum News<'a> {
    Progress(Progress),
    /// The result so far, with a better solution than before.
    Gain(&'a Record),
}

impl<'a> Question<'a> {
    pub fn new(level: &'a Level, opening: Option<Opening>) -> Self {
        Self { level, opening, known: Vec::new(), also: None, seed: 0, tidies: false }
    }

    /// Writes into `record` which position this is about.
    pub fn describe(&self, record: &mut Record) {
        record.set_level(self.level);
        record.from = self.opening.as_ref().map(|opening| {
            let lurd: String = opening.steps().iter().map(|step| step.letter()).collect();
            Box::new(Continuation { moves: lurd.len(), lurd, ..Continuation::default() })
        });
    }

    /// Searches, and fills in a `record` that it has [described](Self::describe).
    pub fn answer(self, record: &mut Record, budget: Budget, mut tell: impl FnMut(News)) {
        let Self { level, opening, known, also, seed, tidies } = self;
        let opening =
            opening.unwrap_or_else(|| Opening::new(level, []).expect("no step is illegal"));
        let options = |aim: Aim, known: Vec<Solution>| {
            let options = Options::new(aim.objective()).with_seed(seed).with_tidying(tidies);
            known.into_iter().fold(options, Options::with_solution)
        };
        let (aim, mut second) =
            (record.objective, also.map(|aim| second_record(record, aim, &known)));
        let mut on_event = |which, event: Event| match (event, which) {
            (Event::Progress(progress), 0) => tell(News::Progress(progress)),
            (Event::Solution(solution), _) => {
                if let (Some(second), 1) = (&mut second, which) {
                    second.set_solution(solution);
                    record.also = Some(Box::new(second.clone()));
                } else {
                    record.set_solution(solution);
                }
                if record.solution.is_some() {
                    tell(News::Gain(record));
                }
            }
            _ => {}
        };
        let outcome = match also {
            None => sokoban_solver::Solver::new(
                level,
                options(aim, known).with_opening(opening.clone()),
            )
            .map(|mut solver| solver.run(budget, |event| on_event(0, event))),
            Some(also) => {
                let both = [options(aim, known.clone()), options(also, known)];
                opening.solve_both(both, budget, on_event).map(|[outcome, other]| {
                    if let (Some(mut second), Verdict::Solved { .. }) = (second, &other.verdict) {
                        fill_in(&mut second, other, &opening, budget);
                        record.also = Some(Box::new(second));
                    }
                    outcome
                })
            }
        };
        fill_in(record, outcome.expect("the known solutions were replayed"), &opening, budget);
    }
}

/// The record for a second `aim`, which starts from the best `known` solution by that.
fn second_record(first: &Record, aim: Aim, known: &[Solution]) -> Record {
    let best = known.iter().map(Solution::metrics).min_by_key(|&metrics| aim.rank(metrics));
    let before = first.before.and(best).map(Into::into);
    let mut record = Record { objective: aim, before, ..first.clone() };
    record.set_proof(None, None);
    record
}

fn fill_in(record: &mut Record, outcome: Outcome, opening: &Opening, budget: Budget) {
    let Outcome { verdict, lower_bound, nodes, .. } = outcome;
    record.nodes += nodes;
    let bound = lower_bound.map(|bound| bound.max(record.bound().unwrap_or(0)));
    record.set_proof(None, bound);
    match verdict {
        Verdict::Solved { solution, optimal } => {
            record.set_solution(&solution);
            record.set_proof(Some(optimal), bound);
        }
        Verdict::Unsolvable(reason) => {
            let rest = budget.with_nodes(budget.nodes().saturating_sub(record.nodes));
            record.set_cause(&Cause::find(opening.position(), reason, rest));
            if let Some(from) = &mut record.from {
                let found = opening.losing_move(rest);
                from.winnable_after = found.winnable_after;
                from.lost_after = found.lost_after.or(Some(from.moves));
                record.nodes += found.nodes;
            }
        }
        Verdict::OutOfBudget(Limit::Memory) => record.status = Status::OutOfMemory,
        Verdict::OutOfBudget(Limit::Nodes) => record.status = Status::OutOfNodes,
        _ if interrupted() => record.status = Status::Interrupted,
        _ => record.status = Status::OutOfTime,
    }
}

/// Plays a game up to its `*`, if it has one and that is past the start. `memory` is the job's.
pub fn opening_of(
    level: &Level,
    game: &SavedGame,
    memory: usize,
) -> Result<Option<Opening>, TextError> {
    let steps = game.iter_steps()?;
    let length = game.position().unwrap_or(steps.len());
    if length > memory.max(1 << 20) / BYTES_A_STEP {
        return Err(TextError::new(format!("{length} moves are too many for the memory limit")));
    }
    let opening = Opening::new(level, steps.take(length).map(|step| step.direction))
        .map_err(|error| TextError::new(error.to_string()))?;
    Ok((length > 0).then_some(opening))
}
