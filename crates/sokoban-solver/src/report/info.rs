//! What a level is, without a search.

use std::fmt;

use grid_core::Grid;
use grid_core::text::{TextError, printable};
use serde::Serialize;

use super::counted;
use crate::format::{About, Puzzle};
use crate::level::{Level, Tile};

/// A line of `info --format json`. It displays as a row of `info`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LevelInfo {
    /// Its place in its file, from 1.
    pub level: usize,
    /// Its title.
    pub title: Option<String>,
    /// Its own credit, or else its file's.
    pub author: Option<String>,
    /// The board's columns.
    pub width: Option<usize>,
    /// The board's rows.
    pub height: Option<usize>,
    /// The board's boxes.
    pub boxes: Option<usize>,
    /// All blocks of moves, with the saved games among them.
    pub solutions: usize,
    #[serde(skip)]
    snapshots: usize,
    /// Why it is not a valid level.
    pub error: Option<String>,
    /// The file that it is in.
    pub file: String,
    /// The same for every copy of the level.
    pub id: Option<String>,
}

impl LevelInfo {
    /// Of a `puzzle` that gave `level`, in a collection that says `about` of itself. The id, which
    /// takes time, and the puzzle's place are left to the caller.
    pub fn new(puzzle: &Puzzle, level: &Result<Level, TextError>, about: &About) -> Self {
        let measure = |tiles: &Grid<Tile>| {
            (tiles.size(), tiles.cells().iter().filter(|tile| tile.has_box()).count())
        };
        let measures = match level {
            Ok(level) => Some(measure(level.tiles())),
            Err(_) => puzzle.tiles().ok().as_ref().map(measure),
        };
        Self {
            level: 1,
            title: puzzle.about.title.clone(),
            author: puzzle.about.credit().or_else(|| about.credit()).map(str::to_owned),
            width: measures.map(|(size, _)| size.width),
            height: measures.map(|(size, _)| size.height),
            boxes: measures.map(|(_, boxes)| boxes),
            solutions: puzzle.saved_games.len(),
            snapshots: puzzle.saved_games.iter().filter(|game| game.is_snapshot()).count(),
            error: level.as_ref().err().map(TextError::summary),
            file: String::new(),
            id: None,
        }
    }
}

impl fmt::Display for LevelInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:>4}", self.level)?;
        if let (Some(width), Some(height), Some(boxes)) = (self.width, self.height, self.boxes) {
            let noun = if boxes == 1 { "box" } else { "boxes" };
            write!(f, "  {width:>3}x{height:<3} {boxes:>3} {noun}")?;
        }
        // The longer noun's width, so that titles line up.
        let mut gap = if self.boxes == Some(1) { "    " } else { "  " };
        let stored = |count: usize, one, many| {
            (count > 0).then(|| format!("[{}]", counted(count, one, many)))
        };
        let parts = [
            self.author.as_ref().map(|author| format!("by {author}")),
            stored(self.solutions - self.snapshots, "solution", "solutions"),
            stored(self.snapshots, "saved game", "saved games"),
            self.error.as_ref().map(|error| format!("invalid: {error}")),
        ];
        for part in self.title.iter().chain(parts.iter().flatten()) {
            write!(f, "{}{}", std::mem::replace(&mut gap, "  "), printable(part))?;
        }
        Ok(())
    }
}
