//! A front's request, from the text of a map to its [`Placement`].

use grid_core::Budget;
use grid_core::text::{TextError, decode};
use serde::{Deserialize, Serialize};

use crate::map::Map;
use crate::report::Placement;
use crate::solution::Solution;
use crate::solve::solve;

/// Reads pasted text as a file with the same content would be read.
///
/// # Errors
/// If it is not a map.
pub fn read_map(text: String) -> Result<Map, TextError> {
    decode(text.into())?.parse()
}

/// What is asked about a map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Request {
    /// Whether the answer holds the map with the new blocks on it.
    pub show: bool,
}

impl Request {
    /// The memory that an answer takes, however small the budget.
    pub fn least_bytes(self, map: &Map) -> usize {
        map.placement_bytes() + if self.show { map.size().area() + map.size().height } else { 0 }
    }

    /// As [`solve`], with the placements counted against the budget's memory.
    pub fn answer(self, map: &Map, budget: Budget, progress: impl FnMut(&Solution)) -> Placement {
        let spare = budget.memory().saturating_sub(map.placement_bytes());
        self.report(map, solve(map, &budget.with_memory(spare), progress))
    }

    /// The answer for one solution, such as the best so far.
    pub fn report(self, map: &Map, solution: Solution) -> Placement {
        Placement { map: self.show.then(|| map.show(solution.placed())), ..solution.into() }
    }
}
