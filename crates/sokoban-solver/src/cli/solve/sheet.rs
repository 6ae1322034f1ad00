//! The whole output of a run, kept in memory so that each save can replace the file.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;

use super::job::Job;
use super::record::{Record, Status};
use crate::cli::source::is_same_file;

/// Parts a result's words from its solution.
const BEFORE_SOLUTION: &str = ": ";

/// An output format.
pub trait Sheet: Send {
    /// Takes in an earlier run's output, losing none of it, and returns the result that it has for
    /// each job, by the job's index.
    fn load(&mut self, text: &str, jobs: &[Job<'_>]) -> Result<FxHashMap<usize, Record>>;

    /// Adds a result, in place of any earlier one for its level.
    fn set(&mut self, job: &Job<'_>, record: &Record);

    /// The line for a result, if this format can be printed as results arrive.
    fn line(&self, job: &Job<'_>, record: &Record) -> Option<String>;

    fn write(&self, out: &mut dyn Write) -> io::Result<()>;
}

/// Text or JSON: a line a level.
pub struct LineSheet {
    is_json: bool,
    lines: BTreeMap<Place, String>,
}

/// Lines sort by a job's slot. An earlier run's lines for other levels go before a job's own.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Place(usize, Owner);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Owner {
    EarlierRun { line_number: usize },
    Job,
}

impl LineSheet {
    pub fn new(is_json: bool) -> Self {
        Self { is_json, lines: BTreeMap::new() }
    }
}

impl Sheet for LineSheet {
    fn load(&mut self, text: &str, jobs: &[Job<'_>]) -> Result<FxHashMap<usize, Record>> {
        let mut by_number = FxHashMap::<usize, Vec<usize>>::default();
        for (index, job) in jobs.iter().enumerate() {
            by_number.entry(job.number).or_default().push(index);
        }
        let (mut records, mut next_job) = (FxHashMap::default(), 0);
        for (line_number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.is_empty()) {
            let read = if self.is_json { read_json(line) } else { read_text(line) };
            let (name, record) = read.with_context(|| {
                let format = if self.is_json { "json" } else { "text" };
                format!("line {line_number} is not a result in --format {format}")
            })?;
            let is_for = |job: &Job<'_>| match name {
                Some(name) => name == job.name(),
                None => record.title == job.puzzle.about.title && names_file(&record, job),
            };
            let candidates = by_number.get(&record.level).into_iter().flatten().copied();
            match candidates.filter(|i| !records.contains_key(i)).find(|&i| is_for(&jobs[i])) {
                Some(index) => {
                    next_job = index + 1;
                    self.lines.insert(Place(jobs[index].slot, Owner::Job), format!("{line}\n"));
                    records.insert(index, record);
                }
                None => {
                    next_job +=
                        jobs[next_job..].iter().take_while(|job| job.number < record.level).count();
                    let slot = jobs.get(next_job).map_or(usize::MAX, |job| job.slot);
                    self.lines.insert(
                        Place(slot, Owner::EarlierRun { line_number }),
                        format!("{line}\n"),
                    );
                }
            }
        }
        Ok(records)
    }

    fn set(&mut self, job: &Job<'_>, record: &Record) {
        if let Some(line) = self.line(job, record) {
            self.lines.insert(Place(job.slot, Owner::Job), line);
        }
    }

    fn line(&self, job: &Job<'_>, record: &Record) -> Option<String> {
        if self.is_json {
            return serde_json::to_string(record).ok().map(|json| json + "\n");
        }
        let mut line = format!("{}: {}", job.name(), record.in_words());
        if record.status != Status::Invalid {
            line += &record.effort_in_words(true);
        }
        if let Some(solution) = record.solution.as_deref().filter(|lurd| !lurd.is_empty()) {
            line.extend([BEFORE_SOLUTION, solution]);
        }
        Some(line + "\n")
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.lines.values().try_for_each(|line| out.write_all(line.as_bytes()))
    }
}

fn names_file(record: &Record, job: &Job<'_>) -> bool {
    record.file == job.source.name || is_same_file(Some(job.source.path()), record.file.as_ref())
}

fn read_json(line: &str) -> Option<(Option<&str>, Record)> {
    Some((None, serde_json::from_str(line).ok()?))
}

/// The level's name and its result. A title may hold anything, so each `: ` is tried as its end.
fn read_text(line: &str) -> Option<(Option<&str>, Record)> {
    line.match_indices(": ").find_map(|(end, _)| {
        let (name, rest) = (&line[..end], &line[end + 2..]);
        let (words, solution) = rest.split_once(BEFORE_SOLUTION).unwrap_or((rest, ""));
        let mut record = Record::from_words(words)?;
        record.solution = (record.status == Status::Solved).then(|| solution.to_owned());
        let number = |after: &str| after.split(' ').next()?.parse().ok();
        record.level = name.split("level ").skip(1).find_map(number)?;
        Some((Some(name), record))
    })
}
