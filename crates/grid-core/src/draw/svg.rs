//! SVG: the backgrounds as one path a sprite, then each sprite's shapes defined once and used.

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::font::{INK, LETTER_WIDTH, LINE_HEIGHT};
use super::sheet::{KEY_SIDE, Part};
use super::sprite::Shape;
use super::{Color, Picture, Sheet, Sprite};
use crate::Grid;
use crate::text::printable;

const USUAL_CELL_PIXELS: usize = 32;
const LONGEST_SIDE_PIXELS: usize = 1024;

impl Picture {
    /// Writes an SVG file.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_svg(&self, mut out: impl Write) -> io::Result<()> {
        let (columns, rows) = (self.cells.size().width, self.cells.size().height);
        let side = self.cell_pixels(USUAL_CELL_PIXELS, LONGEST_SIDE_PIXELS);
        let (width, height) = (columns * side, rows * side);
        open_svg((width, height), (columns, rows), &self.title, &mut out)?;
        for (index, sprite) in (0..=u8::MAX).zip(&self.sprites) {
            if self.cells.cells().contains(&index) {
                write_backgrounds(&self.cells, index, sprite.background, &mut out)?;
                if !sprite.shapes.is_empty() {
                    define_shapes(index, sprite, &mut out)?;
                    use_shapes(&self.cells, index, &mut out)?;
                }
            }
        }
        writeln!(out, "</svg>")
    }
}

impl Sheet {
    /// Writes an SVG file.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_svg(&self, mut out: impl Write) -> io::Result<()> {
        let arrangement = self.arrange();
        let (width, height) = (arrangement.width, arrangement.height());
        open_svg((width, height), (width, height), &self.title, &mut out)?;
        writeln!(out, r#"<path fill="{}" d="M0 0h{width}v{height}H0z"/>"#, Color::WHITE)?;
        let mut is_defined = vec![false; self.sprites.len()];
        for (left, top, part) in arrangement.parts() {
            let (cells, side) = match part {
                Part::Grid(cells) => (cells, arrangement.side),
                Part::Key(cells) => (cells, KEY_SIDE),
                Part::Text(text) => {
                    write_text(text, left, top, &mut out)?;
                    continue;
                }
            };
            writeln!(out, r#"<g transform="translate({left} {top}) scale({side})">"#)?;
            for index in cells.cells().iter().copied().collect::<BTreeSet<_>>() {
                let sprite = &self.sprites[usize::from(index)];
                write_backgrounds(cells, index, sprite.background, &mut out)?;
                if !std::mem::replace(&mut is_defined[usize::from(index)], true) {
                    define_shapes(index, sprite, &mut out)?;
                }
                if !sprite.shapes.is_empty() {
                    use_shapes(cells, index, &mut out)?;
                }
            }
            writeln!(out, "</g>")?;
        }
        writeln!(out, "</svg>")
    }
}

fn open_svg(
    (width, height): (usize, usize),
    (columns, rows): (usize, usize),
    title: &str,
    out: &mut impl Write,
) -> io::Result<()> {
    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" "#)?;
    writeln!(out, r#"width="{width}" height="{height}" viewBox="0 0 {columns} {rows}">"#)?;
    if title.is_empty() { Ok(()) } else { writeln!(out, "<title>{}</title>", escape(title)) }
}

fn write_text(text: &str, left: usize, top: usize, out: &mut impl Write) -> io::Result<()> {
    if text.is_empty() {
        return Ok(());
    }
    // A letter of a monospaced font is about 0.6 of its size wide.
    let (size, baseline) = (LETTER_WIDTH * 5 / 3, top + LINE_HEIGHT * 3 / 4);
    let font = format!(r#"font-family="monospace" font-size="{size}" fill="{INK}""#);
    writeln!(out, r#"<text x="{left}" y="{baseline}" {font}>{}</text>"#, escape(text))
}

fn write_backgrounds(
    cells: &Grid<u8>,
    index: u8,
    color: Color,
    out: &mut impl Write,
) -> io::Result<()> {
    // Smoothed edges would leave faint seams between cells.
    write!(out, r#"<path fill="{color}" shape-rendering="crispEdges" d=""#)?;
    for (y, row) in cells.rows().enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            if run[0] == index {
                write!(out, "M{x} {y}h{0}v1h-{0}z", run.len())?;
            }
            x += run.len();
        }
    }
    writeln!(out, r#""/>"#)
}

fn define_shapes(index: u8, sprite: &Sprite, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, r#"<defs><g id="s{index}">{}</g></defs>"#, sprite.shapes_as_svg())
}

fn use_shapes(cells: &Grid<u8>, index: u8, out: &mut impl Write) -> io::Result<()> {
    for (cell, _) in cells.iter().filter(|&(_, &here)| here == index) {
        write!(out, r##"<use href="#s{index}" x="{}" y="{}"/>"##, cell.column, cell.row)?;
    }
    writeln!(out)
}

impl Sprite {
    fn shapes_as_svg(&self) -> String {
        let elements = self.shapes.iter().map(|&(shape, color)| match shape {
            Shape::Rectangle { corner: (x, y), size: (width, height), radius } => {
                let frame = format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#);
                format!(r#"<rect {frame} rx="{radius}" fill="{color}"/>"#)
            }
            Shape::Line { from: (x1, y1), to: (x2, y2), width } => {
                let pen = format!(r#"stroke="{color}" stroke-width="{width}""#);
                format!(r#"<path d="M{x1} {y1}L{x2} {y2}" {pen} stroke-linecap="round"/>"#)
            }
        });
        let (scale, elements) = (Self::SIDE.recip(), elements.collect::<String>());
        format!(r#"<g transform="scale({scale})">{elements}</g>"#)
    }
}

/// Makes one line of text safe in an element or a quoted attribute of SVG or HTML.
#[doc(hidden)]
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in printable(text).chars() {
        match character {
            '&' | '<' | '>' | '"' | '\'' => escaped += &format!("&#{};", u32::from(character)),
            // XML forbids these two.
            '\u{FFFE}' | '\u{FFFF}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(character),
        }
    }
    escaped
}
