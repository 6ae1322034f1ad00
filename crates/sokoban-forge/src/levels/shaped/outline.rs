//! Measures of how a set of cells looks.

use grid_core::Direction::{self, Down, Left, Right, Up};
use grid_core::Size;

use crate::cells::{Bitboard, Cells};

/// The straight stretches of its outline, those of its holes included. A rectangle has four.
pub(super) fn sides<const WORDS: usize>(cells: Cells<WORDS>) -> usize {
    let facing = |way: Direction| {
        let edge = cells - cells.shifted(way);
        (edge - edge.shifted(way.clockwise())).len()
    };
    Direction::ALL.into_iter().map(facing).sum()
}

/// The cells that are in a 2x2 square of them. The others are corridors and doors.
pub(super) fn roomy<const WORDS: usize>(cells: Cells<WORDS>) -> Cells<WORDS> {
    let tall = squares(cells) | squares(cells).shifted(Down);
    tall | tall.shifted(Right)
}

/// The free-standing walls in floor, by Euler's formula. It counts too few if the floor is in parts.
pub(super) fn islands<const WORDS: usize>(floor: Cells<WORDS>) -> usize {
    (1 + pairs(floor, 1)).saturating_sub(floor.len() + squares(floor).len())
}

/// The top left corners of its 2x2 squares.
fn squares<const WORDS: usize>(cells: Cells<WORDS>) -> Cells<WORDS> {
    let wide = cells & cells.shifted(Left);
    wide & wide.shifted(Up)
}

/// The other cells that have one of these on two opposite sides.
pub(super) fn between<const WORDS: usize>(one: Cells<WORDS>, other: Cells<WORDS>) -> Cells<WORDS> {
    let across = |all, way: Direction| all | one.shifted(way) & other.shifted(way.opposite());
    Direction::ALL.into_iter().fold(Cells::EMPTY, across) - one - other
}

/// The cells that are neither floor nor its wall, and are closed in by that wall.
pub(super) fn courtyards<const WORDS: usize>(floor: Cells<WORDS>, size: Size) -> Cells<WORDS> {
    let board = Cells::rectangle(size);
    let inner = Direction::ALL.into_iter().fold(board, |inner, way| inner & board.shifted(way));
    let beyond = board - floor.around();
    beyond - (beyond - inner).flood(beyond)
}

/// The pairs of cells in a row or column that are `apart` steps apart.
pub(super) fn pairs<const WORDS: usize>(cells: Cells<WORDS>, apart: usize) -> usize {
    let along = |way| cells.common(&(0..apart).fold(cells, |moved, _| moved.shifted(way)));
    along(Right) + along(Down)
}

/// The most cells that touch each other, at a corner too.
pub(super) fn largest_clump<const WORDS: usize>(mut cells: Cells<WORDS>) -> usize {
    let mut largest = 0;
    while cells.len() > largest {
        let grow = |clump: &Cells<WORDS>| Some(clump.around() & cells).filter(|it| it != clump);
        let clump = std::iter::successors(Some(cells.lowest()), grow).last().unwrap_or(cells);
        (largest, cells) = (largest.max(clump.len()), cells - clump);
    }
    largest
}
