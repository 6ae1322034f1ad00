//! What can be worked out about a level before searching it.

mod board;

pub(crate) use board::{Board, Push, Square};
