//! Boards as plain pixels, for agents that learn from pictures.

use super::sprites::{self, Ground};
use crate::Level;

/// Every tile's picture, at one size.
#[derive(Clone, Debug)]
pub struct Tileset {
    side: usize,
    sprites: Vec<Vec<[u8; 3]>>,
}

impl Tileset {
    /// With `side` pixels along a cell.
    pub fn new(side: usize) -> Self {
        Self { side, sprites: sprites::all(false).iter().map(|it| it.pixels(side)).collect() }
    }

    /// Appends red, green and blue of each pixel of `level`, in reading order.
    pub fn draw(&self, level: &Level, pixels: &mut Vec<u8>) {
        for (tiles, y) in level.tiles().rows().flat_map(|row| (0..self.side).map(move |y| (row, y)))
        {
            for &tile in tiles {
                let sprite = &self.sprites[usize::from(Ground::Floor { shade: 0 }.under(tile))];
                pixels.extend_from_slice(sprite[y * self.side..][..self.side].as_flattened());
            }
        }
    }
}
