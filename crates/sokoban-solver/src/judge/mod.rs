//! The fewest pushes of a level that fits 8x8, by A* over 64-bit boards.
//!
//! `cargo xtask bundle` sends this module to the judge, so it needs only the standard library and
//! edition 2021.

mod bits;
mod bound;
mod puzzle;
mod search;

use bits::Bits;
pub use puzzle::{PushCount, Puzzle};

/// The most rows or columns, walls included.
pub const SIDE: usize = 8;

impl Puzzle {
    /// Puts an XSB symbol on a cell. Both coordinates must be below [`SIDE`].
    #[inline]
    pub fn place(&mut self, row: usize, column: usize, symbol: u8) {
        let cell = row * SIDE + column;
        self.walls |= Bits::from(symbol == b'#') << cell;
        self.goals |= Bits::from(matches!(symbol, b'.' | b'*' | b'+')) << cell;
        self.boxes |= Bits::from(matches!(symbol, b'$' | b'*')) << cell;
        self.player |= Bits::from(matches!(symbol, b'@' | b'+')) << cell;
    }

    /// Searches until it has the answer, or has stored `most_states` states.
    pub fn fewest_pushes(&self, most_states: usize) -> PushCount {
        let floor = bits::flood(self.player, !self.walls);
        // Out of the player's reach a box on a goal is decoration, and nothing else will do.
        if (self.boxes ^ self.goals) & !floor != 0 {
            return PushCount::Unsolvable;
        }
        let inside = Self {
            walls: !floor,
            goals: self.goals & floor,
            boxes: self.boxes & floor,
            player: self.player,
        };
        search::fewest_pushes(&inside, most_states)
    }
}
