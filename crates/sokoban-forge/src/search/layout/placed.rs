//! A piece in its place on the board.

use super::piece::{Gain, Piece, moved};
use super::region::Spot;

#[derive(Clone, Copy)]
pub struct Placed {
    pub piece: &'static Piece,
    pub at: Spot,
}

impl Placed {
    pub fn exit(&self) -> Spot {
        moved(self.at, self.piece.exit)
    }

    pub fn last_cell(&self) -> Spot {
        moved(self.at, self.piece.last_cell())
    }

    pub fn cells(&self) -> impl Iterator<Item = Spot> {
        self.piece.cells.iter().map(|&cell| moved(self.at, cell))
    }

    pub fn gain(pieces: &[Self]) -> Gain {
        pieces.iter().fold(Gain::default(), |sum, placed| sum + placed.piece.gain)
    }
}
