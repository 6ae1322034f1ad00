//! Sets of the cells inside a level's border, one bit a cell.

use std::array;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use grid_core::{Direction, Position, Size};
use rand::Rng;

/// A set of cells in a square: 8 a side in one word, or 16 a side in four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cells<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Cells<WORDS> {
    pub const SIDE: usize = (64 * WORDS).isqrt();
    pub const EMPTY: Self = Self([0; WORDS]);
    const LEFT_COLUMN: u64 = u64::MAX / ((1 << Self::SIDE) - 1);

    #[inline]
    fn bit(index: usize) -> Self {
        Self(array::from_fn(|word| u64::from(word == index / 64) << (index % 64)))
    }

    pub fn single(cell: Position) -> Self {
        Self::bit(cell.row * Self::SIDE + cell.column)
    }

    /// A rectangle in the top left corner.
    pub fn rectangle(size: Size) -> Self {
        size.positions().map(Self::single).fold(Self::EMPTY, BitOr::bitor)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    fn first_index(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(word * 64 + self.0[word].trailing_zeros() as usize)
    }

    /// The first cell in reading order. There must be one.
    pub fn position(self) -> Position {
        let index = self.first_index().expect("the set has a cell");
        Position::new(index / Self::SIDE, index % Self::SIDE)
    }

    /// Each cell, as a set of its own.
    #[inline]
    pub fn singles(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let first = Self::bit(self.first_index()?);
            self = self ^ first;
            Some(first)
        })
    }

    /// One of the cells, or the empty set if there is none.
    pub fn pick(self, rng: &mut impl Rng) -> Self {
        let index = rng.random_range(0..self.count().max(1));
        self.singles().nth(index as usize).unwrap_or(Self::EMPTY)
    }

    /// Each cell moved one step. Those that leave the square are lost.
    #[inline]
    pub fn shifted(self, direction: Direction) -> Self {
        let word = |index: usize| self.0.get(index).copied().unwrap_or(0);
        let side = Self::SIDE;
        Self(array::from_fn(|at| match direction {
            Direction::Left => (word(at) & !Self::LEFT_COLUMN) >> 1,
            Direction::Right => word(at) << 1 & !Self::LEFT_COLUMN,
            Direction::Up => word(at) >> side | word(at + 1) << (64 - side),
            Direction::Down => word(at) << side | word(at.wrapping_sub(1)) >> (64 - side),
        }))
    }

    /// The cells next to one of these.
    #[inline]
    pub fn neighbours(self) -> Self {
        use Direction::{Down, Left, Right, Up};
        self.shifted(Left) | self.shifted(Up) | self.shifted(Right) | self.shifted(Down)
    }

    /// The cells that a walk from these reaches over `open` ones.
    #[inline]
    pub fn flood(mut self, open: Self) -> Self {
        loop {
            let grown = self | self.neighbours() & open;
            if grown == self {
                return self;
            }
            self = grown;
        }
    }

    /// A hash whose high bits are well mixed.
    #[inline]
    pub fn hash(self) -> u64 {
        const ODD_GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        let mix =
            |hash: u64, &word: &u64| (hash ^ word ^ word >> 29).wrapping_mul(ODD_GOLDEN_RATIO);
        self.0.iter().fold(0, |hash, word| mix(hash.rotate_left(32), word))
    }

    #[inline]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(array::from_fn(|word| combine(self.0[word], other.0[word])))
    }
}

impl<const WORDS: usize> BitAnd for Cells<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, u64::bitand)
    }
}

impl<const WORDS: usize> BitOr for Cells<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, u64::bitor)
    }
}

impl<const WORDS: usize> BitXor for Cells<WORDS> {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        self.zip(other, u64::bitxor)
    }
}

impl<const WORDS: usize> Not for Cells<WORDS> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(u64::not))
    }
}
