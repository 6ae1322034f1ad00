//! Saves maps to `--output`, without losing a longer one that is there.

use anyhow::Result;
use grid_core::cli::{self, Output, OutputFile};
use grid_core::text;

use super::map_file::{self, MapFormat};
use super::verdict::Verdict;

pub struct Keeper {
    output: Output,
    format: MapFormat,
    force: bool,
    /// The file's text when it was last seen, and the steps of the map in it.
    seen: (String, Option<u32>),
}

impl Keeper {
    pub fn new(output: Output, format: MapFormat, force: bool) -> Self {
        Self { output, format, force, seen: Default::default() }
    }

    /// Whether a map of `steps` would be saved, were it found in mid-search.
    pub fn wants(&mut self, steps: u32) -> bool {
        self.file().is_some() && self.steps_held() <= Some(steps)
    }

    pub fn save(&mut self, verdict: &Verdict) -> Result<()> {
        let text = self.format.text(verdict);
        if self.file().is_none() || self.seen.0 != text {
            self.output.write(&text)?;
        }
        self.seen = (text, verdict.steps());
        Ok(())
    }

    /// Saves the search's result. If the file cannot take it, it goes to standard output.
    pub fn finish(&mut self, verdict: &Verdict) -> Result<()> {
        let (held, text) = (self.steps_held(), self.format.text(verdict));
        let print = || Output::open(None)?.write(&text);
        match (self.file(), held) {
            (Some(file), Some(steps)) if held > verdict.steps() => {
                let path = file.path().display();
                cli::warn(format_args!(
                    "{path} keeps its longer map of {steps} steps; --force replaces it"
                ));
                print()
            }
            (Some(_), _) => self.save(verdict).or_else(|error| print().and(Err(error))),
            (None, _) => self.save(verdict),
        }
    }

    /// The output, if it can be read back and replaced.
    fn file(&self) -> Option<&OutputFile> {
        self.output.file().filter(|file| !file.is_stream())
    }

    /// The steps to beat. The file is read each time, since another run may share it.
    fn steps_held(&mut self) -> Option<u32> {
        let text = text::read_file(self.file()?.path()).unwrap_or_default();
        if self.seen.0 != text {
            let solution = map_file::parse(&text).ok().and_then(|map| map.solve());
            self.seen = (text, solution.map(|solution| solution.metrics().moves));
        }
        self.seen.1.filter(|_| !self.force)
    }
}
