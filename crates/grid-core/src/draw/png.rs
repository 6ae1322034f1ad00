//! PNG, written a row at a time so that a huge grid takes little memory.

use std::io::{self, Write};

use super::painter::Painter;
use super::raster::Atlas;
use super::{Picture, Sheet};

const USUAL_CELL_PIXELS: usize = 48;
const LONGEST_SIDE_PIXELS: usize = 2048;

impl Picture {
    /// Writes a PNG file with 48 pixels a cell, or fewer if a side would pass 2,048.
    ///
    /// # Errors
    /// If `out` fails, or a side is too long for the format.
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let side = self.cell_pixels(USUAL_CELL_PIXELS, LONGEST_SIDE_PIXELS);
        let atlas = Atlas::new(&self.sprites, side);
        let size = self.cells.size();
        let mut line = Vec::new();
        write_indexed((size.width * side, size.height * side), &atlas, out, |stream| {
            for row in self.cells.rows() {
                for y in 0..side {
                    line.clear();
                    row.iter().for_each(|&sprite| line.extend_from_slice(atlas.row(sprite, y)));
                    stream.write_all(&line)?;
                }
            }
            Ok(())
        })
    }
}

impl Sheet {
    /// Writes a PNG file. A letter that is not Latin is drawn as `?`.
    ///
    /// # Errors
    /// If `out` fails, or a side is too long for the format.
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let arrangement = self.arrange();
        let painter = Painter::new(&self.sprites, &arrangement);
        write_indexed((arrangement.width, arrangement.height()), &painter.cells, out, |stream| {
            arrangement.strips.iter().try_for_each(|strip| stream.write_all(&painter.paint(strip)))
        })
    }
}

/// `fill` writes an index into the palette for each pixel, in reading order.
fn write_indexed(
    (width, height): (usize, usize),
    atlas: &Atlas,
    out: impl Write,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let pixels = |count: usize| u32::try_from(count).map_err(io::Error::other);
    let mut encoder = png::Encoder::new(out, pixels(width)?, pixels(height)?);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(atlas.palette.as_flattened());
    encoder.set_filter(png::Filter::NoFilter);

    let mut writer = encoder.write_header().map_err(io_error)?;
    let mut stream = writer.stream_writer().map_err(io_error)?;
    fill(&mut stream)?;
    stream.finish().map_err(io_error)?;
    writer.finish().map_err(io_error)
}

/// Keeps the kind of the error, by which callers know a closed pipe.
fn io_error(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}
