//! `play`: the game, in a terminal.

mod adviser;
mod attempt;
mod controller;
mod entry;
mod replay;
mod screen;
mod terminal;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use controller::Controller;
use entry::Entry;
use grid_core::cli::{self, Exit, Limits, Output, OutputFile, is_same_file};
use rustc_hash::FxHashMap;
use sokoban_solver::Collection;
use sokoban_solver::report::level_name;
use sokoban_solver::store::{GameFile, InputFile};
use terminal::Terminal;

use super::files::Levels;

const DEFAULT_OUTPUT: &str = "solutions.sok";
const GRADED: &str = include_str!("graded.sok");

#[derive(clap::Args)]
#[command(mut_arg("time_limit", |arg| arg.default_value("30s")))]
#[command(mut_arg("threads", |arg| arg.default_value("1").help("Use this many threads for hints")))]
pub struct Play {
    /// A level file: XSB, SOK, SLC or JSON [default: a hundred levels, from easy to hard]
    file: Option<PathBuf>,
    #[command(flatten)]
    levels: Levels,
    /// Keep solutions and unfinished games in this SOK file [default: the k key keeps them in
    /// solutions.sok]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
}

impl Play {
    pub fn run(self) -> Result<Exit> {
        let reading = self.levels.reading(Some(&self.limits));
        let (name, Collection { puzzles, .. }) = match &self.file {
            Some(path) => InputFile::read(path, &reading)
                .map(|it| (it.input.name.clone(), it.puzzles().into()))?,
            None => ("graded levels".into(), GRADED.parse()?),
        };
        reading.selection.check(|| puzzles.len()).map_err(anyhow::Error::msg)?;

        let path = self.output.as_deref().unwrap_or(Path::new(DEFAULT_OUTPUT));
        let is_level_file = self.file.is_some() && is_same_file(self.file.as_deref(), path);
        let decoding = Some(reading.decoding).filter(|_| is_level_file);
        let file = GameFile { path, decoding: decoding.unwrap_or_default() };
        let (saved, _) = match &self.output {
            Some(path) => OutputFile::new(path).and_then(|_| file.read())?,
            // Nobody has asked for this file yet, so a fault in it waits until they do.
            None => file.read().unwrap_or_default(),
        };
        // Of equal boards, the first is the one that is saved to.
        let saved = saved.puzzles.iter().rev().filter_map(|it| Some((it.level().ok()?, it)));
        let saved: FxHashMap<_, _> = saved.collect();

        let mut entries = Vec::new();
        for (number, puzzle) in
            (1..).zip(&puzzles).filter(|it| reading.selection.rank(it.0).is_some())
        {
            match puzzle.level().map_err(|fault| fault.in_file(&name)) {
                Ok(level) => {
                    let (name, saved) =
                        (level_name(number, puzzle.about.title.as_deref()), saved.get(&level));
                    entries.push(Entry::new(name, puzzle, level, saved.copied().unwrap_or(puzzle)));
                }
                Err(fault) => cli::error(fault),
            }
        }
        ensure!(!entries.is_empty(), "there is no valid level to play");
        ensure!(io::stdout().is_terminal(), "`play` needs a terminal");

        cli::catch_interrupts();
        let mut controller = Controller::new(entries, file, self.output.is_some(), &self.limits);
        let ended = controller.play_on(Terminal::open()?);
        let (unsaved, saved) = controller.end();
        // The terminal is back to normal, so these stay on the screen.
        Output::open(None)?.write(unsaved)?;
        saved.and(ended)
    }
}
