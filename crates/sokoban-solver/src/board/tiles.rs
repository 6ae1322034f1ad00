//! Bitboards for large boards: a word is a tile of 8x8 cells.
//!
//! Only tiles that hold floor get a word, so the cost follows the floor and not its outline.

use grid_core::{ByDirection, Cell, CellSet, Direction, Grid, Position, Size, Words};

const SIDE: usize = 8;
const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
/// Stands for a tile without floor. It is past the end of every set.
const ABSENT: u16 = u16::MAX;

/// The tiles of a board, in reading order.
#[derive(Clone)]
pub(super) struct Tiles {
    numbers: Grid<u16>,
    neighbours: Vec<ByDirection<u16>>,
}

impl Tiles {
    /// Covers `floor`, whose positions lie within `size`.
    pub fn new(size: Size, floor: impl Iterator<Item = Position>) -> Self {
        let last = tile_of(Position::new(size.height, size.width));
        let mut is_used = Grid::filled(Size::new(last.column + 1, last.row + 1), false);
        floor.for_each(|position| is_used[tile_of(position)] = true);
        let size = is_used.size();
        let used: Vec<Position> = size.positions().filter(|&tile| is_used[tile]).collect();
        let mut numbers = Grid::filled(size, ABSENT);
        used.iter().zip(0..).for_each(|(&tile, number)| numbers[tile] = number);
        let beside = |tile, side| size.step(tile, side).map_or(ABSENT, |next| numbers[next]);
        let neighbours = used.iter().map(|&tile| ByDirection::from_fn(|side| beside(tile, side)));
        Self { neighbours: neighbours.collect(), numbers }
    }

    pub fn len(&self) -> usize {
        self.neighbours.len()
    }

    /// Never 0, since the top row of the first tiles is left empty.
    pub fn number(&self, position: Position) -> usize {
        let within = (position.row + 1) % SIDE * SIDE + position.column % SIDE;
        usize::from(self.numbers[tile_of(position)]) * 64 + within
    }

    #[inline(never)]
    pub fn shift<W: Words>(&self, cells: &CellSet<W>, direction: Direction) -> CellSet<W> {
        // An arm for each direction, so that none is looked up in the loop.
        match direction {
            Direction::Left => self.map(cells, |tile| tile.shifted(cells, Direction::Left, 1)),
            Direction::Up => self.map(cells, |tile| tile.shifted(cells, Direction::Up, 1)),
            Direction::Right => self.map(cells, |tile| tile.shifted(cells, Direction::Right, 1)),
            Direction::Down => self.map(cells, |tile| tile.shifted(cells, Direction::Down, 1)),
        }
    }

    /// `cells` and their four neighbours.
    #[inline(never)]
    pub fn beside<W: Words>(&self, cells: &CellSet<W>) -> CellSet<W> {
        self.map(cells, |tile| {
            tile.word(cells) | in_any_direction(|direction| tile.shifted(cells, direction, 1))
        })
    }

    /// The set that has this `word` for each tile. One pass and one allocation do what takes several
    /// of each with whole sets.
    #[inline(always)]
    pub fn map<W: Words>(&self, like: &CellSet<W>, word: impl Fn(TilePlace) -> u64) -> CellSet<W> {
        let mut set = CellSet(like.0.copied());
        for (number, (own, &neighbours)) in
            set.0.as_mut().iter_mut().zip(&self.neighbours).enumerate()
        {
            *own = word(TilePlace { number, neighbours });
        }
        set
    }

    /// Grows `reached` by steps onto the cells that are `enterable` in the step's direction, to
    /// the end or until it has the cell `enough`. It fills a tile at a time, the nearest first.
    #[inline(never)]
    pub fn flood<W: Words>(
        &self,
        mut reached: CellSet<W>,
        enterable: ByDirection<&CellSet<W>>,
        enough: Cell,
    ) -> CellSet<W> {
        let mut queue = Vec::with_capacity(2 * self.len());
        queue.extend((0..self.len()).filter(|&tile| reached.words()[tile] != 0));
        let mut next = 0;
        while let Some(&tile) = queue.get(next).filter(|_| !reached.contains(enough)) {
            next += 1;
            let words = reached.0.as_mut();
            words[tile] = fill(words[tile], ByDirection::from_fn(|d| enterable[d].words()[tile]));
            for direction in Direction::ALL {
                let beside = usize::from(self.neighbours[tile][direction]);
                let Some(open) = enterable[direction].words().get(beside) else { continue };
                let gained = across(words[tile], direction, 1) & open & !words[beside];
                if gained != 0 {
                    words[beside] |= gained;
                    queue.push(beside);
                }
            }
        }
        reached
    }
}

/// One tile, for [`Tiles::map`].
#[derive(Clone, Copy)]
pub(super) struct TilePlace {
    number: usize,
    neighbours: ByDirection<u16>,
}

impl TilePlace {
    #[inline(always)]
    pub fn word<W: Words>(self, cells: &CellSet<W>) -> u64 {
        cells.words()[self.number]
    }

    /// Its word of `cells` once each has moved so many `steps`, which are fewer than a tile's side.
    #[inline(always)]
    pub fn shifted<W: Words>(self, cells: &CellSet<W>, direction: Direction, steps: usize) -> u64 {
        let behind = cells.words().get(usize::from(self.neighbours[direction.opposite()]));
        within(self.word(cells), direction, steps)
            | across(behind.copied().unwrap_or(0), direction, steps)
    }
}

/// The union of a `word` for each direction, unrolled so that each is compiled for its own.
#[inline(always)]
pub(super) fn in_any_direction(word: impl Fn(Direction) -> u64) -> u64 {
    word(Direction::Left) | word(Direction::Up) | word(Direction::Right) | word(Direction::Down)
}

fn tile_of(Position { row, column }: Position) -> Position {
    Position::new((row + 1) / SIDE, column / SIDE)
}

/// A flood inside one tile.
#[inline]
fn fill(mut reached: u64, enterable: ByDirection<u64>) -> u64 {
    loop {
        let before = reached;
        for direction in Direction::ALL {
            reached |= within(reached, direction, 1) & enterable[direction];
        }
        if reached == before {
            return reached;
        }
    }
}

/// The cells of a tile that stay in it after so many `steps`, at their new places.
#[inline(always)]
fn within(word: u64, direction: Direction, steps: usize) -> u64 {
    match direction {
        Direction::Left => (word & !left_columns(steps)) >> steps,
        Direction::Up => word >> (SIDE * steps),
        Direction::Right => word << steps & !left_columns(steps),
        Direction::Down => word << (SIDE * steps),
    }
}

/// The cells that leave it, at their places in the next tile.
#[inline(always)]
fn across(word: u64, direction: Direction, steps: usize) -> u64 {
    match direction {
        Direction::Left => (word & left_columns(steps)) << (SIDE - steps),
        Direction::Up => word << (64 - SIDE * steps),
        Direction::Right => word >> (SIDE - steps) & left_columns(steps),
        Direction::Down => word >> (64 - SIDE * steps),
    }
}

#[inline(always)]
fn left_columns(count: usize) -> u64 {
    LEFT_COLUMN * ((1 << count) - 1)
}
