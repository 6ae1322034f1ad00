//! Animated GIF. A frame holds only the pixels that differ from the frame before.

use std::io::{self, Write};
use std::time::Duration;

use super::painter::Painter;
use super::raster::Atlas;
use super::sheet::Part;
use super::{Picture, Sheet};
use crate::{Grid, Position};

const USUAL_CELL_PIXELS: usize = 32;
const LONGEST_SIDE_PIXELS: usize = 800;
/// Browsers slow down a frame that is shorter than this.
const FEWEST_CENTISECONDS: u128 = 2;

/// A looping GIF being written: [`show`](Self::show) the picture, [`set`](Self::set) some cells,
/// show it again, and at last [`finish`](Self::finish).
pub struct Animation<W: Write> {
    encoder: gif::Encoder<W>,
    atlas: Atlas,
    /// The left and top of the grid, in pixels.
    corner: (usize, usize),
    next: Grid<u8>,
    /// `None` before the first frame.
    shown: Grid<Option<u8>>,
    touched: Vec<Position>,
}

impl<W: Write> Animation<W> {
    /// Starts from `picture`, with 32 pixels a cell, or fewer if a side would pass 800.
    ///
    /// # Errors
    /// If `out` fails, or a side is too long for the format.
    pub fn new(picture: &Picture, out: W) -> io::Result<Self> {
        let side = picture.cell_pixels(USUAL_CELL_PIXELS, LONGEST_SIDE_PIXELS);
        let atlas = Atlas::new(&picture.sprites, side);
        let size = picture.cells.size();
        Self::start((size.width * side, size.height * side), atlas, &picture.cells, out)
    }

    /// Starts from `sheet`, whose first grid is the one that changes.
    ///
    /// # Errors
    /// If `out` fails, the sheet has no grid, or a side is too long for the format.
    pub fn on_sheet(sheet: &Sheet, out: W) -> io::Result<Self> {
        let arrangement = sheet.arrange_within(USUAL_CELL_PIXELS, LONGEST_SIDE_PIXELS);
        let first = arrangement.parts().find_map(|(left, top, part)| match part {
            Part::Grid(cells) => Some(((left, top), *cells)),
            _ => None,
        });
        let (corner, cells) = first.ok_or_else(|| io::Error::other("the sheet has no grid"))?;
        let painter = Painter::new(&sheet.sprites, &arrangement);
        let pixels = arrangement.strips.iter().flat_map(|strip| painter.paint(strip)).collect();
        let (width, height) = (arrangement.width, arrangement.height());
        let mut animation = Self::start((width, height), painter.cells, cells, out)?;
        animation.write_frame([0, 0, width, height], pixels, Duration::ZERO)?;
        Ok(Self { corner, shown: cells.map(|&sprite| Some(sprite)), ..animation })
    }

    fn start(pixels: (usize, usize), atlas: Atlas, cells: &Grid<u8>, out: W) -> io::Result<Self> {
        let size = cells.size();
        let too_large = |_| io::Error::other(format!("a {size} grid is too large for a GIF"));
        let width = u16::try_from(pixels.0).map_err(too_large)?;
        let height = u16::try_from(pixels.1).map_err(too_large)?;
        let palette = [atlas.palette.as_flattened(), &[0; 3]].concat();
        let mut encoder = gif::Encoder::new(out, width, height, &palette).map_err(io_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io_error)?;
        let (next, shown) = (cells.clone(), Grid::filled(size, None));
        Ok(Self {
            encoder,
            atlas,
            corner: (0, 0),
            next,
            shown,
            touched: size.positions().collect(),
        })
    }

    /// Changes a cell for the next frame. `sprite` is an index into the picture's sprites.
    pub fn set(&mut self, cell: Position, sprite: u8) {
        self.next[cell] = sprite;
        self.touched.push(cell);
    }

    /// Writes a frame that stays for `time`, in whole hundredths of a second and two at least.
    ///
    /// # Errors
    /// If the output fails.
    pub fn show(&mut self, time: Duration) -> io::Result<()> {
        let mut changed = std::mem::take(&mut self.touched);
        changed.retain(|&cell| self.shown[cell] != Some(self.next[cell]));
        let (left, columns) = span(changed.iter().map(|cell| cell.column));
        let (top, rows) = span(changed.iter().map(|cell| cell.row));

        let (side, transparent) = (self.atlas.side, self.atlas.palette.len() as u8);
        let mut pixels = vec![transparent; columns * rows * side * side];
        for &cell in &changed {
            for y in 0..side {
                let start = (((cell.row - top) * side + y) * columns + cell.column - left) * side;
                let old = self.shown[cell].map(|sprite| self.atlas.row(sprite, y));
                for (x, &new) in self.atlas.row(self.next[cell], y).iter().enumerate() {
                    if old.is_none_or(|old| old[x] != new) {
                        pixels[start + x] = new;
                    }
                }
            }
        }
        changed.iter().for_each(|&cell| self.shown[cell] = Some(self.next[cell]));

        let [left, top, width, height] = [left, top, columns, rows].map(|n| n * side);
        self.write_frame([self.corner.0 + left, self.corner.1 + top, width, height], pixels, time)
    }

    fn write_frame(&mut self, area: [usize; 4], pixels: Vec<u8>, time: Duration) -> io::Result<()> {
        let [left, top, width, height] = area.map(|n| n as u16);
        let frame = gif::Frame {
            left,
            top,
            width,
            height,
            delay: (time.as_millis() / 10).clamp(FEWEST_CENTISECONDS, u16::MAX.into()) as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(self.atlas.palette.len() as u8),
            buffer: pixels.into(),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(io_error)
    }

    /// Ends the file.
    ///
    /// # Errors
    /// If the output fails.
    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map(drop).map_err(io_error)
    }
}

/// The first of `values` and the length of the range that holds them all. A frame cannot be
/// empty, so with no values it is one cell long.
fn span(values: impl Iterator<Item = usize> + Clone) -> (usize, usize) {
    let first = values.clone().min().unwrap_or(0);
    (first, values.max().unwrap_or(0) - first + 1)
}

/// Keeps the kind of the error, by which callers know a closed pipe.
fn io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
