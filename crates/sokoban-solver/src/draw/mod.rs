//! Pictures of levels, contact sheets, animations of solutions, and a web page that plays them.
//!
//! ```
//! use sokoban_solver::draw::{Drawing, Format};
//! use sokoban_solver::{Direction, Grid, Level, Size, Solution, Tile};
//!
//! let tiles = "######@$.######".chars().filter_map(Tile::from_symbol).collect();
//! let level = Level::new(Grid::from_cells(Size::new(5, 3), tiles))?;
//! let solution = Solution::replay(&level, [Direction::Right])?;
//!
//! let mut gif = Vec::new();
//! Drawing::new(level).with_solution(solution).write(Format::Gif, &mut gif)?;
//! assert!(gif.starts_with(b"GIF89a"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod drawing;
mod gif;
mod marks;
mod page;
mod sheet;
mod sprites;
mod tileset;

use std::io::{self, Write};
use std::path::Path;

use grid_core::draw::Sheet;

pub use drawing::Drawing;
pub use page::write_page;
pub use sheet::contact_sheet;
pub use tileset::Tileset;

/// A kind of file that a [`Drawing`] can be written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The start, as vectors.
    Svg,
    /// The start, as pixels.
    Png,
    /// The solution, animated.
    Gif,
    /// One page with a player for the solution. It needs no network.
    Html,
}

impl Format {
    /// The format that a file's extension names, in any letter case.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "svg" => Some(Self::Svg),
            "png" => Some(Self::Png),
            "gif" => Some(Self::Gif),
            "html" | "htm" => Some(Self::Html),
            _ => None,
        }
    }
}

impl Drawing {
    /// Writes the file. Without a solution, a GIF is a still picture.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(&self, format: Format, out: impl Write) -> io::Result<()> {
        let has_legend = self.shaded || self.marks.is_some();
        match format {
            Format::Svg if has_legend => self.with_legend().write_svg(out),
            Format::Png if has_legend => self.with_legend().write_png(out),
            Format::Svg => self.picture().write_svg(out),
            Format::Png => self.picture().write_png(out),
            Format::Gif => gif::write(self, out),
            Format::Html => write_page(&self.title, std::slice::from_ref(self), out),
        }
    }

    fn with_legend(&self) -> Sheet {
        sheet::with_captions(std::slice::from_ref(self), |_| "").with_title(&self.title)
    }
}
