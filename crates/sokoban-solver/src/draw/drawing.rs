//! A level, and what a picture is to show of it.

use grid_core::draw::Picture;
use grid_core::{Grid, Position};

use super::{marks, sprites};
use crate::{Analysis, Cause, Level, Solution, Tile};

/// A level, with what is to be shown of it.
#[derive(Clone, Debug)]
pub struct Drawing {
    pub(super) level: Level,
    pub(super) title: String,
    pub(super) result: String,
    pub(super) solution: Option<Solution>,
    pub(super) shaded: bool,
    pub(super) marks: Option<marks::Marks>,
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

    /// The board alone, with no shades.
    pub(super) fn picture(&self) -> Picture {
        let cells = self.cells(0);
        Picture::new(cells.size(), sprites::all(false), |cell| cells[cell]).with_title(&self.title)
    }

    /// The sprite of each cell at the start. The darkest shade is for `most` visits.
    pub(super) fn cells(&self, most: u32) -> Grid<u8> {
        let grounds = self.grounds(most);
        Grid::from_fn(self.level.size(), |cell| grounds[cell].under(self.level.tiles()[cell]))
    }

    pub(super) fn grounds(&self, most: u32) -> Grid<sprites::Ground> {
        let (inside, visits) = (self.level.inside(), self.visits());
        Grid::from_fn(self.level.size(), |cell| match self.level.tiles()[cell] {
            Tile::Floor if !inside[cell] => sprites::Ground::Outside,
            _ => sprites::Ground::walked(visits[cell], most),
        })
    }

    /// How often each cell is walked, if that is to be shown.
    pub(super) fn visits(&self) -> Grid<u32> {
        let mut visits = Grid::filled(self.level.size(), 0);
        if self.shaded {
            self.walk().for_each(|cell| visits[cell] += 1);
        }
        visits
    }

    pub(super) fn most_visits(&self) -> u32 {
        self.visits().cells().iter().copied().max().unwrap_or(0)
    }

    pub(super) fn steps(&self) -> &[crate::Step] {
        self.solution.as_ref().map_or(&[], Solution::steps)
    }

    /// Where the player stands after each step.
    pub(super) fn walk(&self) -> impl Iterator<Item = Position> {
        self.steps().iter().scan(self.level.player(), |player, step| {
            *player = self.level.size().step(*player, step.direction)?;
            Some(*player)
        })
    }
}
