//! What a move weighs. Within a feature cell, the lightest is played first.

use crate::heuristic::Features;

/// A move that no advisor names weighs this, and as much again for each halving of its place
/// among the moves of its box. So the best move of every box is tried before the many lesser
/// moves of any one.
pub(super) const UNADVISED: u8 = 4;

/// The weights that differ between restarts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weights {
    /// For the features of the state that a move leads to.
    pub features: Features,
    /// For each doubling of the times that it was played in the same surroundings: if no advisor
    /// names it, and if one does.
    pub old: [i32; 2],
    /// If it is unadvised, and the last move was not near its box and did not open the way to it.
    pub unrelated: u8,
    /// How much of the weight of a path its next moves bear as well.
    pub inherited_percent: u32,
}

impl Weights {
    /// As FESS was published: the path with the fewest unadvised moves goes first.
    pub const BY_ADVICE: Self =
        Self { features: Features::ZERO, old: [0, 0], unrelated: 0, inherited_percent: 100 };

    pub fn counts_moves(&self) -> bool {
        self.old != [0, 0]
    }
}
