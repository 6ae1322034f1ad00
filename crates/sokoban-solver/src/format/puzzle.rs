//! A level as its file has it.

use grid_core::text::TextError;

use super::about::About;
use super::board::BoardText;
use super::saved_game::SavedGame;
use crate::Level;

/// One entry of a [`Collection`](super::Collection): a board, with its text and its stored solutions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Puzzle {
    /// Its title, author and notes.
    pub about: About,
    /// The line that names the board, usually with a number, where the title is another.
    pub label: Option<String>,
    /// Its stored solutions and unfinished games.
    pub saved_games: Vec<SavedGame>,
    pub(super) board: BoardText,
}

impl Puzzle {
    /// An entry with no text and no solutions.
    pub fn new(level: &Level) -> Self {
        Self::with_board(BoardText::from_lines(&level.to_string(), 1))
    }

    /// An entry with these rows, which are checked only when it is asked for its level.
    pub fn from_rows(rows: &[String]) -> Self {
        Self::with_board(BoardText::from_lines(&rows.join("\n"), 1))
    }

    /// The board's rows, as they were written if they are not all squares.
    pub fn rows(&self) -> Vec<String> {
        self.board.rows()
    }

    /// Whether it stands for a record that could not be read at all.
    pub(crate) fn is_unread_record(&self) -> bool {
        self.board.is_unread()
    }

    pub(super) fn with_board(board: BoardText) -> Self {
        Self { about: About::default(), label: None, saved_games: Vec::new(), board }
    }

    /// Checks the board.
    ///
    /// # Errors
    /// Its first fault, with the line and column in the file.
    pub fn level(&self) -> Result<Level, TextError> {
        self.board.level()
    }

    /// The board's squares, even if they are not a valid level.
    ///
    /// # Errors
    /// If it has a character that is not a square, or is too large.
    pub fn tiles(&self) -> Result<grid_core::Grid<crate::Tile>, TextError> {
        self.board.tiles()
    }
}
