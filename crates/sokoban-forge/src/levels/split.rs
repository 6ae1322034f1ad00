//! The parts of a data set. A level's id alone decides which it is in, so they cannot overlap.

use serde::{Deserialize, Serialize};
use sokoban_solver::LevelId;

/// One of three parts of all levels. The rule is the same in every release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Split {
    /// Eight levels in ten
    Train,
    /// One in ten
    Validation,
    /// One in ten
    Test,
}

impl Split {
    /// The part that a level is in, by the last decimal digit of its id.
    pub fn of(id: LevelId) -> Self {
        match u64::from_str_radix(&id.to_string(), 16).expect("an id is hexadecimal") % 10 {
            0 => Self::Test,
            1 => Self::Validation,
            _ => Self::Train,
        }
    }

    pub(super) fn tenths(self) -> u64 {
        if self == Self::Train { 8 } else { 1 }
    }
}
