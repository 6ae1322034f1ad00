//! `play`: the game, in a terminal.

mod adviser;
mod attempt;
mod entry;
mod replay;
mod save;
mod screen;
mod sitting;
mod terminal;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use grid_core::cli::{self, Decoding, Exit, Limits, Output, OutputFile, is_same_file};
use rustc_hash::FxHashMap;

use super::level_name;
use super::selection::Selection;
use super::source::Source;
use entry::Entry;
use save::SaveFile;
use sitting::Sitting;
use terminal::Terminal;

const DEFAULT_OUTPUT: &str = "solutions.sok";
const GRADED: &str = include_str!("graded.sok");

#[derive(clap::Args)]
#[command(mut_arg("time_limit", |arg| arg.default_value("30s")))]
#[command(mut_arg("threads", |arg| arg.default_value("1").help("Use this many threads for hints")))]
pub struct Play {
    /// A level file: XSB, SOK, SLC or JSON [default: a hundred levels, from easy to hard]
    file: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
    /// Keep solutions and unfinished games in this SOK file [default: the k key keeps them in
    /// solutions.sok]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    decoding: Decoding,
}

impl Play {
    pub fn run(self) -> Result<Exit> {
        let source = self.source()?;
        let puzzles = &source.collection.puzzles;
        self.selection.check(|| puzzles.len())?;

        let path = self.output.as_deref().unwrap_or(Path::new(DEFAULT_OUTPUT));
        let is_level_file = self.file.is_some() && is_same_file(self.file.as_deref(), path);
        let decoding = Some(self.decoding).filter(|_| is_level_file);
        let file = SaveFile { path, decoding: decoding.unwrap_or_default() };
        let (saved, _) = match &self.output {
            Some(path) => OutputFile::new(path).and_then(|_| file.read())?,
            // Nobody has asked for this file yet, so a fault in it waits until they do.
            None => file.read().unwrap_or_default(),
        };
        // Of equal boards, the first is the one that is saved to.
        let saved = saved.puzzles.iter().rev().filter_map(|it| Some((it.level().ok()?, it)));
        let saved: FxHashMap<_, _> = saved.collect();

        let mut entries = Vec::new();
        for (number, puzzle) in self.selection.pick(puzzles) {
            let name = level_name(number, puzzle.about.title.as_deref());
            match source.level(puzzle) {
                Ok(level) => {
                    let games = saved.get(&level).map(|saved| saved.saved_games.as_slice());
                    entries.push(Entry::new(name, puzzle, level, games));
                }
                Err(fault) => cli::error(fault),
            }
        }
        ensure!(!entries.is_empty(), "there is no valid level to play");
        ensure!(io::stdout().is_terminal(), "`play` needs a terminal");

        cli::catch_interrupts();
        let mut sitting = Sitting::new(entries, file, self.output.is_some(), &self.limits);
        let ended = sitting.play_on(Terminal::open()?);
        let (unsaved, saved) = sitting.end();
        // The terminal is back to normal, so these stay on the screen.
        Output::open(None)?.write(unsaved)?;
        saved.and(ended)
    }

    fn source(&self) -> Result<Source> {
        let Some(file) = &self.file else {
            return Ok(Source { name: "graded levels".into(), collection: GRADED.parse()? });
        };
        self.limits.check_room_to_read(Some(file))?;
        Ok(Source::read(Some(file), self.decoding)?)
    }
}
