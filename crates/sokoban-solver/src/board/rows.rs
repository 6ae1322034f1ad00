//! Bitboards for boards of a few words: the cells are numbered row by row.
//!
//! A spare column keeps a step off the end of one row from landing in the next.

use grid_core::{ByDirection, Cell, CellSet, Direction, Position, Size, Words};

use crate::cpu::accelerated;

/// A board that needs more words than this is numbered in tiles.
pub(crate) const MOST_ROW_WORDS: usize = 10;

/// The numbering of a rectangle.
#[derive(Clone, Copy, Default)]
pub(super) struct Rows {
    /// From a cell's number to that of the cell below. It is less than a word's bits.
    stride: u32,
    /// A set may have more, which stay empty.
    words: u32,
}

impl Rows {
    /// The numbering and its words, unless the rectangle is too large.
    pub fn new(size: Size) -> Option<(Self, usize)> {
        let stride = size.width + 1;
        let words = (stride * size.height).div_ceil(64);
        let rows = Self { stride: stride as u32, words: words as u32 };
        (stride < 64 && words <= MOST_ROW_WORDS).then_some((rows, words))
    }

    /// Never 0, which is in the spare column.
    pub fn number(self, Position { row, column }: Position) -> usize {
        row * self.stride as usize + column + 1
    }

    #[inline(always)]
    pub fn shift<W: Words>(self, cells: &CellSet<W>, direction: Direction) -> CellSet<W> {
        let mut shifted = cells.clone();
        for (place, word) in shifted.0.as_mut().iter_mut().enumerate() {
            *word = self.shifted_word(cells.words(), place, direction);
        }
        shifted
    }

    /// Grows `reached` over `open`, to the end or until it has the cell `enough`.
    #[inline]
    pub fn flood(self, reached: &mut [u64], open: &[u64], enough: Cell) {
        accelerated!(move || match self.words {
            1 => self.flood_words::<1>(reached, open, enough),
            2 => self.flood_words::<2>(reached, open, enough),
            3 => self.flood_words::<3>(reached, open, enough),
            4 => self.flood_words::<4>(reached, open, enough),
            5 => self.flood_words::<5>(reached, open, enough),
            6 => self.flood_words::<6>(reached, open, enough),
            7 => self.flood_words::<7>(reached, open, enough),
            8 => self.flood_words::<8>(reached, open, enough),
            9 => self.flood_words::<9>(reached, open, enough),
            _ => self.flood_words::<MOST_ROW_WORDS>(reached, open, enough),
        });
    }

    /// With a constant number of words, which can then stay in registers.
    #[inline(always)]
    fn flood_words<const N: usize>(self, result: &mut [u64], open: &[u64], enough: Cell) {
        let (result, open) = (&mut result[..N], &open[..N]);
        let mut reached: [u64; N] = std::array::from_fn(|place| result[place]);
        loop {
            let mut gained = 0;
            for (place, &open) in open.iter().enumerate() {
                let toward = |direction| self.shifted_word(&reached, place, direction);
                // Within a word, the addition below does the steps to the right.
                let from_left = if place > 0 { reached[place - 1] >> 63 } else { 0 };
                let beside = from_left
                    | toward(Direction::Left)
                    | toward(Direction::Up)
                    | toward(Direction::Down);
                let seeds = reached[place] | beside & open;
                // The carry of an addition runs from a seed to the right end of its open cells.
                let after = seeds | (open.wrapping_add(seeds) ^ open) & open;
                gained |= after ^ reached[place];
                (reached[place], result[place]) = (after, after);
            }
            if gained == 0 || CellSet(&*result).contains(enough) {
                return;
            }
        }
    }

    /// Grows `reached` by steps onto the cells that are `enterable` in the step's direction.
    pub fn directed_flood<W: Words>(
        self,
        mut reached: CellSet<W>,
        enterable: &ByDirection<CellSet<W>>,
    ) -> CellSet<W> {
        accelerated!(|| {
            loop {
                let before = reached.clone();
                let enter = |direction| self.shift(&before, direction) & &enterable[direction];
                reached |= enter(Direction::Left) | enter(Direction::Up);
                reached |= enter(Direction::Right) | enter(Direction::Down);
                if reached == before {
                    return reached;
                }
            }
        })
    }

    #[inline(always)]
    fn shifted_word(self, words: &[u64], place: usize, direction: Direction) -> u64 {
        let word = |place: usize| words.get(place).copied().unwrap_or(0);
        let (before, own, after) = (word(place.wrapping_sub(1)), word(place), word(place + 1));
        let (stride, rest) = (self.stride % 64, self.stride.wrapping_neg() % 64);
        match direction {
            Direction::Left => own >> 1 | after << 63,
            Direction::Up => own >> stride | after << rest,
            Direction::Right => own << 1 | before >> 63,
            Direction::Down => own << stride | before >> rest,
        }
    }
}
