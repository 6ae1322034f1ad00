//! Level files: XSB, SOK, SLC, JSON and LURD, in the dialects that `docs/formats.md` lists.
//!
//! Boards and moves are kept as they were written and checked only when asked for, so that a bad
//! one costs nothing else in its file and can be written out again.

mod about;
mod arrange;
mod board;
mod boxoban;
mod foreign;
mod json;
mod kind;
mod pasted;
mod puzzle;
mod reader;
mod run_length;
mod saved_game;
mod slc;
mod sok;
mod writer;

use std::io::{self, Write};
use std::path::Path;
use std::str::FromStr;

use grid_core::text::{self, TextError};

pub use about::About;
pub(crate) use about::{add_line, is_plain_title, note_units};
pub use arrange::SortKey;
#[cfg(feature = "files")]
pub(crate) use json::write_over as write_json_over;
pub use kind::Format;
pub use puzzle::Puzzle;
pub use reader::Reader;
pub(crate) use saved_game::ReverseStep;
pub use saved_game::SavedGame;
pub use writer::Writer;

use crate::Level;

/// The content of a level file.
///
/// ```
/// use sokoban_solver::{Collection, Format};
///
/// let collection: Collection = "; Corridor\n6#|#@$-.#|6#\n\nSolution\n2R".parse()?;
/// let puzzle = &collection.puzzles[0];
/// assert_eq!(puzzle.about.title.as_deref(), Some("Corridor"));
/// assert_eq!(puzzle.level()?.to_string(), "######\n#@$ .#\n######\n");
///
/// let mut xml = Vec::new();
/// collection.write(Format::Slc, &mut xml)?;
/// assert_eq!(collection.losses(Format::Slc), ["SLC cannot hold solutions: 1 left out"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Collection {
    /// What the file says about itself.
    pub about: About,
    /// Its levels, valid or not, in order.
    pub puzzles: Vec<Puzzle>,
}

impl Collection {
    /// Reads a file of any format and encoding.
    ///
    /// # Errors
    /// If it cannot be read, or as [`Reader::new`].
    pub fn read(path: impl AsRef<Path>) -> Result<Self, TextError> {
        let text = text::read_file(&path)?;
        let reader = Reader::new(&text);
        reader.map(Self::from).map_err(|error| error.in_file(path.as_ref().to_string_lossy()))
    }

    /// Reads the content of a file of any format and encoding.
    ///
    /// # Errors
    /// If it is not text, or as [`Reader::new`].
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self, TextError> {
        Reader::new(&text::decode(bytes.into())?).map(Self::from)
    }

    /// Writes it as UTF-8. An invalid board is written as it was read.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(&self, format: Format, out: impl Write) -> io::Result<()> {
        Writer::new(format, self.about.clone()).write(&self.puzzles, out).map(drop)
    }

    /// What [`write`](Self::write) would leave out, as a sentence for each kind of thing.
    pub fn losses(&self, format: Format) -> Vec<String> {
        Writer::new(format, self.about.clone()).write(&self.puzzles, io::sink()).unwrap_or_default()
    }
}

impl From<Reader<'_>> for Collection {
    fn from(reader: Reader<'_>) -> Self {
        Self { about: reader.about().clone(), puzzles: reader.collect() }
    }
}

impl FromStr for Collection {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        Self::from_bytes(text)
    }
}

/// Reads the first level of a text in any format.
impl FromStr for Level {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        let text = text::decode(text.into())?;
        Reader::new(&text)?.next().ok_or_else(|| foreign::no_level(&text))?.level()
    }
}
