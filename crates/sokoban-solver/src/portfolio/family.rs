//! The families of level on which different quick searches win.

use grid_core::Words;

use crate::board::Problem;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Family {
    Tiny,
    Crowded,
    /// Over half of the boxes start on goals.
    Packed,
    Other,
}

impl Family {
    pub fn of<W: Words>(forward: &Problem<W>) -> Self {
        match (forward.board.layout.floor().len(), forward.targets.len()) {
            (..=80, ..=12) => Self::Tiny,
            (..=110, ..=20) => Self::Crowded,
            (_, boxes) if 2 * forward.origins.common(&forward.targets) > boxes => Self::Packed,
            _ => Self::Other,
        }
    }

    /// Of FESS, and of the wide and the local greedy search.
    pub fn quick_shares(self) -> [u32; 3] {
        match self {
            Self::Tiny => [26, 66, 10],
            Self::Crowded => [40, 42, 20],
            Self::Packed => [40, 4, 42],
            Self::Other => [40, 4, 10],
        }
    }
}
