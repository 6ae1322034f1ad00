//! What the user sees of a run: its results, its warnings and a progress bar.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::{Mutex, OnceLock, PoisonError};

use anyhow::Result;
use grid_core::cli::{self, Output, Progress as Bar};
use sokoban_solver::report::{Report, Status, Wording};
use sokoban_solver::run::{Finished, Observer, OutputFormat};
use sokoban_solver::{Progress, StrategyStatistics};

use super::printing::write_json_line;

pub struct Terminal {
    /// Where results are printed, unless they are saved.
    stream: Option<Output>,
    format: OutputFormat,
    names_files: bool,
    bar: OnceLock<Bar>,
    /// The text for each running search, by its level's slot.
    running: Mutex<BTreeMap<usize, String>>,
}

impl Terminal {
    pub fn new(stream: Option<Output>, format: OutputFormat, names_files: bool) -> Self {
        Self { stream, format, names_files, bar: OnceLock::new(), running: Mutex::default() }
    }

    fn without_bar<T>(&self, print: impl FnOnce() -> T) -> T {
        match self.bar.get() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    fn print(
        &self,
        Finished { report, fault, .. }: Finished,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let words =
            |wording| format!("{}: {}", report.name(self.names_files), report.in_words(wording));
        match self.format {
            _ if self.stream.is_none() => {}
            OutputFormat::Json => write_json_line(out, &report)?,
            OutputFormat::Lurd => {
                writeln!(out, "{}", report.solution.as_deref().unwrap_or_default())?
            }
            _ => writeln!(out, "{}", words(Wording::Printed))?,
        }
        let is_unexplained = self.format == OutputFormat::Lurd
            && !matches!(report.status, Status::Solved | Status::Invalid);
        let stats = report
            .and_also()
            .filter_map(|it| it.stats.as_deref())
            .filter(|_| self.format != OutputFormat::Json);
        let tables = stats.map(StrategyStatistics::table).filter(|table| !table.is_empty());
        let notes: Vec<_> =
            is_unexplained.then(|| words(Wording::Brief)).into_iter().chain(tables).collect();
        if fault.is_some() || !notes.is_empty() {
            out.flush()?;
            fault.into_iter().for_each(cli::error);
            notes.iter().for_each(|note| cli::note(note.trim_end()));
        }
        Ok(())
    }
}

impl Observer for Terminal {
    fn begin(&self, levels: usize, left: usize) {
        let bar = || if levels == 1 { Bar::spinner() } else { Bar::bar(levels as u64) };
        self.bar.get_or_init(bar).advance((levels - left) as u64);
    }

    fn progress(&self, slot: usize, named: &Report, progress: Option<Progress>) {
        let Some(bar) = self.bar.get() else { return };
        bar.set_message(|| {
            let mut running = self.running.lock().unwrap_or_else(PoisonError::into_inner);
            let file =
                named.file.rsplit(std::path::is_separator).next().filter(|_| self.names_files);
            let file = file.map(|file| format!("{file} ")).unwrap_or_default();
            match progress {
                Some(it) => running.insert(
                    slot,
                    format!("{file}level {}: {}", named.level, it.in_words(named.objective)),
                ),
                None => running.remove(&slot),
            };
            running.values().map(String::as_str).collect::<Vec<_>>().join(" | ")
        });
    }

    fn advance(&self, levels: usize) {
        self.bar.get().inspect(|bar| bar.advance(levels as u64));
    }

    fn results(&self, results: Vec<Finished>) -> Result<()> {
        if results.is_empty() {
            return Ok(());
        }
        let print =
            |out: &mut dyn Write| results.into_iter().try_for_each(|it| self.print(it, out));
        self.without_bar(|| match &self.stream {
            Some(stream) => stream.write_with(print),
            None => Ok(print(&mut io::sink())?),
        })
    }

    fn warn(&self, warning: &str) {
        self.without_bar(|| cli::warn(warning));
    }
}
