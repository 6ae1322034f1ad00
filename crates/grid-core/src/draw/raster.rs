//! Sprites as pixels, in one palette.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Color, Sprite};

/// Each pixel averages this many samples a side, which smooths the edges.
const SAMPLES: usize = 4;
/// A GIF has 256 colours, and needs one for transparency.
const MOST_COLORS: usize = 255;

/// Every sprite at one size, as indices into a palette.
pub(super) struct Atlas {
    /// Pixels along a cell.
    pub side: usize,
    /// Red, green and blue of each colour.
    pub palette: Vec<[u8; 3]>,
    pixels: Vec<u8>,
}

impl Atlas {
    pub fn new(sprites: &[Sprite], side: usize) -> Self {
        Self::reserving(&[], sprites, side)
    }

    /// With a palette that starts with the `reserved` colours.
    pub fn reserving(reserved: &[Color], sprites: &[Sprite], side: usize) -> Self {
        let colors = render(sprites, side);
        let mut uses = BTreeMap::new();
        colors.iter().for_each(|&color| *uses.entry(color).or_insert(0) += 1);

        // The colours that miss the palette are rare blends along edges.
        let mut common: Vec<Color> = uses.keys().copied().collect();
        common.sort_by_key(|color| Reverse(uses[color]));
        let palette = reserved.iter().chain(&common).take(MOST_COLORS).map(|color| color.0);
        Self::in_palette(palette.collect(), &colors, side)
    }

    /// The sprites at another size, in the same palette.
    pub fn resized(&self, sprites: &[Sprite], side: usize) -> Self {
        Self::in_palette(self.palette.clone(), &render(sprites, side), side)
    }

    fn in_palette(palette: Vec<[u8; 3]>, colors: &[Color], side: usize) -> Self {
        let mut known = BTreeMap::new();
        let index = |&color| *known.entry(color).or_insert_with(|| nearest(&palette, color));
        Self { side, pixels: colors.iter().map(index).collect(), palette }
    }

    /// The pixels of row `y` of a sprite.
    pub fn row(&self, sprite: u8, y: usize) -> &[u8] {
        &self.pixels[(usize::from(sprite) * self.side + y) * self.side..][..self.side]
    }
}

impl Sprite {
    /// Red, green and blue of each of `side` by `side` pixels, in reading order.
    pub fn pixels(&self, side: usize) -> Vec<[u8; 3]> {
        (0..side * side).map(|at| pixel(self, side, at).0).collect()
    }
}

fn render(sprites: &[Sprite], side: usize) -> Vec<Color> {
    let pixels = |sprite| (0..side * side).map(move |at| pixel(sprite, side, at));
    sprites.iter().flat_map(pixels).collect()
}

/// The colour of the pixel that is number `at` in reading order.
fn pixel(sprite: &Sprite, side: usize, at: usize) -> Color {
    let unit = |pixel: usize, sample: usize| {
        ((pixel * SAMPLES + sample) as f32 + 0.5) * Sprite::SIDE / (side * SAMPLES) as f32
    };
    let mut sums = [0; 3];
    for sample in 0..SAMPLES * SAMPLES {
        let point = (unit(at % side, sample % SAMPLES), unit(at / side, sample / SAMPLES));
        let color = sprite.color_at(point);
        sums.iter_mut().zip(color.0).for_each(|(sum, channel)| *sum += usize::from(channel));
    }
    Color(sums.map(|sum| (sum / (SAMPLES * SAMPLES)) as u8))
}

fn nearest(palette: &[[u8; 3]], color: Color) -> u8 {
    let distance = |entry: &[u8; 3]| -> u32 {
        entry.iter().zip(color.0).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    (0..palette.len()).min_by_key(|&index| distance(&palette[index])).unwrap_or_default() as u8
}
