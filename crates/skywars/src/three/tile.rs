//! Sets of cells within a square of 8x8, one bit a cell, in reading order from the lowest bit.

use grid_core::Position;

/// The cells along a tile's side.
pub const SIDE: usize = 8;

/// A set of one tile's cells.
pub type Tile = u64;

const LEFT_COLUMN: Tile = 0x0101_0101_0101_0101;
const RIGHT_COLUMN: Tile = LEFT_COLUMN << (SIDE - 1);

/// The set that holds only this cell of the map, in whichever tile has it.
#[inline]
pub fn single(cell: Position) -> Tile {
    1 << (cell.row % SIDE * SIDE + cell.column % SIDE)
}

/// The first `width` columns of the first `height` rows.
pub fn rectangle(width: usize, height: usize) -> Tile {
    let row = (1 << width.min(SIDE)) - 1;
    (row * LEFT_COLUMN) >> (SIDE * (SIDE - height.clamp(1, SIDE)))
}

/// The cells of the same tile that are next to one of `cells`.
#[inline]
pub fn beside(cells: Tile) -> Tile {
    (cells & !LEFT_COLUMN) >> 1 | (cells & !RIGHT_COLUMN) << 1 | cells >> SIDE | cells << SIDE
}

/// The cells next to `cells` in the tiles to the left, to the right, above and below.
#[inline]
pub fn spill(cells: Tile) -> [Tile; 4] {
    const LAST: usize = SIDE - 1;
    [
        (cells & LEFT_COLUMN) << LAST,
        (cells & RIGHT_COLUMN) >> LAST,
        cells << (LAST * SIDE),
        cells >> (LAST * SIDE),
    ]
}

/// A small number for each cell of a tile: plane `i` holds bit `i` of all 64.
pub type Planes<const BITS: usize> = [Tile; BITS];

/// Adds `addend` to each cell's number, and one more for the cells of `carry`.
#[inline]
pub fn add(sum: &mut Planes<6>, addend: &Planes<4>, mut carry: Tile) {
    for (bit, plane) in sum.iter_mut().enumerate() {
        let other = addend.get(bit).copied().unwrap_or(0);
        let half = *plane ^ other;
        (*plane, carry) = (half ^ carry, (*plane & other) | (half & carry));
    }
}

/// The least number among `cells`, and the cells that have it.
#[inline]
pub fn least(numbers: &Planes<6>, mut cells: Tile) -> (u32, Tile) {
    let mut least = 0;
    for plane in numbers.iter().rev() {
        let clear = cells & !plane;
        least = 2 * least + u32::from(clear == 0);
        cells = if clear == 0 { cells } else { clear };
    }
    (least, cells)
}
