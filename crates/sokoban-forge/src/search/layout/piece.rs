//! The pieces that a loop is laid from: corridor cells, and rooms turned all four ways.

use std::sync::LazyLock;

use grid_core::{ByDirection, Direction, Position};

use crate::search::rooms::{ROOMS, Room, Shape};

/// How many of the best rooms are laid. More only slow the beam.
const THROUGH_ROOMS: usize = 10;
const LAST_ROOMS: usize = 20;
/// The same for a sweep, which also lays rooms of up to so many cells that force no lap.
const THROUGH_TILES: usize = 12;
const LAST_TILES: usize = 8;
const TURN_CELLS: usize = 6;

/// Ranks are in hundredths of a step of the loop.
pub const STEP_WORTH: i32 = 100;

/// A cell as (rows, columns) from a piece's first cell.
pub type Offset = (i8, i8);

/// The two parts of a loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The box's way, through straight corridors and rooms.
    Track,
    /// The last room and the rest of the loop, which is free to bend: only the player uses it.
    Return,
}

/// Cells to dig at the head of the loop.
#[derive(Debug)]
pub struct Piece {
    pub stage: Stage,
    pub cells: Vec<Offset>,
    /// The next head, and the way into it.
    pub exit: Offset,
    pub heading: Direction,
    pub gain: Gain,
    /// The top left and bottom right of the cells and the walls round them.
    pub corners: [Offset; 2],
    /// That rectangle's rows, with its left column in bit 0.
    pub rows: Vec<RowMasks>,
}

/// What pieces add to a loop.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gain {
    pub laps: i32,
    pub length: i32,
    /// Steps over and above whole laps.
    pub extra: i32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct RowMasks {
    /// These must be free: the cells and the exit.
    pub needs: u16,
    /// These are then no longer free: the cells and their walls.
    pub takes: u16,
}

/// A piece, and what must come before it.
pub struct Tile {
    pub piece: Piece,
    pub entered: Direction,
    pub follows: Stage,
}

/// All that a sweep may lay. It checks what touches what, so rooms need no corridor added.
pub static TILES: LazyLock<Vec<Tile>> = LazyLock::new(|| {
    let mut tiles = Vec::new();
    for entered in Direction::ALL {
        let ways = Direction::ALL.into_iter().filter(|&way| way != entered.opposite());
        let bends = ways.map(|way| Piece::corridor(way, Stage::Return));
        let tile = |follows| move |piece| Tile { piece, entered, follows };
        tiles.extend(bends.chain([Piece::start(entered)]).map(tile(Stage::Return)));

        let turns = ROOMS.turns.iter().filter(|room| room.shape.len() <= TURN_CELLS);
        let through = ROOMS.through.iter().take(THROUGH_TILES).chain(turns);
        let through = through.map(|room| Piece::of_room(room, entered, Stage::Track));
        let last = ROOMS.last.iter().take(LAST_TILES);
        let last = last.map(|room| Piece::of_room(room, entered, Stage::Return));
        let straight = Piece::corridor(entered, Stage::Track);
        tiles.extend(through.chain(last).chain([straight]).map(tile(Stage::Track)));
    }
    tiles
});

struct Pieces {
    /// One cell that leads on in each direction.
    bends: Vec<Piece>,
    /// By the heading that they are entered with: a straight cell, then the rooms.
    track: ByDirection<Vec<Piece>>,
    starts: ByDirection<[Piece; 1]>,
    last: ByDirection<Vec<Piece>>,
}

static PIECES: LazyLock<Pieces> = LazyLock::new(|| {
    let track = |way| {
        let rooms = ROOMS.through.iter().filter_map(with_door).take(THROUGH_ROOMS);
        let rooms = rooms.map(|room| Piece::of_room(&room, way, Stage::Track));
        [Piece::corridor(way, Stage::Track)].into_iter().chain(rooms).collect()
    };
    let last = |way| {
        let rooms = ROOMS.last.iter().take(LAST_ROOMS);
        rooms.map(|room| Piece::of_room(room, way, Stage::Return)).collect()
    };
    Pieces {
        bends: Direction::ALL.into_iter().map(|way| Piece::corridor(way, Stage::Return)).collect(),
        track: ByDirection::from_fn(track),
        starts: ByDirection::from_fn(|way| [Piece::start(way)]),
        last: ByDirection::from_fn(last),
    }
});

impl Stage {
    /// Its bit in a set of stages.
    #[inline]
    pub fn bit(self) -> u8 {
        1 << self as u8
    }

    /// The pieces that go on with this stage.
    #[inline]
    pub fn pieces(self, heading: Direction) -> &'static [Piece] {
        match self {
            Self::Track => &PIECES.track[heading],
            Self::Return => &PIECES.bends,
        }
    }

    /// The pieces that begin this stage: the box's first cell, or the room with its target.
    #[inline]
    pub fn openings(self, heading: Direction) -> &'static [Piece] {
        match self {
            Self::Track => &PIECES.starts[heading],
            Self::Return => &PIECES.last[heading],
        }
    }
}

/// The room and a cell of straight corridor, without which no other room can follow it.
fn with_door(room: &Room) -> Option<Room> {
    let shape = room.shape.with(room.exit);
    let exit = Shape::of(room.exit).moved(room.heading).cells().next()?;
    let (length, extra) = (room.length + 1, room.extra + 1);
    let is_clear = shape.with(Shape::ENTRANCE).degree(exit) == 1;
    is_clear.then_some(Room { shape, exit, length, extra, ..*room })
}

impl Piece {
    /// The cell that the exit is reached from.
    pub fn last_cell(&self) -> Offset {
        moved(self.exit, step(self.heading.opposite()))
    }

    /// A cell of straight corridor with the box, and the player on the wrong side of it.
    fn start(way: Direction) -> Self {
        Self { gain: Gain { laps: 0, length: 1, extra: -1 }, ..Self::corridor(way, Stage::Track) }
    }

    fn corridor(way: Direction, stage: Stage) -> Self {
        let gain = Gain { laps: 0, length: 1, extra: i32::from(stage == Stage::Track) };
        Self::new(stage, vec![(0, 0)], step(way), way, gain)
    }

    fn of_room(room: &Room, entered: Direction, stage: Stage) -> Self {
        let turns = (entered as usize + 4 - Direction::Right as usize) % 4;
        let place = |Position { row, column }| {
            let Position { row: top, column: left } = Shape::ORIGIN;
            let offset = (row as i8 - top as i8, column as i8 - left as i8);
            (0..turns).fold(offset, |(row, column), _| (column, -row))
        };
        let heading = (0..turns).fold(room.heading, |heading, _| heading.clockwise());
        let gain = Gain { laps: room.laps as i32, length: room.length as i32, extra: room.extra };
        Self::new(stage, room.shape.cells().map(place).collect(), place(room.exit), heading, gain)
    }

    fn new(stage: Stage, cells: Vec<Offset>, exit: Offset, heading: Direction, gain: Gain) -> Self {
        let around = |&cell: &Offset| Direction::ALL.map(|way| moved(cell, step(way)));
        let touched: Vec<_> = cells.iter().flat_map(around).chain(cells.iter().copied()).collect();
        let corner = |pick: fn(i8, i8) -> i8| {
            touched.iter().fold((0, 0), |at, cell| (pick(at.0, cell.0), pick(at.1, cell.1)))
        };
        let corners @ [(top, left), (bottom, _)] = [corner(i8::min), corner(i8::max)];
        let mut rows = vec![RowMasks::default(); (bottom - top + 1) as usize];
        for cell @ (row, column) in touched {
            let masks = &mut rows[(row - top) as usize];
            masks.needs |= u16::from(cell == exit || cells.contains(&cell)) << (column - left);
            masks.takes |= u16::from(cell != exit) << (column - left);
        }
        Self { stage, cells, exit, heading, gain, corners, rows }
    }
}

impl Gain {
    /// The steps of a whole loop. The player starts in front of the box, which adds a lap.
    pub fn steps(self) -> i32 {
        (self.laps + 1) * self.length + self.extra
    }
}

impl std::ops::Add for Gain {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let (laps, length) = (self.laps + other.laps, self.length + other.length);
        Self { laps, length, extra: self.extra + other.extra }
    }
}

#[inline]
pub fn moved(from: Offset, by: Offset) -> Offset {
    (from.0 + by.0, from.1 + by.1)
}

pub fn step(direction: Direction) -> Offset {
    match direction {
        Direction::Left => (0, -1),
        Direction::Up => (-1, 0),
        Direction::Right => (0, 1),
        Direction::Down => (1, 0),
    }
}
