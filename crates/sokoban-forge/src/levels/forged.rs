//! What a run gives: finished levels, and why it ended.

use std::sync::Arc;

use grid_core::{Budget, Limit};
use sokoban_solver::{Level, Objective, Solution, Verdict, difficulty, improve};

/// The solver's work on the moves of one level.
const PAR_NODES: u64 = 150_000;

/// A finished level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forged {
    /// The board, of the recipe's size if it has one.
    pub level: Level,
    /// It has the fewest pushes, and the fewest moves that were found to go with them.
    pub solution: Solution,
    pub(super) par: Par,
    /// The solver's difficulty, if it has been measured.
    pub(super) analyzed: Option<u32>,
    pub(crate) origin: Origin,
}

/// Where in which set a level was made, so that the set can be resumed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Origin {
    pub settings: Arc<str>,
    pub attempt: u64,
    /// From 1.
    pub room: Option<usize>,
}

/// What is known of a solution's moves, among those with as few pushes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Par {
    Unsearched,
    Unproven,
    Proven,
}

impl Forged {
    pub(super) fn new(level: Level, solution: Solution, par: Par) -> Self {
        Self { level, solution, par, analyzed: None, origin: Origin::default() }
    }

    /// Whether it is proven that no solution with as few pushes has fewer moves.
    pub fn has_fewest_moves(&self) -> bool {
        self.par == Par::Proven
    }

    /// Has the solver shorten the moves, unless that is done. Only the budget's stop counts.
    pub(super) fn find_par(&mut self, budget: Budget) -> Result<(), Limit> {
        if self.par != Par::Unsearched {
            return Ok(());
        }
        let work = budget.with_nodes(PAR_NODES);
        let outcome = improve(&self.level, &self.solution, Objective::PushesMoves, work, |_| {});
        budget.check(0, 0)?;
        let Verdict::Solved { solution, optimal } = outcome.verdict else {
            unreachable!("the solver was given a solution")
        };
        let pushes = |solution: &Solution| solution.metrics().pushes;
        assert_eq!(pushes(&solution), pushes(&self.solution), "the pushes were the fewest");
        (self.solution, self.par) = (solution, if optimal { Par::Proven } else { Par::Unproven });
        Ok(())
    }

    /// Its [`sokoban_solver::difficulty`]. That takes a search, unless the recipe was
    /// [analyzed](super::Recipe::analyzed).
    pub fn analyzed_difficulty(&self) -> u32 {
        let known = self.analyzed.or_else(|| difficulty(&self.level, Budget::new()));
        known.expect("the level has a solution")
    }

    /// The memory that it takes in a list, with room for lists to have doubled, and for sorting.
    pub(super) fn bytes(&self) -> usize {
        2 * (size_of_val(self) + size_of_val(self.solution.steps())) + self.level.size().area()
    }
}

/// What the tries for one level found.
#[derive(Default)]
pub(super) struct Candidates {
    /// Levels in the band, the best last. The others stand in if the set already has that one.
    pub levels: Vec<Forged>,
    /// The most pushes of any start with no box on a goal.
    pub most_pushes: u32,
    /// Whether an earlier run has chosen the one level.
    pub is_stored: bool,
}

/// Why [`Recipe::forge`](super::Recipe::forge) ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The caller had enough, or the curve is complete.
    Enough,
    /// Level after level used up its tries without getting into the band.
    OutOfTries {
        /// The most pushes of any level seen on the way, or 0 if there was none.
        most_pushes: u32,
    },
    /// A room gave fewer levels than its share. The others gave theirs, or failed too.
    EmptyRoom {
        /// The first such room, from 1.
        room: usize,
    },
    /// Every level that is still being found is like an earlier one.
    OnlyRepeats,
    /// The budget ended.
    OutOfBudget(Limit),
}

impl From<Limit> for Ending {
    fn from(limit: Limit) -> Self {
        Self::OutOfBudget(limit)
    }
}
