//! Pictures of levels, animations of solutions, and a web page that plays them.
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

mod gif;
mod page;
mod sprites;

use std::io::{self, Write};
use std::path::Path;

use grid_core::draw::Picture;
use grid_core::{Grid, Position};

pub use page::write_page;

use crate::{Level, Solution, Tile};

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

/// A level, with what is to be shown of it.
#[derive(Clone, Debug)]
pub struct Drawing {
    level: Level,
    title: String,
    result: String,
    solution: Option<Solution>,
    shaded: bool,
}

impl Drawing {
    /// The level alone.
    pub fn new(level: Level) -> Self {
        Self { level, title: String::new(), result: String::new(), solution: None, shaded: false }
    }

    /// Names it, in an SVG file and on a page. Any text is safe.
    #[must_use]
    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Adds a remark such as `optimal`, which a page shows after the solution's length.
    #[must_use]
    pub fn with_result(self, result: impl Into<String>) -> Self {
        Self { result: result.into(), ..self }
    }

    /// Adds the solution to animate.
    ///
    /// # Panics
    /// If it does not solve the level.
    #[must_use]
    pub fn with_solution(self, solution: Solution) -> Self {
        let directions = solution.steps().iter().map(|step| step.direction);
        let solution = Solution::replay(&self.level, directions).expect("it solves this level");
        Self { solution: Some(solution), ..self }
    }

    /// Shades each cell by how often the solution walks it: the more often, the darker.
    #[must_use]
    pub fn shaded(self) -> Self {
        Self { shaded: true, ..self }
    }

    /// Writes the file. Without a solution, a GIF is a still picture.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(&self, format: Format, out: impl Write) -> io::Result<()> {
        match format {
            Format::Svg => self.picture(&self.grounds()).write_svg(out),
            Format::Png => self.picture(&self.grounds()).write_png(out),
            Format::Gif => gif::write(self, out),
            Format::Html => write_page(&self.title, std::slice::from_ref(self), out),
        }
    }

    fn picture(&self, grounds: &Grid<sprites::Ground>) -> Picture {
        let sprite_at = |cell| grounds[cell].under(self.level.tiles()[cell]);
        let sprites = sprites::all(self.shaded);
        Picture::new(self.level.size(), sprites, sprite_at).with_title(&self.title)
    }

    fn grounds(&self) -> Grid<sprites::Ground> {
        let (size, inside) = (self.level.size(), self.level.inside());
        let mut visits = Grid::filled(size, 0);
        if self.shaded {
            self.walk().for_each(|cell| visits[cell] += 1);
        }
        let most = visits.cells().iter().copied().max().unwrap_or(0);
        Grid::from_fn(size, |cell| match self.level.tiles()[cell] {
            Tile::Floor if !inside[cell] => sprites::Ground::Outside,
            _ => sprites::Ground::walked(visits[cell], most),
        })
    }

    fn steps(&self) -> &[crate::Step] {
        self.solution.as_ref().map_or(&[], Solution::steps)
    }

    /// Where the player stands after each step.
    fn walk(&self) -> impl Iterator<Item = Position> {
        self.steps().iter().scan(self.level.player(), |player, step| {
            *player = self.level.size().step(*player, step.direction)?;
            Some(*player)
        })
    }
}
