//! A sheet as pixels, a strip at a time.

use super::font::{INK, LETTER_WIDTH, glyph};
use super::raster::Atlas;
use super::sheet::{Arrangement, KEY_SIDE, Part, Strip};
use super::{Color, Sprite};
use crate::Grid;

/// The palette starts with this many greys, from paper to ink, which smooth the edges of letters.
const TONES: usize = 8;

pub(super) struct Painter {
    /// Its palette is that of all the pixels.
    pub cells: Atlas,
    keys: Atlas,
    width: usize,
}

impl Painter {
    pub fn new(sprites: &[Sprite], arrangement: &Arrangement<'_>) -> Self {
        let tones: [_; TONES] =
            std::array::from_fn(|tone| Color::WHITE.mix(INK, tone as f32 / (TONES - 1) as f32));
        let cells = Atlas::reserving(&tones, sprites, arrangement.side);
        let keys = cells.resized(sprites, KEY_SIDE);
        Self { cells, keys, width: arrangement.width }
    }

    /// The strip's palette indices, in reading order.
    pub fn paint(&self, strip: &Strip<'_>) -> Vec<u8> {
        let mut pixels = vec![0; self.width * strip.height];
        for (left, top, part) in &strip.parts {
            let lines = pixels.chunks_mut(self.width).skip(*top).map(|line| &mut line[*left..]);
            match part {
                Part::Grid(cells) => paint_grid(cells, &self.cells, lines),
                Part::Key(cells) => paint_grid(cells, &self.keys, lines),
                Part::Text(text) => paint_text(text, lines),
            }
        }
        pixels
    }
}

fn paint_grid<'a>(cells: &Grid<u8>, atlas: &Atlas, lines: impl Iterator<Item = &'a mut [u8]>) {
    let rows = cells.rows().flat_map(|row| (0..atlas.side).map(move |y| (row, y)));
    for ((row, y), line) in rows.zip(lines) {
        for (&sprite, pixels) in row.iter().zip(line.chunks_mut(atlas.side)) {
            pixels.copy_from_slice(atlas.row(sprite, y));
        }
    }
}

fn paint_text<'a>(text: &str, lines: impl Iterator<Item = &'a mut [u8]>) {
    let glyphs: Vec<_> = text.chars().map(glyph).collect();
    for (y, line) in lines.enumerate() {
        for (glyph, pixels) in glyphs.iter().zip(line.chunks_mut(LETTER_WIDTH)) {
            for (pixel, &ink) in pixels.iter_mut().zip(glyph.rows().nth(y).unwrap_or_default()) {
                *pixel = (usize::from(ink) * TONES / 256) as u8;
            }
        }
    }
}
