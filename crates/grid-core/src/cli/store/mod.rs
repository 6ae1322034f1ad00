//! What is stored only grows. Every file that a command writes goes through here.
//!
//! 1. Merging loses nothing. A [`Document`] takes in what its file holds before it is saved.
//! 2. Replacing is judged by content, never by wording. Without `--force`, a [`Destination`]
//!    replaces an unedited output of the same command. It compares any other file with the new
//!    content, and refuses if something would be lost.
//! 3. A run that fails to read an input [replaces nothing](Destination::check_inputs).
//! 4. A stored claim keeps its conditions. Each puzzle's own `store` sees to that.

mod autosave;
mod destination;
mod journal;
mod mark;

pub use autosave::{Autosave, Document, Pace};
pub use destination::Destination;
pub use journal::Journal;
