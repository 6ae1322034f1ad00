//! Takes results as they arrive, and prints or saves them.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use grid_core::cli::{self, Output};
use grid_core::text;
use sokoban_solver::TextError;

use super::job::{Finished, Job};
use super::live::Live;
use super::options::{Options, OutputFormat};
use super::record::{Record, Status};
use super::sheet::{LineSheet, Sheet};
use super::sok_sheet::SokSheet;
use super::summary::Summary;
use crate::cli::autosave::Autosave;
use crate::cli::batch::InOrder;
use crate::cli::source::Source;

pub struct Results<'a> {
    output: Autosave,
    sheet: Box<dyn Sheet + 'a>,
    to_print: InOrder<Printable>,
    summary: Summary,
}

/// What a result shows on the terminal.
#[derive(Default)]
struct Printable {
    line: Option<String>,
    fault: Option<TextError>,
}

/// The index of a job to be searched, and the result to go on from.
pub type Pending = (usize, Option<Box<Record>>);

impl<'a> Results<'a> {
    pub fn new(
        output: Output,
        format: OutputFormat,
        sources: &'a [Source],
        jobs: &[Job<'_>],
        options: &'a Options,
    ) -> Result<Self> {
        let output = Autosave::new(output);
        ensure!(!options.resume || output.stream().is_none(), "--resume needs a file as --output");
        let sheet: Box<dyn Sheet> = match format {
            OutputFormat::Sok => Box::new(SokSheet::new(sources, jobs, options)),
            _ => Box::new(LineSheet::new(format == OutputFormat::Json)),
        };
        Ok(Self { output, sheet, to_print: InOrder::new(), summary: Summary::new(jobs.len()) })
    }

    /// With `--resume`, takes in what the output already holds. Returns the work that is left.
    pub fn resume(&mut self, jobs: &[Job<'_>], options: &Options) -> Result<Vec<Pending>> {
        let mut records = Default::default();
        if let Some(path) = options.output.as_deref().filter(|p| options.resume && has_content(p)) {
            let loaded = self.sheet.load(&text::read_file(path)?, jobs);
            records = loaded.with_context(|| format!("cannot resume from {}", path.display()))?;
        }
        let mut pending = Vec::new();
        for (index, job) in jobs.iter().enumerate() {
            match records.remove(&index).filter(|record| still_holds(record, job)) {
                Some(record) if record.is_final(options) => {
                    self.summary.add(&record.into());
                    self.summary.resumed += 1;
                    self.to_print.add(index, Printable::default()).for_each(drop);
                }
                earlier => pending.push((index, earlier.map(Box::new))),
            }
        }
        Ok(pending)
    }

    pub fn collect(
        &mut self,
        jobs: &[Job<'_>],
        arrived: Vec<(usize, Finished)>,
        live: &Live,
    ) -> Result<()> {
        live.bar.advance(arrived.len() as u64);
        let mut due = Vec::new();
        for (index, finished) in arrived {
            self.summary.add(&finished);
            let Finished { record, fault, .. } = finished;
            let line = self.output.stream().and_then(|_| self.sheet.line(&jobs[index], &record));
            if line.is_none() {
                self.sheet.set(&jobs[index], &record);
                self.output.note_change();
            }
            due.extend(self.to_print.add(index, Printable { line, fault }));
        }
        if !due.is_empty() {
            live.bar.suspend(|| self.print(due))?;
        }
        self.output.save_if_due(|out| self.sheet.write(out))
    }

    /// Saves for the last time. If that fails, the results go to standard output instead.
    pub fn finish(mut self, run: Result<()>) -> Result<Summary> {
        let saved = self.output.save(|out| self.sheet.write(out));
        if saved.is_err() && !self.output.is_stdout() {
            Output::open(None)?.write_with(|out| self.sheet.write(out))?;
            cli::warn("the results could not be saved, so they went to standard output");
        }
        run.and(saved).map(|()| self.summary)
    }

    fn print(&self, due: Vec<Printable>) -> Result<()> {
        let print_all = |out: &mut dyn Write| {
            for Printable { line, fault } in due {
                out.write_all(line.unwrap_or_default().as_bytes())?;
                if let Some(fault) = fault {
                    out.flush()?;
                    cli::error(fault);
                }
            }
            Ok(())
        };
        match self.output.stream() {
            Some(stream) => stream.write_with(print_all),
            None => Ok(print_all(&mut std::io::sink())?),
        }
    }
}

fn has_content(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.len() > 0)
}

/// Nothing that a file claims about a solution is believed before a replay.
fn still_holds(record: &Record, job: &Job<'_>) -> bool {
    let Ok(level) = job.puzzle.level() else { return false };
    record.status != Status::Solved || record.replayed_on(&level).is_some()
}
