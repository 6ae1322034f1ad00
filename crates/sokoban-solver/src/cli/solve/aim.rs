//! The `--optimize` flag.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use sokoban_solver::{Metrics, Objective};

/// The words for one and for many of each measure, in the order in which [`Aim::Pushes`] ranks them.
pub const UNITS: [(&str, &str); 6] = [
    ("push", "pushes"),
    ("move", "moves"),
    ("box line", "box lines"),
    ("box change", "box changes"),
    ("pushing session", "pushing sessions"),
    ("player line", "player lines"),
];

/// An [`Objective`], as users name it.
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
    ValueEnum,
    Serialize,
    Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum Aim {
    #[default]
    Pushes,
    Moves,
    PushesMoves,
    MovesPushes,
    None,
    BoxLines,
    BoxChanges,
    PushingSessions,
    PlayerLines,
}

impl Aim {
    pub fn objective(self) -> Objective {
        match self {
            Self::Pushes => Objective::Pushes,
            Self::Moves => Objective::Moves,
            Self::PushesMoves => Objective::PushesMoves,
            Self::MovesPushes => Objective::MovesPushes,
            Self::None => Objective::Any,
            Self::BoxLines => Objective::BoxLines,
            Self::BoxChanges => Objective::BoxChanges,
            Self::PushingSessions => Objective::PushingSessions,
            Self::PlayerLines => Objective::PlayerLines,
        }
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Self::Pushes => "fewest pushes",
            Self::Moves => "fewest moves",
            Self::PushesMoves => "fewest pushes then moves",
            Self::MovesPushes => "fewest moves then pushes",
            Self::None => "any solution",
            Self::BoxLines => "fewest box lines then moves",
            Self::BoxChanges => "fewest box changes then moves",
            Self::PushingSessions => "fewest pushing sessions then moves",
            Self::PlayerLines => "fewest player lines then moves",
        }
    }

    pub fn from_words(words: &str) -> Option<Self> {
        Self::value_variants().iter().copied().find(|aim| aim.in_words() == words)
    }

    /// The place in [`UNITS`] of its first measure, the one that a lower bound is for.
    pub fn first_measure(self) -> usize {
        match self {
            Self::Pushes | Self::PushesMoves | Self::None => 0,
            Self::Moves | Self::MovesPushes => 1,
            Self::BoxLines => 2,
            Self::BoxChanges => 3,
            Self::PushingSessions => 4,
            Self::PlayerLines => 5,
        }
    }

    /// Less is better.
    pub fn rank(self, metrics: Metrics) -> [u32; 6] {
        self.objective().rank(metrics)
    }
}
