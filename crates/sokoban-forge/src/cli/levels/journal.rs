//! An output that grows a level at a time, for sets too large to write again and again.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};

use anyhow::Context;
use grid_core::cli::Output;

/// The first level replaces a file atomically. The others are appended, each in one write.
pub struct Journal<'a> {
    output: &'a Output,
    file: Option<File>,
}

impl<'a> Journal<'a> {
    pub fn new(output: &'a Output) -> Self {
        Self { output, file: None }
    }

    pub fn add(&mut self, text: &[u8]) -> anyhow::Result<()> {
        let Some(target) = self.output.file().filter(|target| !target.is_stream()) else {
            return self.output.write(text);
        };
        let cannot_write = || format!("cannot write {}", target.path().display());
        if let Some(file) = &mut self.file {
            return append_whole(file, text).with_context(cannot_write);
        }
        target.replace(text)?;
        let file = OpenOptions::new().append(true).open(target.path());
        self.file = Some(file.with_context(cannot_write)?);
        Ok(())
    }
}

/// On a full disk, takes back the part that was written.
fn append_whole(file: &mut File, text: &[u8]) -> io::Result<()> {
    let length = file.metadata()?.len();
    file.write_all(text).or_else(|error| file.set_len(length).and(Err(error)))
}
