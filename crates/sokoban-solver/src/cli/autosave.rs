//! When to save the output of a long run.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::Result;
use grid_core::cli::Output;

/// Each save writes the whole file. Resting this many times as long as it took keeps a run of very
/// many levels from spending its time on saving.
const REST_FACTOR: u32 = 10;

pub struct Autosave {
    output: Output,
    has_news: bool,
    next_save: Instant,
}

impl Autosave {
    pub fn new(output: Output) -> Self {
        Self { output, has_news: false, next_save: Instant::now() }
    }

    /// The output, if it can only be added to, as standard output and pipes can.
    pub fn stream(&self) -> Option<&Output> {
        Some(&self.output).filter(|output| output.file().is_none_or(|file| file.is_stream()))
    }

    pub fn is_stdout(&self) -> bool {
        self.output.file().is_none()
    }

    pub fn note_change(&mut self) {
        self.has_news = true;
    }

    /// Replaces the file with what `fill` writes, if there is news and the last save is not recent.
    pub fn save_if_due(
        &mut self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let start = Instant::now();
        if self.stream().is_none() && start >= self.next_save {
            self.save(fill)?;
            self.next_save = Instant::now() + start.elapsed() * REST_FACTOR;
        }
        Ok(())
    }

    /// Writes what `fill` writes, if there is news.
    pub fn save(&mut self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        if self.has_news {
            self.output.write_with(fill)?;
            self.has_news = false;
        }
        Ok(())
    }
}
