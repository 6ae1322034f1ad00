//! A level's cells as a bitboard: 8x8 in one word, 16x16 in four, and rows of 32 in more.

use grid_core::{Cell, CellSet, Direction, Position, Size};
use rand::Rng;

pub(crate) type Cells<const WORDS: usize> = CellSet<[u64; WORDS]>;

/// Connected floor, with a goal for each box.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Board<const WORDS: usize> {
    pub floor: Cells<WORDS>,
    pub goals: Cells<WORDS>,
}

/// The cell of a box, and the way that it goes.
pub(crate) type Push<const WORDS: usize> = (Cells<WORDS>, Direction);

/// The geometry of a set whose cells are numbered in reading order, `SIDE` to a row.
pub(crate) trait Bitboard: Copy {
    const SIDE: usize;
    const EMPTY: Self;

    fn single(cell: Position) -> Self;

    /// A rectangle in the top left corner.
    fn rectangle(size: Size) -> Self;

    /// A rectangle with its top left corner at `corner`. It must fit.
    fn block(corner: Position, size: Size) -> Self;

    /// The corner and the size of the smallest rectangle around the cells. There must be one.
    fn bounds(self) -> (Position, Size);

    /// The number of the next cell, which must be on the board.
    fn ahead(cell: Cell, direction: Direction) -> Cell;

    /// The first cell in reading order, or the empty set.
    fn lowest(self) -> Self;

    /// The first cell in reading order. There must be one.
    fn position(self) -> Position;

    /// Each cell, as a set of its own.
    fn singles(self) -> impl Iterator<Item = Self>;

    /// One of the cells, or the empty set if there is none.
    fn pick(self, rng: &mut impl Rng) -> Self;

    /// Each cell moved one step. Those that leave the board are lost.
    fn shifted(self, direction: Direction) -> Self;

    /// The cells next to one of these.
    fn neighbours(self) -> Self;

    /// These cells and the eight around each.
    fn around(self) -> Self;

    /// The cells that a walk from these reaches over `open` ones.
    fn flood(self, open: Self) -> Self;

    /// The same, or as many as are `enough`.
    fn flood_until(self, open: Self, enough: impl Fn(&Self) -> bool) -> Self;

    /// Whether that walk reaches one of `ends`.
    fn reaches(self, ends: Self, open: Self) -> bool;

    /// Its cells by the steps that they take: these, then those one step away, and so on.
    fn rings(self, open: Self) -> impl Iterator<Item = Self>;
}

impl<const WORDS: usize> Bitboard for Cells<WORDS> {
    const SIDE: usize = if WORDS > 4 { 32 } else { (64 * WORDS).isqrt() };
    const EMPTY: Self = Self([0; WORDS]);

    fn single(cell: Position) -> Self {
        Self::EMPTY.with(Cell((cell.row * Self::SIDE + cell.column) as u16))
    }

    fn rectangle(size: Size) -> Self {
        Self::block(Position::new(0, 0), size)
    }

    fn block(corner: Position, size: Size) -> Self {
        let mut words = [0; WORDS];
        for row in corner.row..corner.row + size.height {
            let start = row * Self::SIDE + corner.column;
            words[start / 64] |= ((1 << size.width) - 1) << (start % 64);
        }
        Self(words)
    }

    fn bounds(self) -> (Position, Size) {
        let span = |along: fn(usize) -> usize| {
            let taken = self.iter().fold(0u32, |taken, cell| taken | 1 << along(cell.index()));
            let first = taken.trailing_zeros();
            (first as usize, (taken.ilog2() + 1 - first) as usize)
        };
        let (top, height) = span(|index| index / Self::SIDE);
        let (left, width) = span(|index| index % Self::SIDE);
        (Position::new(top, left), Size::new(width, height))
    }

    #[inline]
    fn ahead(Cell(number): Cell, direction: Direction) -> Cell {
        Cell(match direction {
            Direction::Left => number - 1,
            Direction::Right => number + 1,
            Direction::Up => number - Self::SIDE as u16,
            Direction::Down => number + Self::SIDE as u16,
        })
    }

    fn lowest(self) -> Self {
        self.singles().next().unwrap_or(Self::EMPTY)
    }

    fn position(self) -> Position {
        let index = self.first().expect("the set has a cell").index();
        Position::new(index / Self::SIDE, index % Self::SIDE)
    }

    #[inline]
    fn singles(self) -> impl Iterator<Item = Self> {
        self.into_iter().map(|cell| Self::EMPTY.with(cell))
    }

    fn pick(self, rng: &mut impl Rng) -> Self {
        let index = rng.random_range(0..self.len().max(1) as u32);
        self.singles().nth(index as usize).unwrap_or(Self::EMPTY)
    }

    #[inline(always)]
    fn shifted(self, direction: Direction) -> Self {
        let mut shifted = self;
        for (at, word) in shifted.0.iter_mut().enumerate() {
            *word = shifted_word(&self, at, direction);
        }
        shifted
    }

    #[inline]
    fn neighbours(self) -> Self {
        use Direction::{Down, Left, Right, Up};
        self.shifted(Left) | self.shifted(Up) | self.shifted(Right) | self.shifted(Down)
    }

    fn around(self) -> Self {
        let wide = self | self.shifted(Direction::Left) | self.shifted(Direction::Right);
        wide | wide.shifted(Direction::Up) | wide.shifted(Direction::Down)
    }

    #[inline]
    fn rings(self, mut open: Self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), move |&ring| {
            open -= ring;
            Some(ring.neighbours() & open).filter(|next| !next.is_empty())
        })
    }

    #[inline]
    fn reaches(self, ends: Self, open: Self) -> bool {
        self.flood_until(open, |reached| reached.intersects(&ends)).intersects(&ends)
    }

    #[inline]
    fn flood(self, open: Self) -> Self {
        self.flood_until(open, |_| false)
    }

    /// As in the solver, each word grows in place, and the carry of an addition runs to the right.
    #[inline]
    fn flood_until(mut self, open: Self, enough: impl Fn(&Self) -> bool) -> Self {
        use Direction::{Down, Left, Up};
        let mut gained = 1;
        while gained != 0 && !enough(&self) {
            gained = 0;
            for (at, &open) in open.0.iter().enumerate() {
                let toward = |way| shifted_word(&self, at, way);
                let seeds = self.0[at] | (toward(Left) | toward(Up) | toward(Down)) & open;
                let runs = (open | seeds) & !(left_column(Self::SIDE) << (Self::SIDE - 1));
                let grown = seeds | ((runs + (seeds & runs)) ^ runs) & open;
                gained |= grown ^ self.0[at];
                self.0[at] = grown;
            }
        }
        self
    }
}

#[inline(always)]
fn shifted_word<const WORDS: usize>(cells: &Cells<WORDS>, at: usize, way: Direction) -> u64 {
    let word = |index: usize| if index < WORDS { cells.0[index] } else { 0 };
    let side = Cells::<WORDS>::SIDE;
    match way {
        Direction::Left => (word(at) & !left_column(side)) >> 1,
        Direction::Right => word(at) << 1 & !left_column(side),
        Direction::Up => word(at) >> side | word(at + 1) << (64 - side),
        Direction::Down => word(at) << side | word(at.wrapping_sub(1)) >> (64 - side),
    }
}

#[inline(always)]
fn left_column(side: usize) -> u64 {
    u64::MAX / ((1 << side) - 1)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    fn floods_as_steps_do<const WORDS: usize>() {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(0);
        for _ in 0..300 {
            let open = CellSet([(); WORDS].map(|()| rng.random::<u64>() | rng.random::<u64>()));
            let from = CellSet([u64::MAX; WORDS]).pick(rng);
            let stepped = from.rings(open).fold(from, |all, ring| all | ring);
            assert!(from.flood(open) == stepped);
        }
    }

    #[test]
    fn a_flood_reaches_what_single_steps_do() {
        floods_as_steps_do::<1>();
        floods_as_steps_do::<4>();
        floods_as_steps_do::<9>();
    }
}
