//! What an agent can do.

use grid_core::Direction;

use crate::label::Label;

/// What an agent can do in one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Nothing.
    Wait,
    /// A step that pushes any box in its way.
    Step(Direction),
    /// A step that a box blocks, as gym-sokoban's actions 5 to 8 are.
    Walk(Direction),
}

impl Action {
    /// Whether `label` proves that a shortest solution starts with it.
    #[inline]
    pub fn is_optimal(self, label: &Label) -> bool {
        match self {
            Self::Wait => false,
            Self::Walk(way) if label.step(way).is_some_and(|step| step.pushes) => false,
            Self::Step(way) | Self::Walk(way) => label.is_optimal(way) == Some(true),
        }
    }
}

pub(super) fn letter(symbol: char) -> Option<Direction> {
    "lurd".find(symbol.to_ascii_lowercase()).map(|place| Direction::ALL[place])
}
