//! What the policy knows of a level and its request before any search.

use grid_core::Words;

use super::incumbent::Incumbent;
use crate::board::Problem;
use crate::outcome::Objective;
use crate::parameters::{Parameters, named};

#[derive(Clone, Copy)]
pub(super) struct Class {
    pub objective: Objective,
    pub family: Family,
    pub floor: u32,
    /// Whether the caller gave a solution.
    pub has_solution: bool,
}

/// The families of level on which different quick searches win.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Family {
    Tiny,
    Crowded,
    /// Over half of the boxes start on goals.
    Packed,
    Other,
}

impl Class {
    pub fn of<W: Words>(
        forward: &Problem<W>,
        incumbent: &Incumbent,
        parameters: &Parameters,
    ) -> Self {
        let (floor, boxes) = (forward.board.layout.floor().len() as u32, forward.targets.len());
        let is_within = |most_floor, most_boxes| {
            floor <= parameters[most_floor] && boxes as u32 <= parameters[most_boxes]
        };
        let family = if is_within(named!("class.tiny_floor"), named!("class.tiny_boxes")) {
            Family::Tiny
        } else if is_within(named!("class.crowded_floor"), named!("class.crowded_boxes")) {
            Family::Crowded
        } else if 2 * forward.origins.common(&forward.targets) > boxes {
            Family::Packed
        } else {
            Family::Other
        };
        let has_solution = incumbent.best().is_some();
        Self { objective: incumbent.objective, family, floor, has_solution }
    }
}

impl Family {
    pub fn name(self) -> &'static str {
        ["tiny", "crowded", "packed", "other"][self as usize]
    }
}
