//! What a search is asked for, and what it answers.

use grid_core::{Direction, Limit, Position};

use crate::{Metrics, Solution};

/// What makes one solution better than another.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    serde::Deserialize,
)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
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
    #[serde(rename = "none")]
    #[cfg_attr(feature = "cli", value(name = "none"))]
    Any,
    /// The fewest box lines, and among those the fewest moves.
    BoxLines,
    /// The fewest box changes, and among those the fewest moves.
    BoxChanges,
    /// The fewest pushing sessions, and among those the fewest moves.
    PushingSessions,
    /// The fewest player lines, and among those the fewest moves.
    PlayerLines,
}

impl Objective {
    /// Every objective.
    pub const ALL: [Self; 9] = [
        Self::Pushes,
        Self::Moves,
        Self::PushesMoves,
        Self::MovesPushes,
        Self::Any,
        Self::BoxLines,
        Self::BoxChanges,
        Self::PushingSessions,
        Self::PlayerLines,
    ];

    /// As in `fewest pushes`.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Pushes => "fewest pushes",
            Self::Moves => "fewest moves",
            Self::PushesMoves => "fewest pushes then moves",
            Self::MovesPushes => "fewest moves then pushes",
            Self::Any => "any solution",
            Self::BoxLines => "fewest box lines then moves",
            Self::BoxChanges => "fewest box changes then moves",
            Self::PushingSessions => "fewest pushing sessions then moves",
            Self::PlayerLines => "fewest player lines then moves",
        }
    }

    pub(crate) fn from_words(words: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.in_words() == words)
    }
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
    /// What ended it, unless it was [finished](crate::Solver::is_finished).
    pub limit: Option<Limit>,
    /// The outcome for the [second objective](crate::Options::with_also).
    pub also: Option<Box<Self>>,
    /// The strategies that were dropped for want of memory. With more, the search would be stronger.
    pub dropped: Vec<&'static str>,
    /// What each strategy that took part has done.
    pub statistics: Vec<StrategyStatistics>,
}

/// What one of the searches that take turns on a level has done. Their names may change in any
/// release.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct StrategyStatistics {
    /// The strategy, such as `fess` or `optimizer`.
    pub name: String,
    /// The family of level that its share was chosen for: `tiny`, `crowded`, `packed` or `other`.
    pub family: String,
    /// Its work, in units that stand for time and are the same on every machine.
    pub work: u64,
    /// The positions that it searched.
    pub nodes: u64,
    /// The most memory that its own tables held, or asked for.
    pub peak_bytes: u64,
    /// The work of each restart that has ended.
    pub restarts: Vec<u64>,
    /// How many of its solutions were the best when it found them.
    pub solutions: u32,
    /// The last of those, by the objective's first measure.
    pub shortest: Option<u32>,
    /// How often it raised the lower bound.
    pub bound_rises: u32,
    /// What it last raised it to, unless it proved that there is no solution.
    pub bound: Option<u32>,
    /// Whether it was dropped for want of memory.
    pub dropped: bool,
    /// Whether it ended the search or, while none has, found the best solution.
    pub won: bool,
}

/// The most promising position of a search that has found no solution. It may be lost.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Closest {
    /// The way there from the level's start.
    pub moves: Vec<Direction>,
    /// How many goals at the start of the packing order have their boxes.
    pub packed: usize,
    /// The goals, in the order in which the search meant to fill them. It leaves out those under
    /// frozen boxes, and is empty if the search had no order.
    pub packing_order: Vec<Position>,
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
    /// This box or goal is walled off from the player by boxes that are frozen on goals.
    #[error("frozen boxes shut the player off from {0}")]
    ShutOff(Position),
    /// Other boxes keep this one from every goal.
    #[error("the box at {0} is in a deadlock")]
    Deadlock(Position),
    /// There is no simple reason: a complete search found nothing.
    #[error("a complete search found no solution")]
    Exhausted,
}

/// What a running [`Solver`](crate::Solver) tells its caller, on the caller's thread.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A solution that is better than any before it, the known one included.
    Solution(&'a Solution),
    /// The same by the [second objective](crate::Options::with_also).
    Also(&'a Solution),
    /// How far it has got, some dozens of times a second and at the end of a run.
    Progress(Progress),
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
