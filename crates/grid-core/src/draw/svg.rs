//! SVG: the backgrounds as one path a sprite, then each sprite's shapes defined once and used.

use std::io::{self, Write};

use super::sprite::Shape;
use super::{Color, Picture, Sprite};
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
        write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" "#)?;
        writeln!(out, r#"width="{width}" height="{height}" viewBox="0 0 {columns} {rows}">"#)?;
        if !self.title.is_empty() {
            writeln!(out, "<title>{}</title>", escape(&self.title))?;
        }
        for (index, sprite) in (0..=u8::MAX).zip(&self.sprites) {
            if self.cells.cells().contains(&index) {
                self.write_backgrounds(index, sprite.background, &mut out)?;
                self.write_shapes(index, sprite, &mut out)?;
            }
        }
        writeln!(out, "</svg>")
    }

    fn write_backgrounds(&self, index: u8, color: Color, out: &mut impl Write) -> io::Result<()> {
        // Smoothed edges would leave faint seams between cells.
        write!(out, r#"<path fill="{color}" shape-rendering="crispEdges" d=""#)?;
        for (y, row) in self.cells.rows().enumerate() {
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

    fn write_shapes(&self, index: u8, sprite: &Sprite, out: &mut impl Write) -> io::Result<()> {
        if sprite.shapes.is_empty() {
            return Ok(());
        }
        writeln!(out, r#"<defs><g id="s{index}">{}</g></defs>"#, sprite.shapes_as_svg())?;
        for (cell, _) in self.cells.iter().filter(|&(_, &here)| here == index) {
            write!(out, r##"<use href="#s{index}" x="{}" y="{}"/>"##, cell.column, cell.row)?;
        }
        writeln!(out)
    }
}

impl Sprite {
    /// SVG elements that draw the sprite on the square from (0, 0) to (1, 1), for a page that
    /// lays out its own cells.
    pub fn to_svg(&self) -> String {
        let (color, shapes) = (self.background, self.shapes_as_svg());
        format!(r#"<path fill="{color}" shape-rendering="crispEdges" d="M0 0h1v1H0z"/>{shapes}"#)
    }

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
