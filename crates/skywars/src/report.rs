//! The result that every front gives, and that is written as JSON.

use std::fmt;

use grid_core::Limit;
use serde::{Deserialize, Serialize};

use crate::solution::Solution;

/// Blocks that join all the players. It displays as a line on their number and its proof.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Placement {
    /// How many are placed.
    pub blocks: usize,
    /// Their rows and columns, from 0, in reading order.
    pub placed: Vec<[usize; 2]>,
    /// Whether it is proven that fewer cannot do.
    pub optimal: bool,
    /// It is proven that fewer than this cannot do.
    pub lower_bound: usize,
    /// What came before the proof.
    pub limit: Option<LimitMet>,
    /// The map's rows with `+` on each new block, if they were asked for.
    pub map: Option<String>,
}

/// What ended a search before its proof. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum LimitMet {
    /// The time limit.
    OutOfTime,
    /// The memory limit.
    OutOfMemory,
    /// The limit on work.
    OutOfNodes,
    /// The user. To a search this looks like a time limit, so it is for the front to say.
    Interrupted,
}

impl From<Solution> for Placement {
    fn from(solution: Solution) -> Self {
        Self {
            blocks: solution.blocks(),
            optimal: solution.is_optimal(),
            lower_bound: solution.lower_bound(),
            limit: solution.limit().map(LimitMet::from),
            placed: solution.placed.into_iter().map(|cell| [cell.row, cell.column]).collect(),
            map: None,
        }
    }
}

impl From<Limit> for LimitMet {
    fn from(limit: Limit) -> Self {
        match limit {
            Limit::Memory => Self::OutOfMemory,
            Limit::Nodes => Self::OutOfNodes,
            _ => Self::OutOfTime,
        }
    }
}

impl Placement {
    /// The number of blocks, in words.
    pub fn count(&self) -> String {
        format!("{} block{}", self.blocks, if self.blocks == 1 { "" } else { "s" })
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (blocks, bound) = (self.count(), self.lower_bound);
        if self.optimal {
            write!(f, "{blocks}, optimal")
        } else {
            write!(f, "{blocks}, not proven optimal; the lower bound is {bound}")
        }
    }
}

impl fmt::Display for LimitMet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OutOfTime => "the time limit came before the proof",
            Self::OutOfMemory => "the memory limit came before the proof",
            Self::OutOfNodes => "the limit on work came before the proof",
            Self::Interrupted => "interrupted before the proof",
        })
    }
}
