//! What the search is given, and what it answers.

use super::bits::Bits;

/// What the search found out about a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PushCount {
    /// It can be solved in this many pushes, and no fewer.
    Fewest(u32),
    /// It cannot be solved.
    Unsolvable,
    /// It is too large for this search.
    Unknown,
}

/// A level that is enclosed by walls, with one player and as many boxes as goals.
#[derive(Clone, Copy, Default)]
pub struct Puzzle {
    pub(super) walls: Bits,
    pub(super) goals: Bits,
    pub(super) boxes: Bits,
    pub(super) player: Bits,
}
