//! The flags that name a command's levels, its moves and its output.

use std::path::{Path, PathBuf};

use anyhow::Result;
use grid_core::cli::{self, Decoding, Destination, Exit, Limits, Overwrite};
use sokoban_solver::session::{LevelRange, Selection};
use sokoban_solver::store::{Entry, Given, Inputs, Reading};
use sokoban_solver::{Level, SavedGame, TextError};

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Files {
    /// Level files in XSB, SOK, SLC or JSON, or folders of them [default: standard input]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    levels: Levels,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub overwrite: Overwrite,
}

#[derive(clap::Args)]
pub struct Levels {
    /// Only these levels, counted from 1, as in 3,7-9,40-
    #[arg(long = "level", value_name = "RANGES", value_delimiter = ',')]
    ranges: Vec<LevelRange>,
    #[command(flatten)]
    decoding: Decoding,
}

impl Levels {
    pub fn reading(&self, limits: Option<&Limits>) -> Reading {
        let selection = Selection(self.ranges.clone());
        Reading { decoding: self.decoding, limits: limits.cloned(), selection, shard: None }
    }
}

impl Files {
    pub fn paths(&self) -> Vec<PathBuf> {
        cli::expand_wildcards(&self.paths)
    }

    pub fn reading(&self, limits: Option<&Limits>) -> Reading {
        self.levels.reading(limits)
    }

    /// A bad file is reported, and gives its exit code.
    pub fn read(&self, limits: Option<&Limits>) -> Result<(Inputs, Exit)> {
        Inputs::read(&self.paths(), self.reading(limits)).map(with_errors_shown)
    }

    /// Opens the output of a `command` that writes no levels, and may also read a file of `moves`.
    pub fn destination(
        &self,
        command: &'static str,
        inputs: &Inputs,
        moves: Option<&Path>,
    ) -> Result<Destination> {
        let read = inputs.files.iter().map(|file| file.path.as_path()).chain(moves);
        let destination =
            self.overwrite.destination(command, self.output.as_deref(), read.map(Some))?;
        destination.check_inputs(inputs.errors.is_empty()).map(|()| destination)
    }
}

pub fn with_errors_shown(inputs: Inputs) -> (Inputs, Exit) {
    inputs.errors.iter().for_each(cli::error);
    for path in &inputs.skipped {
        cli::note(format_args!("passed over {}, which holds no levels", path.display()));
    }
    let exit = if inputs.errors.is_empty() { Exit::Done } else { Exit::BadInput };
    (inputs, exit)
}

#[derive(clap::Args)]
pub struct GivenMoves {
    /// Use these moves instead of the stored ones
    #[arg(long, value_name = "LURD", conflicts_with = "solution_file")]
    solution: Option<String>,
    /// Use the moves in this file: bare LURD, or levels with their solutions
    #[arg(long, value_name = "FILE")]
    pub solution_file: Option<PathBuf>,
}

impl GivenMoves {
    pub fn read(&self, inputs: &Inputs) -> Result<Option<Given>> {
        self.read_with(inputs, |name, text| match self.solution {
            Some(_) => Given::lurd(name, text),
            None => Given::read(name, text),
        })
    }

    /// `parse` gets the moves' name and their text.
    pub fn read_with(
        &self,
        inputs: &Inputs,
        parse: impl FnOnce(&str, &str) -> Result<Given, TextError>,
    ) -> Result<Option<Given>> {
        let Reading { decoding, limits, .. } = &inputs.reading;
        let given = match (&self.solution, &self.solution_file) {
            (Some(lurd), _) => parse("--solution", lurd)?,
            (_, Some(path)) => {
                let input = decoding.read_within(Some(path), limits.as_ref())?;
                parse(&input.name, &input.text)?
            }
            _ => return Ok(None),
        };
        given.check_for(inputs.count()).map_err(anyhow::Error::msg)?;
        Ok(Some(given))
    }
}

#[derive(clap::Args)]
pub struct FromMoves {
    /// Start from the position after these moves
    #[arg(long, value_name = "LURD")]
    from: Option<String>,
}

impl FromMoves {
    pub fn read(&self, inputs: &Inputs) -> Result<Option<SavedGame>> {
        let Some(lurd) = &self.from else { return Ok(None) };
        Given::lurd("--from", lurd)?.check_for(inputs.count()).map_err(anyhow::Error::msg)?;
        Ok(Some(lurd.parse()?))
    }
}

/// The position of a level after any moves of `--from`.
pub fn position(entry: &Entry<'_>, from: Option<&SavedGame>) -> Result<Level, TextError> {
    let level = entry.level()?;
    let Some(game) = from else { return Ok(level) };
    Ok(game.opening_on(&level).map_err(|error| error.in_file("--from"))?.position().clone())
}
