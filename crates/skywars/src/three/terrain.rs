//! The blocks of a map, packed into tiles.

use grid_core::{Position, Size};

use super::tile::{self, SIDE, Tile};

/// Which cells of a map hold a block. A player's own cell counts as one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrain {
    size: Size,
    tiles: Vec<Tile>,
}

impl Terrain {
    /// A terrain with no rows yet.
    pub fn new(width: usize) -> Self {
        Self { size: Size::new(width, 0), tiles: Vec::new() }
    }

    /// Adds a row, which must be as long as the terrain is wide. Every byte but `.` is a block.
    /// Those that are not `#` either go to `other`, with their cell.
    #[inline]
    pub fn push_row(&mut self, text: &[u8], mut other: impl FnMut(Position, u8)) {
        assert_eq!(text.len(), self.size.width, "the length of a row");
        let (row, stride) = (self.size.height, self.stride());
        self.size.height += 1;
        if row % SIDE == 0 {
            self.tiles.resize(self.tiles.len() + stride, 0);
        }
        let tiles = &mut self.tiles[row / SIDE * stride..];
        let mut byte_by_byte = |start: usize, bytes: &[u8]| {
            let mut blocks = 0;
            for (offset, &byte) in bytes.iter().enumerate() {
                blocks |= Tile::from(byte != b'.') << offset;
                if !is_plain(byte) {
                    other(Position::new(row, start + offset), byte);
                }
            }
            blocks
        };
        let shift = row % SIDE * SIDE;
        let words = text.chunks_exact(SIDE);
        let rest = words.remainder();
        for (index, (word, tile)) in words.zip(tiles.iter_mut()).enumerate() {
            let blocks = plain_blocks(word).unwrap_or_else(|| byte_by_byte(index * SIDE, word));
            *tile |= blocks << shift;
        }
        tiles[stride - 1] |= byte_by_byte(text.len() - rest.len(), rest) << shift;
    }

    /// The width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether there is only one row, or only one column.
    pub fn is_line(&self) -> bool {
        self.size.width == 1 || self.size.height == 1
    }

    /// Whether `cell`, which must be on the map, holds a block.
    #[inline]
    pub fn is_block(&self, cell: Position) -> bool {
        self.tiles[self.tile_of(cell)] & tile::single(cell) != 0
    }

    /// Puts a block on `cell`, or takes it away.
    #[inline]
    pub fn set_block(&mut self, cell: Position, block: bool) {
        let (index, bit) = (self.tile_of(cell), tile::single(cell));
        self.tiles[index] = if block { self.tiles[index] | bit } else { self.tiles[index] & !bit };
    }

    /// The blocks of each tile, in reading order.
    #[inline]
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The tiles in a band of eight rows. The last one always overhangs the map, so a search that
    /// steps from tile to tile never wraps from one edge to the other.
    #[inline]
    pub fn stride(&self) -> usize {
        self.size.width / SIDE + 1
    }

    /// The index of the tile that has `cell`.
    #[inline]
    pub fn tile_of(&self, cell: Position) -> usize {
        cell.row / SIDE * self.stride() + cell.column / SIDE
    }

    /// The first of `cells`, which belong to the tile at `index`.
    pub fn first_cell(&self, index: usize, cells: Tile) -> Position {
        let bit = cells.trailing_zeros() as usize;
        let (band, across) = (index / self.stride(), index % self.stride());
        Position::new(band * SIDE + bit / SIDE, across * SIDE + bit % SIDE)
    }

    /// For each tile, its cells that are on the map.
    pub fn outline(&self) -> Vec<Tile> {
        let Size { width, height } = self.size;
        let mut outline = Vec::with_capacity(self.tiles.len());
        for top in (0..height).step_by(SIDE) {
            let lefts = (0..self.stride()).map(|across| across * SIDE);
            outline.extend(lefts.map(|left| tile::rectangle(width - left, height - top)));
        }
        outline
    }
}

#[inline]
fn is_plain(byte: u8) -> bool {
    // Not a comparison with each, which would be a branch that random maps cannot predict.
    byte == b'.' - (byte & 1) * (b'.' - b'#')
}

/// A bit for each `#` among eight bytes, if the others are all `.`.
#[inline]
fn plain_blocks(bytes: &[u8]) -> Option<Tile> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    /// Multiplying by this gathers the lowest bit of every byte in the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let word = u64::from_le_bytes(bytes.try_into().ok()?);
    // `#` is odd and `.` is even.
    let odd = word & EACH_BYTE;
    let expected = u64::from(b'.') * EACH_BYTE - odd * u64::from(b'.' - b'#');
    (word == expected).then_some(odd.wrapping_mul(GATHER) >> 56)
}
