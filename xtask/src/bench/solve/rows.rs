//! The result of each run, saved as it finishes.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::answer::{Answer, Status};
use super::job::Job;
use crate::bench::table::time;
use crate::process::Finished;

/// One contestant's result on one board.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Row {
    pub set: String,
    pub level: usize,
    pub orientation: u8,
    pub program: String,
    pub status: Status,
    pub seconds: f64,
    pub cpu_seconds: f64,
    pub peak_bytes: u64,
    pub pushes: Option<u32>,
    pub moves: Option<u32>,
    pub lower_bound: Option<u32>,
}

impl Row {
    pub fn new(job: &Job, answer: &Answer, run: &Finished) -> Self {
        Self {
            set: job.set.to_owned(),
            level: job.level,
            orientation: job.orientation,
            program: job.contestant.name.clone(),
            status: answer.status,
            seconds: run.wall.as_micros() as f64 / 1e6,
            cpu_seconds: run.cpu.as_micros() as f64 / 1e6,
            peak_bytes: run.peak_bytes,
            pushes: answer.pushes,
            moves: answer.moves,
            lower_bound: answer.lower_bound,
        }
    }

    /// The set's name, with the orientation unless it is the original.
    pub fn copy(&self) -> String {
        match self.orientation {
            0 => self.set.clone(),
            orientation => format!("{} ({orientation})", self.set),
        }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { level, program, status, .. } = self;
        write!(f, "{} {level}, {program}: {status:?} in {}", self.copy(), time(self.seconds))?;
        let counts =
            [("pushes", self.pushes), ("moves", self.moves), ("at least", self.lower_bound)];
        let mut counts = counts.into_iter().filter_map(|(name, count)| Some((name, count?)));
        counts.try_for_each(|(name, count)| write!(f, ", {name} {count}"))
    }
}

/// The rows so far, by set, level, orientation and program.
pub struct Rows {
    rows: BTreeMap<(String, usize, u8, String), Row>,
    file: Option<csv::Writer<File>>,
}

impl Rows {
    pub fn open(path: Option<&Path>, resume: bool) -> Result<Self> {
        let mut rows = Self { rows: BTreeMap::new(), file: None };
        let Some(path) = path else { return Ok(rows) };
        let file = File::options().append(true).create(true).create_new(!resume).open(path);
        let file =
            file.with_context(|| format!("cannot create {path:?}; to go on, add --resume"))?;
        for row in read_table(path)? {
            rows.add(row)?;
        }
        let mut format = csv::WriterBuilder::new();
        format.delimiter(b'\t').has_headers(file.metadata()?.len() == 0);
        Ok(Self { file: Some(format.from_writer(file)), ..rows })
    }

    pub fn get(&self, job: &Job) -> Option<&Row> {
        self.rows.get(&(job.set.into(), job.level, job.orientation, job.contestant.name.clone()))
    }

    pub fn add(&mut self, row: Row) -> Result<()> {
        if let Some(file) = &mut self.file {
            file.serialize(&row)?;
            file.flush()?;
        }
        self.rows.insert((row.set.clone(), row.level, row.orientation, row.program.clone()), row);
        Ok(())
    }
}

/// The rows of a tab-separated file with headings.
pub fn read_table<T: serde::de::DeserializeOwned>(path: &Path) -> Result<Vec<T>> {
    let read =
        || csv::ReaderBuilder::new().delimiter(b'\t').from_path(path)?.deserialize().collect();
    let rows: csv::Result<_> = read();
    rows.with_context(|| format!("cannot read {path:?}"))
}
