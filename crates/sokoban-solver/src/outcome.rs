//! What a search is asked for, and what it answers.

use grid_core::{Limit, Position};

use crate::{Metrics, Solution};

/// What makes one solution better than another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Objective {
    /// The fewest pushes.
    #[default]
    Pushes,
    /// The fewest moves, pushes included.
    Moves,
    /// The fewest pushes, and among those the fewest moves.
    PushesMoves,
    /// The fewest moves, and among those the fewest pushes.
    MovesPushes,
    /// Any solution, as soon as possible.
    Any,
    /// The fewest [box lines](Metrics::box_lines), and among those the fewest moves.
    BoxLines,
    /// The fewest [box changes](Metrics::box_changes), and among those the fewest moves.
    BoxChanges,
    /// The fewest [pushing sessions](Metrics::pushing_sessions), and among those the fewest moves.
    PushingSessions,
    /// The fewest [player lines](Metrics::player_lines), and among those the fewest moves.
    PlayerLines,
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The answer.
    pub verdict: Verdict,
    /// No solution is shorter than this by the objective's first measure. `None` for
    /// [`Objective::Any`] and for an unsolvable level.
    pub lower_bound: Option<u32>,
    /// The work done, in the unit of [`Budget::with_nodes`](crate::Budget::with_nodes).
    pub nodes: u64,
}

/// The answer of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// A solution was found.
    Solved {
        /// The best one found.
        solution: Solution,
        /// Whether it is proven that none is better.
        optimal: bool,
    },
    /// It is proven that there is no solution.
    Unsolvable(Unsolvable),
    /// The budget ended before any answer.
    OutOfBudget(Limit),
}

/// Why a level has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolvable {
    /// This box is off a goal, and walled off from the player.
    #[error("the box at {0} is out of the player's reach")]
    BoxOutside(Position),
    /// This goal is empty, and walled off from the player.
    #[error("the goal at {0} is out of the player's reach")]
    GoalOutside(Position),
    /// This box is off a goal, and can never move.
    #[error("the box at {0} is frozen off a goal")]
    Frozen(Position),
    /// This box cannot be pushed to any goal.
    #[error("the box at {0} reaches no goal")]
    ReachesNoGoal(Position),
    /// There is no simple reason: a complete search found nothing.
    #[error("a complete search found no solution")]
    Exhausted,
}

/// How far a running search has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The measures of the best solution so far.
    pub best: Option<Metrics>,
    /// As in [`Outcome::lower_bound`].
    pub lower_bound: Option<u32>,
    /// The work done so far.
    pub nodes: u64,
}
