//! Random shapes that designs and edits are made of.

use grid_core::{Direction, Position, Size};
use rand::Rng;

use crate::cells::{Bitboard, Cells};

/// The shortest side of a warehouse's room.
const LEAST_SIDE: usize = 3;

pub(super) fn any_way(rng: &mut impl Rng) -> Direction {
    Direction::ALL[rng.random_range(0..4)]
}

/// What gives a compact level its outline: missing corners, a partition, a pillar, or nothing.
pub(super) fn obstacle<const WORDS: usize>(
    Size { width, height }: Size,
    rng: &mut impl Rng,
) -> Cells<WORDS> {
    let kind = if width.min(height) < 5 { 0 } else { rng.random_range(0..6) };
    let mut corner = || {
        let size = Size::new(rng.random_range(1..=width / 2), rng.random_range(1..=height / 2));
        let [row, column] = [height - size.height, width - size.width]
            .map(|far| if rng.random_bool(0.5) { far } else { 0 });
        Cells::block(Position::new(row, column), size)
    };
    match kind {
        0 => Cells::EMPTY,
        1 => corner(),
        2 => corner() | corner(),
        3 | 4 => {
            let top = Position::new(0, rng.random_range(2..width - 2));
            let wall = Cells::block(top, Size::new(1, height));
            wall - wall.pick(rng) - wall.pick(rng)
        }
        _ => {
            let at = Position::new(rng.random_range(1..height - 2), rng.random_range(1..width - 3));
            Cells::block(at, Size::new(rng.random_range(1..=3), 1))
        }
    }
}

/// A row, two rows, an angle or a diagonal, closed up or spaced. It has fewer cells if it does
/// not fit.
pub(super) fn figure<const WORDS: usize>(
    within: Cells<WORDS>,
    count: usize,
    rng: &mut impl Rng,
) -> Cells<WORDS> {
    let way = any_way(rng);
    let gap = if rng.random_ratio(1, 4) { 2 } else { 1 };
    let step = |cell: Cells<WORDS>, way| (0..gap).fold(cell, |cell, _| cell.shifted(way));
    let (kind, across) = (rng.random_range(0..8), way.clockwise());
    let (mut figure, mut cell) = (Cells::EMPTY, within.pick(rng));
    for index in 0..count {
        figure |= cell;
        cell = match kind {
            0..3 => step(cell, way),
            3..6 if index % 2 == 0 => step(cell, across),
            3..6 => step(step(cell, way), across.opposite()),
            6 => step(cell, if index < count / 2 { way } else { across }),
            _ if index % 2 == 0 => cell.shifted(way).shifted(across),
            _ => cell.shifted(way).shifted(across.opposite()),
        };
    }
    figure & within
}

/// A rectangle that holds `cell`, grown from it so many times.
pub(super) fn patch<const WORDS: usize>(
    cell: Cells<WORDS>,
    growths: usize,
    rng: &mut impl Rng,
) -> Cells<WORDS> {
    let mut way = any_way(rng);
    (0..growths).fold(cell, |patch, _| {
        way = if rng.random_bool(0.5) { way.clockwise() } else { way.clockwise().opposite() };
        patch | patch.shifted(way)
    })
}

/// Walls that halve a rectangle, and its halves, until the rooms are small.
pub(super) fn partitions<const WORDS: usize>(
    corner: Position,
    size: Size,
    rng: &mut impl Rng,
) -> Cells<WORDS> {
    let (Position { row, column }, Size { width, height }) = (corner, size);
    if width.max(height) <= 2 * LEAST_SIDE {
        return Cells::EMPTY;
    }
    let at = rng.random_range(LEAST_SIDE..width.max(height) - LEAST_SIDE);
    let (first, wall, second) = if width > height {
        let wall = Cells::block(Position::new(row, column + at), Size::new(1, height));
        let second = (Position::new(row, column + at + 1), Size::new(width - at - 1, height));
        (Size::new(at, height), wall, second)
    } else {
        let wall = Cells::block(Position::new(row + at, column), Size::new(width, 1));
        let second = (Position::new(row + at + 1, column), Size::new(width, height - at - 1));
        (Size::new(width, at), wall, second)
    };
    wall | partitions(corner, first, rng) | partitions(second.0, second.1, rng)
}
