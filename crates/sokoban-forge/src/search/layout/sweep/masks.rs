//! The tiles as bit masks, for one window's orientation and width.

use grid_core::Direction;

use super::port::Port;
use crate::search::layout::piece::{Offset, Stage, TILES, Tile, moved, step};
use crate::search::layout::window::Window;

/// The cells from the sweep's own, in bit 0, as far on as a tile may reach.
pub type Near = u64;

/// The tiles that dig the same cells, and begin the same stage or none.
pub struct Footprint {
    pub cells: Near,
    /// The [`Stage::bit`] of that stage, or 0.
    pub begins: u8,
    /// The cells and walls where none of them has a door.
    pub closed: Near,
    pub tiles: Vec<TileMasks>,
}

/// A tile with its first cell, in the sweep's order, at cell 0.
pub struct TileMasks {
    pub tile: &'static Tile,
    /// Its place in [`TILES`].
    pub id: u8,
    pub walls: Near,
    /// The entrance, which meets a head, and the exit, which meets a tail.
    pub doors: [Door; 2],
    /// Whether the top of it is on the left of one who walks through.
    pub runs_right: bool,
}

pub struct Door {
    /// The tile's cell at this door, and the one outside it. That is 0 if the sweep is past it.
    pub inner: Near,
    pub outer: Near,
    /// The port that it meets, and the one that it leaves open if it meets none.
    pub meets: Port,
    pub opens: Port,
    /// Of the piece's first cell, or of its exit.
    pub column: i32,
}

impl Footprint {
    /// Of every tile that is no wider than `window`, and fits in a word with its walls.
    pub fn all(window: &Window) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for (cells, masks) in
            (0..).zip(&*TILES).filter_map(|(id, it)| TileMasks::new(id, it, window))
        {
            let begins = masks.tile.piece.stage.bit() & !masks.tile.follows.bit();
            let closed = (cells | masks.walls) & !(masks.doors[0].inner | masks.doors[1].inner);
            match all.iter_mut().find(|it| (it.cells, it.begins) == (cells, begins)) {
                Some(footprint) => {
                    footprint.closed &= closed;
                    footprint.tiles.push(masks);
                }
                None => all.push(Self { cells, begins, closed, tiles: vec![masks] }),
            }
        }
        all
    }
}

impl TileMasks {
    /// With its cells.
    fn new(id: u8, tile: &'static Tile, window: &Window) -> Option<(Near, Self)> {
        let Tile { piece, entered, follows } = tile;
        let (top, left) = piece.cells.iter().map(|&cell| window.turned(cell)).min()?;
        let place = |cell| (window.turned(cell).0 - top, window.turned(cell).1 - left);
        let columns = piece.cells.iter().map(|&cell| place(cell).1);
        let last = piece.cells.iter().map(|&cell| place(cell)).max()?;
        if columns.clone().max()? - columns.min()? >= window.width
            || (last.0 + 1) * window.stride() + last.1 >= Near::BITS as i32
        {
            return None;
        }
        // A cell before the first wraps round to a number that no mask holds.
        let number = |cell| (place(cell).0 * window.stride() + place(cell).1) as usize;
        let bit = |cell| Near::checked_shl(1, number(cell) as u32).unwrap_or(0);
        let door = |inner: Offset, out: Direction, stage: Stage, column| {
            let (outer, out) = (moved(inner, step(out)), window.direction(out));
            let meets = Port::new(number(inner), out.opposite(), stage);
            let opens = Port::new(0, out, stage).after(number(outer));
            Door { inner: bit(inner), outer: bit(outer), meets, opens, column }
        };
        let doors = [
            door((0, 0), entered.opposite(), *follows, place((0, 0)).1),
            door(piece.last_cell(), piece.heading, piece.stage, place(piece.exit).1),
        ];
        let cells = piece.cells.iter().fold(0, |cells, &cell| cells | bit(cell));
        let near = piece.cells.iter().flat_map(|&at| Direction::ALL.map(|to| moved(at, step(to))));
        let near = near.fold(0, |near, cell| near | bit(cell));
        let walls = near & !(cells | doors[0].outer | doors[1].outer);
        // Which door comes first, seen from the first cell's top left corner.
        let [from, to] = [step(entered.opposite()), piece.exit].map(place);
        let runs_right = (2 * from.0 + 1) * (2 * to.1 + 1) > (2 * from.1 + 1) * (2 * to.0 + 1);
        Some((cells, Self { tile, id, walls, doors, runs_right }))
    }
}
