//! One scale for all objectives.

use std::ops::{Add, Sub};

use crate::level::Metrics;
use crate::outcome::Objective;

/// The length of some play by an objective's first measure, then by its second if it has one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cost {
    pub first: u32,
    pub second: u32,
}

impl Cost {
    /// Above the cost of any solution.
    pub const INFINITE: Self = Self { first: u32::MAX, second: u32::MAX };
}

impl Add for Cost {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { first: self.first + other.first, second: self.second + other.second }
    }
}

impl Sub for Cost {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { first: self.first - other.first, second: self.second - other.second }
    }
}

/// One of the six [`Metrics`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Metric {
    Moves,
    Pushes,
    BoxLines,
    BoxChanges,
    PushingSessions,
    PlayerLines,
}

impl Metric {
    fn of(self, metrics: Metrics) -> u32 {
        match self {
            Self::Moves => metrics.moves,
            Self::Pushes => metrics.pushes,
            Self::BoxLines => metrics.box_lines,
            Self::BoxChanges => metrics.box_changes,
            Self::PushingSessions => metrics.pushing_sessions,
            Self::PlayerLines => metrics.player_lines,
        }
    }
}

impl Objective {
    /// All six measures, in the order in which they decide between two solutions. Less is better.
    /// The first is the one that a lower bound is for.
    ///
    /// ```
    /// use sokoban_solver::{Direction::*, Level, Metrics, Objective};
    ///
    /// let level: Level = "######\n#@ $.#\n######".parse()?;
    /// let metrics = Metrics::replay(&level, [Right, Right])?;
    /// assert_eq!(Objective::Moves.rank(metrics)[..2], [2, 1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rank(self, metrics: Metrics) -> [u32; 6] {
        self.order().map(|metric| metric.of(metrics))
    }

    pub(crate) fn order(self) -> [Metric; 6] {
        use Metric::*;
        let mut order = [Moves, Pushes, BoxLines, BoxChanges, PushingSessions, PlayerLines];
        order[..=self.first() as usize].rotate_right(1);
        order
    }

    #[inline]
    pub(crate) fn first(self) -> Metric {
        match self {
            Self::Pushes | Self::PushesMoves | Self::Any => Metric::Pushes,
            Self::Moves | Self::MovesPushes => Metric::Moves,
            Self::BoxLines => Metric::BoxLines,
            Self::BoxChanges => Metric::BoxChanges,
            Self::PushingSessions => Metric::PushingSessions,
            Self::PlayerLines => Metric::PlayerLines,
        }
    }

    /// Whether it asks for the fewest of a second measure too.
    #[inline]
    pub(crate) fn has_second(self) -> bool {
        !matches!(self, Self::Pushes | Self::Moves | Self::Any)
    }

    /// Whether the cost of a step is the same whatever step came before it.
    #[inline]
    pub(crate) fn is_additive(self) -> bool {
        matches!(self.first(), Metric::Pushes | Metric::Moves)
    }

    /// Of so many pushes and moves. Unless it [is additive](Self::is_additive), it is a lower bound.
    #[inline]
    pub(crate) fn cost(self, pushes: u32, moves: u32) -> Cost {
        let (first, second) = match self {
            Self::Pushes | Self::Any => (pushes, 0),
            Self::Moves => (moves, 0),
            Self::PushesMoves => (pushes, moves),
            Self::MovesPushes => (moves, pushes),
            _ => (0, moves),
        };
        Cost { first, second }
    }

    pub(crate) fn cost_of(self, metrics: Metrics) -> Cost {
        let [first, second, ..] = self.rank(metrics);
        Cost { first, second: if self.has_second() { second } else { 0 } }
    }

    #[inline]
    pub(crate) fn ranks_pushes_first(self) -> bool {
        self.first() == Metric::Pushes
    }

    /// Whether the player's exact square matters, and not only his region.
    #[inline]
    pub(crate) fn counts_moves(self) -> bool {
        !matches!(self, Self::Pushes | Self::Any)
    }
}
