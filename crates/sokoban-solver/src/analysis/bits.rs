//! The floor as a bitboard. Some searches do little else than flood it, a word at a time.

use std::ops::{BitAnd, BitOr, Sub};

use grid_core::Direction;

use super::{Board, Square};

/// A square's bit. Rows follow each other, with one unused bit between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell(u16);

impl Cell {
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A set of cells in `W` words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bits<const W: usize>([u64; W]);

impl<const W: usize> Bits<W> {
    pub const EMPTY: Self = Self([0; W]);
    pub const CELLS: usize = 64 * W;

    #[inline]
    pub fn words(&self) -> &[u64; W] {
        &self.0
    }

    #[inline]
    pub fn has(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.0 % 64) & 1 != 0
    }

    #[inline]
    pub fn with(self, cell: Cell) -> Self {
        self | Self::only(cell)
    }

    #[inline]
    pub fn without(self, cell: Cell) -> Self {
        self - Self::only(cell)
    }

    #[inline]
    pub fn only(cell: Cell) -> Self {
        Self(std::array::from_fn(|word| u64::from(word == cell.index() / 64) << (cell.0 % 64)))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    #[inline]
    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    pub fn first(self) -> Option<Cell> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(Cell(word as u16 * 64 + self.0[word].trailing_zeros() as u16))
    }

    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let (mut word, mut bits) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word)?;
            }
            let cell = Cell(word as u16 * 64 + bits.trailing_zeros() as u16);
            bits &= bits - 1;
            Some(cell)
        })
    }
}

impl<const W: usize> FromIterator<Cell> for Bits<W> {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl<const W: usize> BitOr for Bits<W> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const W: usize> BitAnd for Bits<W> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const W: usize> Sub for Bits<W> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}

/// The floor of a board that fits `W` words.
#[derive(Clone)]
pub(crate) struct Floor<const W: usize> {
    pub all: Bits<W>,
    stride: u32,
    cells: Vec<Cell>,
    squares: Vec<Square>,
}

impl<const W: usize> Floor<W> {
    /// `None` if the board does not fit.
    pub fn new(board: &Board) -> Option<Self> {
        let positions = || board.squares().map(|square| board.position(square));
        let left = positions().map(|position| position.column).min()?;
        let stride = positions().map(|position| position.column).max()? + 2 - left;
        let top = positions().next()?.row;
        let bits = || positions().map(|p| (p.row - top) * stride + p.column - left);
        if stride >= 64 || bits().any(|bit| bit >= Bits::<W>::CELLS) {
            return None;
        }
        let cells: Vec<Cell> = [0].into_iter().chain(bits()).map(|bit| Cell(bit as u16)).collect();
        let mut squares = vec![Square::WALL; Bits::<W>::CELLS];
        board.squares().for_each(|square| squares[cells[square.index()].index()] = square);
        Some(Self {
            all: cells[1..].iter().copied().collect(),
            stride: stride as u32,
            cells,
            squares,
        })
    }

    /// `square` must not be a wall.
    pub fn cell(&self, square: Square) -> Cell {
        self.cells[square.index()]
    }

    pub fn square(&self, cell: Cell) -> Square {
        self.squares[cell.index()]
    }

    pub fn set(&self, squares: &[Square]) -> Bits<W> {
        squares.iter().map(|&square| self.cell(square)).collect()
    }

    /// `set` and the cells next to it, walls included.
    #[inline]
    pub fn around(&self, Bits(set): Bits<W>) -> Bits<W> {
        let (down, up) = (self.stride % 64, (64 - self.stride) % 64);
        Bits(std::array::from_fn(|word| {
            let before = if word > 0 { set[word - 1] } else { 0 };
            let after = if word + 1 < W { set[word + 1] } else { 0 };
            let own = set[word];
            own | (own << 1 | before >> 63)
                | (own >> 1 | after << 63)
                | (own << down | before >> up)
                | (own >> down | after << up)
        }))
    }

    /// Each cell of `set` a step in `direction`, walls included.
    #[inline]
    pub fn shifted(&self, Bits(set): Bits<W>, direction: Direction) -> Bits<W> {
        let by = match direction {
            Direction::Left | Direction::Right => 1,
            Direction::Up | Direction::Down => self.stride % 64,
        };
        Bits(std::array::from_fn(|word| match direction {
            Direction::Right | Direction::Down => {
                set[word] << by | if word > 0 { set[word - 1] >> (64 - by) } else { 0 }
            }
            Direction::Left | Direction::Up => {
                set[word] >> by | if word + 1 < W { set[word + 1] << (64 - by) } else { 0 }
            }
        }))
    }

    /// The steps from `start` to `end`, which are both in the connected `region`.
    pub fn steps(&self, region: Bits<W>, start: Cell, end: Cell) -> u32 {
        let (mut reached, mut steps) = (Bits::only(start), 0);
        while !reached.has(end) {
            (reached, steps) = (self.around(reached) & region, steps + 1);
        }
        steps
    }

    /// Where a player on `start` can walk among `boxes`.
    #[inline]
    pub fn region(&self, boxes: Bits<W>, start: Cell) -> Bits<W> {
        self.flood(boxes, Bits::only(start), |_| false)
    }

    #[inline]
    pub fn connects(&self, boxes: Bits<W>, start: Cell, end: Cell) -> bool {
        let end = Bits::only(end);
        end.is_within(self.flood(boxes, Bits::only(start), |reached| end.is_within(reached)))
    }

    #[inline]
    pub fn flood(
        &self,
        boxes: Bits<W>,
        mut reached: Bits<W>,
        is_enough: impl Fn(Bits<W>) -> bool,
    ) -> Bits<W> {
        let free = self.all - boxes;
        while !is_enough(reached) {
            let near = self.around(reached) & free;
            // A carry runs along a row to the next wall in one addition.
            let along =
                Bits(std::array::from_fn(|w| free.0[w].wrapping_add(near.0[w]) ^ free.0[w]));
            let further = self.around(near | along & free) & free;
            if further.is_within(near) {
                return near;
            }
            reached = further;
        }
        reached
    }
}
