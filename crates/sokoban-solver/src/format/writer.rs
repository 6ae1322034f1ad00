//! Writing a collection a puzzle at a time.

use std::borrow::Borrow;
use std::io::{self, Write};

use super::{About, Format, Puzzle, boxoban, json, slc, sok};

/// Writes puzzles one at a time, so that a huge collection need not be held whole. The text is
/// UTF-8, and an invalid board is written as it was read.
///
/// ```
/// use sokoban_solver::{Format, Reader, Writer};
///
/// let reader = Reader::new("6#|#@$-.#|6#\nSolution: RR")?;
/// let writer = Writer::new(Format::Slc, reader.about().clone());
/// let losses = writer.write(reader, std::io::sink())?;
/// assert_eq!(losses, ["SLC cannot hold solutions: 1 left out"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Writer {
    format: Format,
    about: About,
    is_verbatim: bool,
}

impl Writer {
    /// For a file that says `about` of itself.
    pub fn new(format: Format, about: About) -> Self {
        Self { format, about, is_verbatim: false }
    }

    /// Leaves alone the notes and the titles of moves that other programs would misread. This is
    /// for writing over the file that they came from.
    #[must_use]
    pub fn verbatim(self) -> Self {
        Self { is_verbatim: true, ..self }
    }

    /// Writes the file, and returns a sentence for each kind of thing that it left out.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(
        &self,
        puzzles: impl IntoIterator<Item: Borrow<Puzzle>>,
        mut out: impl Write,
    ) -> io::Result<Vec<String>> {
        let (about, out) = (&self.about, &mut out as &mut dyn Write);
        let mut puzzles = (1..).zip(puzzles);
        match self.format {
            Format::Slc => {
                let mut writer = slc::Writer::start(about, out)?;
                puzzles.try_for_each(|(number, puzzle)| writer.puzzle(puzzle.borrow(), number))?;
                writer.finish()
            }
            Format::Boxoban => boxoban::write(about, puzzles, out),
            Format::Json => {
                for (_, puzzle) in puzzles {
                    let mut puzzle = puzzle.borrow().clone();
                    puzzle.inherit(about);
                    json::write(&puzzle, out)?;
                }
                let loss = "JSON cannot hold notes on the file: all but the credit is left out";
                Ok(Vec::from_iter(about.has_other_notes().then(|| loss.into())))
            }
            format => {
                let mut writer = sok::Writer::start(about, format, self.is_verbatim, out)?;
                puzzles.try_for_each(|(number, puzzle)| writer.puzzle(puzzle.borrow(), number))?;
                Ok(Vec::new())
            }
        }
    }
}
