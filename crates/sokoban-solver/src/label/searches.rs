//! One round of the solver's searches, which tell each other what their solutions pass through.

use std::sync::Mutex;

use grid_core::{Budget, Limit};
use rustc_hash::FxHashMap;

use super::answer::{self, Distance, Label, Measure};
use crate::level::{Game, Level, Solution};
use crate::outcome::{Objective, Verdict};
use crate::solver::solve;

/// The positions that are open in this round.
pub(super) struct Searches {
    measure: Measure,
    /// `None` until a search has been there.
    found: FxHashMap<Level, Mutex<Option<Distance>>>,
}

impl Searches {
    pub fn new(open: impl Iterator<Item = Level>, measure: Measure) -> Self {
        Self { measure, found: open.map(|position| (position, Mutex::default())).collect() }
    }

    /// Searches what is open in `label`, and says whether more work would take any of it further.
    pub fn fill(&self, position: &Level, label: &mut Label, budget: Budget) -> bool {
        let mut needs_more_work = false;
        label.learn_all(|step| {
            let after = answer::after(position, step);
            if self.known(&after).is_none() {
                needs_more_work |= self.search(&after, budget);
            }
            self.known(&after).unwrap_or(Distance::Unknown)
        });
        needs_more_work
    }

    fn search(&self, position: &Level, budget: Budget) -> bool {
        let objective = match self.measure {
            Measure::Moves => Objective::Moves,
            Measure::Pushes => Objective::Pushes,
        };
        let outcome = solve(position, objective, budget, drop);
        match outcome.verdict {
            Verdict::Solved { solution, optimal } => {
                self.follow(position, &solution, optimal);
                !optimal && outcome.nodes >= budget.nodes()
            }
            Verdict::Unsolvable(_) => {
                self.record(position, Distance::Unsolvable);
                false
            }
            Verdict::OutOfBudget(limit) => {
                self.record(position, Distance::Unknown);
                limit == Limit::Nodes
            }
        }
    }

    /// Whatever is left of a shortest solution is itself a shortest solution.
    fn follow(&self, position: &Level, solution: &Solution, is_optimal: bool) {
        let mut left = solution.steps().iter().map(|&step| self.measure.of(step)).sum();
        if !is_optimal {
            return self.record(position, Distance::AtMost(left));
        }
        let mut game = Game::new(position);
        self.record(position, Distance::Exact(left));
        for &step in solution.steps() {
            game.advance(step.direction).expect("it is a solution");
            left -= self.measure.of(step);
            self.record(game.level(), Distance::Exact(left));
        }
    }

    fn known(&self, position: &Level) -> Option<Distance> {
        *self.found.get(position)?.lock().expect("nothing panics under this lock")
    }

    fn record(&self, position: &Level, distance: Distance) {
        if let Some(found) = self.found.get(position) {
            let mut found = found.lock().expect("nothing panics under this lock");
            *found = Some(found.map_or(distance, |earlier| earlier.or(distance)));
        }
    }
}
