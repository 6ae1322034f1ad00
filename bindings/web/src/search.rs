//! A search that the page runs a slice at a time, so that it can stop between any two.

use serde::Deserialize;
use serde_json::{Value, json};
use sokoban_solver::{
    Budget, Cause, Limit, Objective, Opening, Options, Solution, Solver, Verdict,
};

use crate::play::{Line, directions};
use crate::{Answer, board, host};

/// The time for narrowing down why a level is unsolvable.
const CAUSE_MILLISECONDS: f64 = 150.0;

pub struct Search {
    opening: Opening,
    solver: Solver,
}

#[derive(Deserialize)]
pub struct Start {
    from: Line,
    #[serde(with = "ObjectiveName")]
    objective: Objective,
    /// Whole solutions. The search starts from the best of those that begin with its moves.
    known: Vec<String>,
}

#[derive(Deserialize)]
#[serde(remote = "Objective", rename_all = "kebab-case")]
enum ObjectiveName {
    Pushes,
    Moves,
    PushesMoves,
    MovesPushes,
    Any,
}

impl Start {
    pub fn answer(self, search: &mut Option<Search>) -> Answer {
        // The last search's memory is freed before this one needs any.
        *search = None;
        let (level, opening) = (self.from.level()?, self.from.opening()?);
        let rests = self.known.iter().filter_map(|moves| {
            let whole = Solution::replay(&level, directions(&moves.parse().ok()?).ok()?).ok()?;
            opening.rest_of(&whole)
        });
        let options = Options::new(self.objective).with_tidying(self.objective != Objective::Any);
        let options = rests.fold(options, Options::with_solution);
        *search = Some(Search { solver: Solver::new(opening.position(), options)?, opening });
        Ok(Value::Null)
    }
}

#[derive(Deserialize)]
pub struct Run {
    milliseconds: f64,
    mebibytes: usize,
}

impl Run {
    pub fn answer(self, Search { opening, solver }: &mut Search) -> Answer {
        let late = host::after(self.milliseconds);
        let budget = Budget::new().with_memory(self.mebibytes << 20).with_stop(&late);
        let outcome = solver.run(budget, |_| {});
        let (mut solution, mut reason, mut cells) = (None, None, Vec::new());
        match &outcome.verdict {
            Verdict::Solved { solution: rest, .. } => {
                solution = Some(opening.complete(rest)?.to_string());
            }
            Verdict::Unsolvable(why) => {
                let (position, late) = (opening.position(), host::after(CAUSE_MILLISECONDS));
                let cause = Cause::find(position, *why, budget.with_stop(&late));
                cells.extend(cause.cells.iter().map(|&cell| board::index(position.size(), cell)));
                reason = Some(cause.to_string());
            }
            _ => {}
        }
        // A solved verdict names no limit, but only memory ends a run before its time.
        let is_out_of_memory = outcome.verdict == Verdict::OutOfBudget(Limit::Memory) || !late();
        let state = match (solver.is_finished(), is_out_of_memory) {
            (true, _) => "finished",
            (false, true) => "memory",
            (false, false) => "running",
        };
        Ok(json!({
            "state": state,
            "solution": solution,
            "bound": outcome.lower_bound,
            "reason": reason,
            "cells": cells,
            "nodes": outcome.nodes,
        }))
    }
}
