//! Keeps a player's games in a level file, beside all that it holds.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail};
use grid_core::cli::{Decoding, OutputFile};
use grid_core::text::Form;

use super::level_file::{why_no_solutions, write_over};
use crate::format::{Collection, Format, Puzzle, Reader, SavedGame};
use crate::level::Level;

/// The file that a player's games are saved in.
#[derive(Debug)]
pub struct GameFile<'a> {
    /// It need not exist.
    pub path: &'a Path,
    /// Its encoding.
    pub decoding: Decoding,
}

/// What a player has done on a level since it was last saved.
#[derive(Debug)]
pub struct Played<'a> {
    /// Added to the file if that lacks its board.
    pub puzzle: &'a Puzzle,
    /// The puzzle's level.
    pub level: &'a Level,
    /// The wins, and then any game in progress.
    pub games: Vec<SavedGame>,
    /// What was saved earlier of the same game in progress.
    pub replaces: Option<&'a SavedGame>,
}

impl GameFile<'_> {
    /// What it holds, which is nothing if it is missing.
    ///
    /// # Errors
    /// If it cannot be read, or cannot hold games.
    pub fn read(&self) -> Result<(Collection, Form)> {
        if !self.path.metadata().is_ok_and(|file| file.len() > 0) {
            return Ok(Default::default());
        }
        let input = self.decoding.read(Some(self.path))?;
        let puzzles = Reader::new(&input.text).map_err(|error| error.in_file(&input.name))?;
        if let Some(cause) = why_no_solutions(&puzzles) {
            bail!("cannot save to {}: {cause}", self.path.display());
        }
        Ok((puzzles.into(), input.form))
    }

    /// Puts each game under its board.
    ///
    /// # Errors
    /// As [`read`](Self::read), or if it cannot be written.
    pub fn save(&self, played: &[Played<'_>]) -> Result<()> {
        let file = OutputFile::new(self.path)?;
        // Once more each time that another program gets in between the reading and the writing.
        loop {
            let seen = file.revision();
            let (Collection { about, mut puzzles, .. }, form) = self.read()?;
            played.iter().for_each(|played| played.add_to(&mut puzzles));
            let write = |out: &mut dyn Write| write_over(&form, Format::Sok, &about, &puzzles, out);
            if file.replace_revision(seen, write)?.is_some() {
                return Ok(());
            }
        }
    }
}

impl Played<'_> {
    fn add_to(&self, puzzles: &mut Vec<Puzzle>) {
        let index = puzzles.iter().position(|known| known.level().as_ref() == Ok(self.level));
        let index = index.unwrap_or_else(|| {
            puzzles.push(self.puzzle.clone());
            puzzles.len() - 1
        });
        self.replaces.inspect(|game| puzzles[index].remove_played(game));
        self.games.iter().for_each(|game| puzzles[index].add_played(self.level, game.clone()));
    }
}
