//! What a run gives: finished levels, and why it ended.

use grid_core::{Budget, Limit};
use sokoban_solver::{Level, Solution, difficulty};

/// A finished level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forged {
    /// The board, of the recipe's size if it has one. No box starts on a goal, and nor does the player.
    pub level: Level,
    /// It has the fewest pushes. That of a tight level also has the fewest box changes that go with
    /// them.
    pub solution: Solution,
    /// Equal for levels that are alike.
    pub(super) shape: u64,
    /// The solver's difficulty, if it has been measured.
    pub(super) analyzed: Option<u32>,
}

impl Forged {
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
    /// Every level that is still being found is like an earlier one.
    OnlyRepeats,
    /// The budget ended.
    OutOfBudget(Limit),
}
