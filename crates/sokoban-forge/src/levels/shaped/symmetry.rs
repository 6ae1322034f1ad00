//! The mirrorings and turns that a level is the same under.

use grid_core::{Direction, Position, Size};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::cells::{Bitboard, Cells};

/// An orientation is some of these, done in this order.
const TRANSPOSE: u8 = 4;
const FLIP_ROWS: u8 = 2;
const FLIP_COLUMNS: u8 = 1;

/// Each group, without its identity.
const MIRROR: &[u8] = &[1];
const LEVEL_MIRROR: &[u8] = &[2];
const DIAGONAL: &[u8] = &[4];
const HALF_TURN: &[u8] = &[3];
const TWO_MIRRORS: &[u8] = &[1, 2, 3];
const QUARTER_TURN: &[u8] = &[3, 5, 6];
const TWO_DIAGONALS: &[u8] = &[3, 4, 7];
const SQUARE: &[u8] = &[1, 2, 3, 4, 5, 6, 7];

#[derive(Clone, Copy)]
pub(super) struct Symmetry {
    size: Size,
    group: &'static [u8],
}

impl Symmetry {
    pub fn none(size: Size) -> Self {
        Self { size, group: &[] }
    }

    /// One that so many boxes can have on a board of `size`, if any.
    pub fn random(size: Size, boxes: usize, rng: &mut impl Rng) -> Option<Self> {
        let (is_square, in_pairs) = (size.width == size.height, boxes.is_multiple_of(2));
        let [odd_width, odd_height] = [size.width, size.height].map(|side| side % 2 == 1);
        let in_fours = boxes.is_multiple_of(4);
        let choices = [
            (MIRROR, 3, in_pairs || odd_width),
            (LEVEL_MIRROR, 1, in_pairs || odd_height),
            (DIAGONAL, 1, is_square),
            (HALF_TURN, 3, in_pairs),
            (TWO_MIRRORS, 3, in_fours || in_pairs && boxes > 4 && (odd_width || odd_height)),
            (QUARTER_TURN, 8, is_square && in_fours),
            (TWO_DIAGONALS, 1, is_square && in_pairs && boxes > 2),
            (SQUARE, 3, is_square && in_fours && boxes > 4),
        ];
        let chosen = choices.choose_weighted(rng, |&(_, weight, fits)| weight * u32::from(fits));
        Some(Self { size, group: chosen.ok()?.0 })
    }

    /// Every one that a board of `size` can have.
    pub fn all(size: Size) -> impl Iterator<Item = Self> {
        let groups = [
            MIRROR,
            LEVEL_MIRROR,
            HALF_TURN,
            TWO_MIRRORS,
            DIAGONAL,
            QUARTER_TURN,
            TWO_DIAGONALS,
            SQUARE,
        ];
        let fits = move |group: &&[u8]| {
            size.width == size.height || group.iter().all(|it| it & TRANSPOSE == 0)
        };
        groups.into_iter().filter(fits).map(move |group| Self { size, group })
    }

    /// How many images most cells have, themselves included.
    pub fn order(self) -> usize {
        self.group.len() + 1
    }

    /// `cells` and all their images. They must be on the board.
    pub fn closure<const WORDS: usize>(self, cells: Cells<WORDS>) -> Cells<WORDS> {
        self.images(cells).fold(cells, |all, image| all | image)
    }

    pub fn holds_for<const WORDS: usize>(self, cells: Cells<WORDS>) -> bool {
        self.images(cells).all(|image| image.intersects(&cells))
    }

    /// Whether `other` is `way` or an image of it.
    pub fn relates(self, way: Direction, other: Direction) -> bool {
        let small = Self { size: Size::new(3, 3), ..self };
        let middle = Cells::<1>::single(Position::new(1, 1));
        small.closure(middle.shifted(way)).intersects(&middle.shifted(other))
    }

    /// Each image of each cell, but for the identity's.
    pub fn images<const WORDS: usize>(
        self,
        cells: Cells<WORDS>,
    ) -> impl Iterator<Item = Cells<WORDS>> {
        let side = Cells::<WORDS>::SIDE;
        self.group.iter().flat_map(move |&orientation| {
            cells.into_iter().map(move |cell| {
                let cell = Position::new(cell.index() / side, cell.index() % side);
                Cells::single(oriented(cell, self.size, orientation).0)
            })
        })
    }
}

/// A cell of a rectangle, and its size, in one of the eight orientations.
pub(super) fn oriented(cell: Position, size: Size, orientation: u8) -> (Position, Size) {
    let (cell, size) = match orientation & TRANSPOSE {
        0 => (cell, size),
        _ => (Position::new(cell.column, cell.row), Size::new(size.height, size.width)),
    };
    let flip = |bit, at, length: usize| if orientation & bit == 0 { at } else { length - 1 - at };
    let row = flip(FLIP_ROWS, cell.row, size.height);
    (Position::new(row, flip(FLIP_COLUMNS, cell.column, size.width)), size)
}
