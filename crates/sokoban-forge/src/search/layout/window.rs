//! A rectangle of the board, with its cells numbered in the order of a sweep.

use grid_core::{Direction, Size};
use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::piece::{Offset, moved, step};
use super::region::Spot;

/// A window may be drawn this far past an edge, and is then moved back. Otherwise few would hold
/// the cells at the edge.
const OVERHANG: i32 = 2;

/// A rectangle seen in any of the eight orientations. Its own rows run `across` the board.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    first: Spot,
    across: Direction,
    down: Direction,
    pub width: i32,
    pub height: i32,
}

impl Window {
    /// A window of `size`, or as much of that as fits, anywhere on `board`.
    pub fn random(board: Size, size: Size, random: &mut Random) -> Self {
        let down = Direction::ALL[random.random_range(0..4u32) as usize];
        let across = if random.random() { down.clockwise() } else { down.clockwise().opposite() };
        let mut place = |way, length: usize| {
            let (rows, columns) = step(way);
            let side = if rows == 0 { board.width } else { board.height } as i32;
            let length = side.min(length as i32);
            let skipped = random.random_range(-OVERHANG..=side - length + OVERHANG);
            let skipped = skipped.clamp(0, side - length);
            let first = if rows + columns > 0 { 1 + skipped } else { side - skipped } as i8;
            ((rows.abs() * first, columns.abs() * first), length)
        };
        let [(top, height), (left, width)] = [place(down, size.height), place(across, size.width)];
        Self { first: moved(top, left), across, down, width, height }
    }

    /// What a step down adds to a cell's number. A column of wall parts the rows.
    pub fn stride(&self) -> i32 {
        self.width + 1
    }

    /// An offset on the board, in the window's rows and columns.
    pub fn turned(&self, (rows, columns): Offset) -> (i32, i32) {
        let along = |way| i32::from(rows * step(way).0 + columns * step(way).1);
        (along(self.down), along(self.across))
    }

    /// A direction on the board, as the window sees it.
    pub fn direction(&self, way: Direction) -> Direction {
        match way {
            _ if way == self.down => Direction::Down,
            _ if way == self.across => Direction::Right,
            _ if way == self.down.opposite() => Direction::Up,
            _ => Direction::Left,
        }
    }

    /// The window's row and column for `spot`, which may be outside it.
    pub fn place(&self, spot: Spot) -> (i32, i32) {
        self.turned((spot.0 - self.first.0, spot.1 - self.first.1))
    }

    pub fn number(&self, spot: Spot) -> Option<usize> {
        let (row, column) = self.place(spot);
        let is_inside = (0..self.height).contains(&row) && (0..self.width).contains(&column);
        is_inside.then(|| (row * self.stride() + column) as usize)
    }

    pub fn spot(&self, number: usize) -> Spot {
        let times = |way, count: i32| (step(way).0 * count as i8, step(way).1 * count as i8);
        let (row, column) = (number as i32 / self.stride(), number as i32 % self.stride());
        moved(self.first, moved(times(self.down, row), times(self.across, column)))
    }
}
