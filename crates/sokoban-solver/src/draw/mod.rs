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

mod gif;
mod marks;
mod page;
mod sheet;
mod sprites;
mod tileset;

use std::io::{self, Write};
use std::path::Path;

use grid_core::draw::{Picture, Sheet};
use grid_core::{Grid, Position};

pub use page::write_page;
pub use sheet::contact_sheet;
pub use tileset::Tileset;

use crate::{Analysis, Cause, Level, Solution, Tile};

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
    marks: Option<marks::Marks>,
}

impl Drawing {
    /// The level alone.
    pub fn new(level: Level) -> Self {
        Self {
            level,
            title: String::new(),
            result: String::new(),
            solution: None,
            shaded: false,
            marks: None,
        }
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

    /// Shades each cell by how often the solution walks it: the more often, the darker. A legend
    /// gives the counts.
    #[must_use]
    pub fn shaded(self) -> Self {
        Self { shaded: true, ..self }
    }

    /// Marks the dead squares, the unused floor, the idle boxes and the cause that `analysis` has
    /// found in this level. SVG and PNG show the marks, with a legend.
    ///
    /// # Panics
    /// If it names a cell off the board.
    #[must_use]
    pub fn with_analysis(self, analysis: &Analysis) -> Self {
        Self { marks: Some(marks::of_analysis(self.level.size(), analysis)), ..self }
    }

    /// Like [`with_analysis`](Self::with_analysis), for a cause alone.
    ///
    /// # Panics
    /// If it names a cell off the board.
    #[must_use]
    pub fn with_cause(mut self, cause: &Cause) -> Self {
        let blank = || Grid::filled(self.level.size(), None);
        marks::add_cause(self.marks.get_or_insert_with(blank), cause);
        self
    }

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

    /// The board alone, with no shades.
    fn picture(&self) -> Picture {
        let cells = self.cells(0);
        Picture::new(cells.size(), sprites::all(false), |cell| cells[cell]).with_title(&self.title)
    }

    fn with_legend(&self) -> Sheet {
        sheet::with_captions(std::slice::from_ref(self), |_| "").with_title(&self.title)
    }

    /// The sprite of each cell at the start. The darkest shade is for `most` visits.
    fn cells(&self, most: u32) -> Grid<u8> {
        let grounds = self.grounds(most);
        Grid::from_fn(self.level.size(), |cell| grounds[cell].under(self.level.tiles()[cell]))
    }

    fn grounds(&self, most: u32) -> Grid<sprites::Ground> {
        let (inside, visits) = (self.level.inside(), self.visits());
        Grid::from_fn(self.level.size(), |cell| match self.level.tiles()[cell] {
            Tile::Floor if !inside[cell] => sprites::Ground::Outside,
            _ => sprites::Ground::walked(visits[cell], most),
        })
    }

    /// How often each cell is walked, if that is to be shown.
    fn visits(&self) -> Grid<u32> {
        let mut visits = Grid::filled(self.level.size(), 0);
        if self.shaded {
            self.walk().for_each(|cell| visits[cell] += 1);
        }
        visits
    }

    fn most_visits(&self) -> u32 {
        self.visits().cells().iter().copied().max().unwrap_or(0)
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
