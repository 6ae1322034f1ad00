//! The geometry of a level on bitboards: steps, shifts and flood fills.

use grid_core::{ByDirection, Direction, Position};

use super::{Bits, Board, Cell, Square};

/// The rectangle around a level's floor, numbered row by row. One spare column keeps a step off
/// the end of a row from landing in the next.
#[derive(Clone, Copy)]
struct Frame {
    corner: Position,
    stride: usize,
    rows: usize,
}

impl Frame {
    fn around(board: &Board) -> Self {
        let start = board.position(board.player);
        let (mut corner, mut far) = (start, start);
        for Position { row, column } in board.squares().map(|square| board.position(square)) {
            corner = Position::new(corner.row.min(row), corner.column.min(column));
            far = Position::new(far.row.max(row), far.column.max(column));
        }
        Self { corner, stride: far.column - corner.column + 2, rows: far.row - corner.row + 1 }
    }

    /// Whether `Bits<N>` can hold it.
    fn fits<const N: usize>(self) -> bool {
        self.stride * self.rows <= 64 * N && (self.stride < 64 || !Bits::<N>::IS_SMALL)
    }

    fn cell(self, Position { row, column }: Position) -> Cell {
        Cell(((row - self.corner.row) * self.stride + column - self.corner.column) as u16)
    }
}

/// The cells inside a level's walls.
#[derive(Clone)]
pub(crate) struct Floor<const N: usize> {
    pub all: Bits<N>,
    stride: u32,
    offsets: ByDirection<u16>,
    cells: Vec<Cell>,
    squares: Vec<Square>,
}

impl<const N: usize> Floor<N> {
    /// Whether `N` words can hold `board`.
    pub fn fits(board: &Board) -> bool {
        Frame::around(board).fits::<N>()
    }

    /// `None` if the board does not fit.
    pub fn new(board: &Board) -> Option<Self> {
        let frame = Some(Frame::around(board)).filter(|frame| frame.fits::<N>())?;
        let mut cells = vec![Cell(u16::MAX)];
        cells.extend(board.squares().map(|square| frame.cell(board.position(square))));
        let mut squares = vec![Square::WALL; frame.stride * frame.rows];
        board.squares().for_each(|square| squares[cells[square.index()].index()] = square);
        let stride = frame.stride as u16;
        let offsets = ByDirection([1u16.wrapping_neg(), stride.wrapping_neg(), 1, stride]);
        let all = cells[1..].iter().copied().collect();
        Some(Self { all, stride: stride.into(), offsets, cells, squares })
    }

    /// The length of a table indexed by cell.
    pub fn table_len(&self) -> usize {
        self.squares.len()
    }

    #[inline]
    pub fn cell(&self, square: Square) -> Cell {
        self.cells[square.index()]
    }

    #[inline]
    pub fn square(&self, cell: Cell) -> Square {
        self.squares[cell.index()]
    }

    pub fn set(&self, squares: &[Square]) -> Bits<N> {
        squares.iter().map(|&square| self.cell(square)).collect()
    }

    #[inline]
    pub fn step(&self, from: Cell, direction: Direction) -> Cell {
        Cell(from.0.wrapping_add(self.offsets[direction]))
    }

    /// Each of `cells` moved a step, into walls too.
    #[inline(always)]
    pub fn shift(&self, cells: Bits<N>, direction: Direction) -> Bits<N> {
        match direction {
            Direction::Left => cells.lowered(1),
            Direction::Up => cells.lowered(self.stride),
            Direction::Right => cells.raised(1),
            Direction::Down => cells.raised(self.stride),
        }
    }

    /// `cells` and their four neighbours.
    #[inline]
    pub fn beside(&self, cells: Bits<N>) -> Bits<N> {
        let along = cells | cells.lowered(1) | cells.raised(1);
        along | cells.lowered(self.stride) | cells.raised(self.stride)
    }

    /// `cells` and their eight neighbours.
    #[inline]
    pub fn around(&self, cells: Bits<N>) -> Bits<N> {
        let along = cells | cells.lowered(1) | cells.raised(1);
        along | along.lowered(self.stride) | along.raised(self.stride)
    }

    /// Where a player on `player` can walk among `boxes`.
    #[inline]
    pub fn reach(&self, player: Cell, boxes: Bits<N>) -> Bits<N> {
        self.flood(Bits::single(player), self.all - boxes)
    }

    /// Where a player can walk among `boxes`, who could be on or beside any of `cells`.
    #[inline]
    pub fn widened(&self, cells: Bits<N>, boxes: Bits<N>) -> Bits<N> {
        let open = self.all - boxes;
        self.flood(self.beside(cells) & open, open)
    }

    /// Whether a player on `start` can walk to `end` among `boxes`.
    #[inline]
    pub fn connects(&self, boxes: Bits<N>, start: Cell, end: Cell) -> bool {
        let end = Bits::single(end);
        end.is_subset(
            &self.flood_until(Bits::single(start), self.all - boxes, |wet| end.is_subset(wet)),
        )
    }

    /// The steps from `start` to `end`, which are both in the connected `region`.
    pub fn steps(&self, region: Bits<N>, start: Cell, end: Cell) -> u32 {
        let (mut reached, mut steps) = (Bits::single(start), 0);
        while !reached.contains(end) {
            (reached, steps) = (self.beside(reached) & region, steps + 1);
        }
        steps
    }

    /// The cells of `open` that are joined to `seeds`, which lie in it.
    pub fn flood(&self, seeds: Bits<N>, open: Bits<N>) -> Bits<N> {
        self.flood_until(seeds, open, |_| false)
    }

    /// The same, but cut short as soon as the flood is `enough`.
    #[inline]
    pub fn flood_until(
        &self,
        mut wet: Bits<N>,
        open: Bits<N>,
        enough: impl Fn(&Bits<N>) -> bool,
    ) -> Bits<N> {
        loop {
            let mut gained = 0;
            for place in 0..N {
                gained |= self.soak(&mut wet, place, open.0[place]);
            }
            if !Bits::<N>::IS_SMALL {
                for place in (0..N).rev() {
                    gained |= self.soak(&mut wet, place, open.0[place]);
                }
            }
            if gained == 0 || enough(&wet) {
                return wet;
            }
        }
    }

    /// The connected parts of `open`.
    pub fn regions(&self, mut open: Bits<N>) -> impl Iterator<Item = Bits<N>> {
        std::iter::from_fn(move || {
            let region = self.flood(Bits::single(open.first()?), open);
            open -= region;
            Some(region)
        })
    }

    /// Spreads the flood in one word, and returns the cells gained.
    #[inline(always)]
    fn soak(&self, wet: &mut Bits<N>, place: usize, open: u64) -> u64 {
        let before = wet.0[place];
        if !Bits::<N>::IS_SMALL && before == open {
            return 0;
        }
        let along = wet.raised_word(place, 1) | wet.lowered_word(place, 1);
        let across = wet.raised_word(place, self.stride) | wet.lowered_word(place, self.stride);
        let seeds = before | (along | across) & open;
        // The carry of an addition runs from a seed to the right end of its row of open cells.
        let mut after = seeds | (open.wrapping_add(seeds) ^ open) & open;
        if !Bits::<N>::IS_SMALL {
            while after >> 1 & open & !after != 0 {
                after |= after >> 1 & open;
            }
        }
        wet.0[place] = after;
        after ^ before
    }
}
