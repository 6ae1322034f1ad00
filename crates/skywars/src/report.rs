//! The result that every front gives, and that is written as JSON.

use std::fmt;

pub use grid_core::LimitMet;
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

impl From<Solution> for Placement {
    fn from(solution: Solution) -> Self {
        Self {
            blocks: solution.blocks(),
            optimal: solution.is_optimal(),
            lower_bound: solution.lower_bound(),
            limit: solution.limit().map(|limit| LimitMet::new(limit, true)),
            placed: solution.placed.into_iter().map(|cell| [cell.row, cell.column]).collect(),
            map: None,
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
