//! Plain-text level files. XSB and its dialects are read as SOK with a few more title rules.
//!
//! `line` tells what one line could be, `blocks` groups lines into boards and moves, `heading`
//! decides whose the text between them is, and `read` puts the puzzles together.

mod blocks;
mod heading;
mod line;
mod read;
mod write;

pub(super) use line::{is_inline_solution, unquoted};
pub(super) use read::{Puzzles, read};
pub(super) use write::write;
