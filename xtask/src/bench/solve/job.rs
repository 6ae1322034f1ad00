//! What a contestant is asked for.

use crate::bench::board::Board;
use crate::bench::contestant::Contestant;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Objective {
    None,
    Pushes,
    Moves,
    PushesMoves,
    MovesPushes,
}

/// One contestant's turn on one board.
pub struct Job<'a> {
    pub set: &'a str,
    pub level: usize,
    pub orientation: u8,
    pub board: &'a Board,
    pub contestant: &'a Contestant,
}
