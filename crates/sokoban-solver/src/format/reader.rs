//! Telling a file's format by its content.

use std::{fmt, vec};

use grid_core::text::TextError;

use super::{About, Format, Puzzle, foreign, slc, sok};

/// Reads the puzzles of a text one at a time, so that a huge collection need not be held whole.
///
/// ```
/// let text = "#####\n#@$.#\n#####\n\n#####\n#@$. \n#####\n";
/// let levels: Vec<_> = sokoban_solver::Reader::new(text)?.map(|puzzle| puzzle.level()).collect();
/// assert!(levels[0].is_ok());
/// assert_eq!(levels[1].as_ref().unwrap_err().line(), Some(6));
/// # Ok::<(), sokoban_solver::TextError>(())
/// ```
pub struct Reader<'a> {
    about: About,
    other_game: Option<&'static str>,
    puzzles: Puzzles<'a>,
}

enum Puzzles<'a> {
    Sok(sok::Puzzles<'a>),
    Slc(vec::IntoIter<Puzzle>),
}

impl<'a> Reader<'a> {
    /// Starts on a text whose lines end in LF or CRLF.
    ///
    /// # Errors
    /// If it has no board at all, or is XML that is not well formed.
    pub fn new(text: &'a str) -> Result<Self, TextError> {
        let (about, puzzles) = if slc::is_xml(text) {
            let collection = slc::read(text)?;
            (collection.about, Puzzles::Slc(collection.puzzles.into_iter()))
        } else {
            foreign::refuse_other_inputs(text)?;
            let (about, puzzles) = sok::read(text).ok_or_else(|| foreign::no_level(text))?;
            (about, Puzzles::Sok(puzzles))
        };
        let other_game = about.property("Game").and_then(foreign::other_game);
        Ok(Self { about, other_game, puzzles })
    }

    /// What the file says about itself.
    pub fn about(&self) -> &About {
        &self.about
    }

    /// [`Format::Slc`] for XML, and [`Format::Sok`] for every dialect of plain text.
    pub fn format(&self) -> Format {
        match self.puzzles {
            Puzzles::Sok(_) => Format::Sok,
            Puzzles::Slc(_) => Format::Slc,
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = Puzzle;

    fn next(&mut self) -> Option<Puzzle> {
        let mut puzzle = match &mut self.puzzles {
            Puzzles::Sok(puzzles) => puzzles.next(),
            Puzzles::Slc(puzzles) => puzzles.next(),
        }?;
        let game = puzzle.about.property("Game");
        puzzle.board.other_game = game.map_or(self.other_game, foreign::other_game);
        Some(puzzle)
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("about", &self.about).finish_non_exhaustive()
    }
}
