//! JSON. It is written as the forge does, an object a level, and read in any wrapper.

mod read;
mod records;
mod write;

pub(super) use read::{Puzzles, fault, read};
pub(super) use records::starts_object;
#[cfg(feature = "files")]
pub(crate) use write::write_over;
pub(super) use write::{is_line_by_line, write};
