//! Sets of cells in a fixed number of machine words.

use std::array;
use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

/// A bit of a [`Bits`]. A step off the board wraps to a cell that no set holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell(pub u16);

impl Cell {
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A set of up to `64 * N` cells.
#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct Bits<const N: usize>(pub(super) [u64; N]);

impl<const N: usize> Bits<N> {
    pub const EMPTY: Self = Self([0; N]);
    pub const CELLS: usize = 64 * N;
    /// Whether the words are few enough to stay in registers. Only larger sets may shift by 64 or
    /// more.
    pub const IS_SMALL: bool = N <= 8;

    #[inline]
    pub fn single(cell: Cell) -> Self {
        Self::EMPTY.with(cell)
    }

    #[inline]
    pub fn words(&self) -> &[u64; N] {
        &self.0
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0.get(cell.index() / 64).is_some_and(|word| word >> (cell.0 % 64) & 1 != 0)
    }

    #[inline]
    pub fn with(self, cell: Cell) -> Self {
        self.zip_cell(cell, |word, bit| word | bit)
    }

    #[inline]
    pub fn without(self, cell: Cell) -> Self {
        self.zip_cell(cell, |word, bit| word & !bit)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.folded() == 0
    }

    #[inline]
    pub fn len(&self) -> u16 {
        self.0.iter().map(|word| word.count_ones()).sum::<u32>() as u16
    }

    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        !(*self & *other).is_empty()
    }

    #[inline]
    pub fn is_subset(&self, other: &Self) -> bool {
        (*self - *other).is_empty()
    }

    #[inline]
    pub fn first(&self) -> Option<Cell> {
        self.first_among(self)
    }

    #[inline]
    pub fn first_among(&self, others: &Self) -> Option<Cell> {
        let word = |place: usize| self.0[place] & others.0[place];
        let place = (0..N).find(|&place| word(place) != 0)?;
        Some(Cell((place * 64) as u16 + word(place).trailing_zeros() as u16))
    }

    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        self.0[cell.index() / 64] &= !(1 << (cell.0 % 64));
    }

    /// Its cells in rising order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let (mut place, mut word) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                place += 1;
                word = *self.0.get(place)?;
            }
            let bit = word.trailing_zeros() as u16;
            word &= word - 1;
            Some(Cell((place * 64) as u16 + bit))
        })
    }

    /// All words laid over each other. A subset's fold lies within its superset's.
    #[inline]
    pub fn folded(&self) -> u64 {
        self.0.iter().fold(0, |all, word| all | word)
    }

    /// A hash that is the same on every platform.
    #[inline]
    pub fn salted_hash(&self, salt: u64) -> u64 {
        self.0.iter().fold(mix(salt), |hash, word| mix(hash ^ word))
    }

    /// Every cell moved to a number `by` higher.
    #[inline]
    pub(super) fn raised(self, by: u32) -> Self {
        Self(array::from_fn(|place| self.raised_word(place, by)))
    }

    /// Every cell moved to a number `by` lower.
    #[inline]
    pub(super) fn lowered(self, by: u32) -> Self {
        Self(array::from_fn(|place| self.lowered_word(place, by)))
    }

    #[inline]
    pub(super) fn raised_word(&self, place: usize, by: u32) -> u64 {
        let place = place.wrapping_sub(Self::whole_words(by));
        (self.pair(place.wrapping_sub(1)) << (by % 64) >> 64) as u64
    }

    #[inline]
    pub(super) fn lowered_word(&self, place: usize, by: u32) -> u64 {
        (self.pair(place + Self::whole_words(by)) >> (by % 64)) as u64
    }

    #[inline]
    fn whole_words(by: u32) -> usize {
        if Self::IS_SMALL { 0 } else { by as usize / 64 }
    }

    #[inline]
    fn pair(&self, low: usize) -> u128 {
        let word = |place: usize| u128::from(self.0.get(place).copied().unwrap_or(0));
        word(low) | word(low.wrapping_add(1)) << 64
    }

    #[inline]
    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self(array::from_fn(|place| join(self.0[place], other.0[place])))
    }

    #[inline]
    fn zip_cell(mut self, cell: Cell, join: impl Fn(u64, u64) -> u64) -> Self {
        let (home, bit) = (cell.index() / 64, 1 << (cell.0 % 64));
        if Self::IS_SMALL {
            // An indexed store would push the words out of their registers.
            return Self(array::from_fn(|at| join(self.0[at], if at == home { bit } else { 0 })));
        }
        self.0[home] = join(self.0[home], bit);
        self
    }
}

#[inline]
fn mix(value: u64) -> u64 {
    let wide = u128::from(value ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    (wide >> 64) as u64 ^ wide as u64
}

/// Without branches or a call to `memcmp`, which the derived one makes.
impl<const N: usize> PartialEq for Bits<N> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.zip(*other, |a, b| a ^ b).is_empty()
    }
}

impl<const N: usize> Hash for Bits<N> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

impl<const N: usize> FromIterator<Cell> for Bits<N> {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|cell| set.0[cell.index() / 64] |= 1 << (cell.0 % 64));
        set
    }
}

impl<const N: usize> BitAnd for Bits<N> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl<const N: usize> BitOr for Bits<N> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<const N: usize> Sub for Bits<N> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

impl<const N: usize> BitOrAssign for Bits<N> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const N: usize> SubAssign for Bits<N> {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
