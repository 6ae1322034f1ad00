//! Sets of squares as bits, in slices of words so that they can live side by side in an arena.

use super::{Board, Square};

/// The operations of a set of squares, on the words that hold it.
pub(crate) trait SquareSet {
    fn has(&self, square: Square) -> bool;
    fn add(&mut self, square: Square);
    fn take(&mut self, square: Square);
    /// In rising order.
    fn squares(&self) -> Squares<'_>;
    /// Like `==`, without the call to `memcmp` that costs more than the few words here.
    fn same(&self, other: &Self) -> bool;
}

/// The words of a set that holds `squares`.
pub(crate) fn square_set(board: &Board, squares: impl IntoIterator<Item = Square>) -> Vec<u64> {
    let mut set = vec![0; board.table_len().div_ceil(64)];
    squares.into_iter().for_each(|square| set.add(square));
    set
}

impl SquareSet for [u64] {
    #[inline]
    fn has(&self, square: Square) -> bool {
        self[square.index() / 64] >> (square.0 % 64) & 1 != 0
    }

    #[inline]
    fn add(&mut self, square: Square) {
        self[square.index() / 64] |= 1 << (square.0 % 64);
    }

    #[inline]
    fn take(&mut self, square: Square) {
        self[square.index() / 64] &= !(1 << (square.0 % 64));
    }

    #[inline]
    fn squares(&self) -> Squares<'_> {
        Squares { words: self, word: 0, bits: self[0] }
    }

    #[inline]
    fn same(&self, other: &Self) -> bool {
        self.iter().zip(other).all(|(ours, theirs)| ours == theirs)
    }
}

/// The members of a set.
#[derive(Clone)]
pub(crate) struct Squares<'a> {
    words: &'a [u64],
    word: usize,
    bits: u64,
}

impl Iterator for Squares<'_> {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        while self.bits == 0 {
            self.word += 1;
            self.bits = *self.words.get(self.word)?;
        }
        let square = Square(self.word as u16 * 64 + self.bits.trailing_zeros() as u16);
        self.bits &= self.bits - 1;
        Some(square)
    }
}
