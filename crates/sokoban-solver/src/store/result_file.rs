//! What the formats that hold results have in common.

use grid_core::cli::Document;
use grid_core::text::TextError;

use super::{Entry, Results};
use crate::format::SavedGame;
use crate::level::Level;
use crate::report::Report;

/// The whole output of a run, kept so that each save can replace the file.
pub(crate) trait ResultFile: Document + Send {
    /// Gives each selected level, with what the file held for it before the run.
    fn recall(&self, each: &mut dyn FnMut(Recalled<'_>));

    /// Takes in a result for the level in `slot`.
    fn add(&mut self, slot: usize, level: Option<&Level>, report: &Report);

    /// Names each level whose stored claim has been refuted since the last call, and gives the claim.
    fn take_withdrawn(&mut self) -> Vec<(String, String)>;
}

pub(crate) struct Recalled<'a> {
    pub entry: Entry<'a>,
    pub level: Result<Level, TextError>,
    pub results: Results,
    /// Games to try that the entry may lack.
    pub games: Vec<SavedGame>,
}

impl<'a> Recalled<'a> {
    pub fn nothing(entry: Entry<'a>) -> Self {
        Self { level: entry.level(), entry, results: Results::default(), games: Vec::new() }
    }
}
