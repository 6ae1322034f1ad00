//! A run over level files, which saves each solution in its level's file.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Instant;

use grid_core::text::parse_time;
use pyo3::prelude::*;
use sokoban_solver::run::{Finished, Observer, Ran, Run, Target, read_for_saving_in_place};
use sokoban_solver::session::Request;
use sokoban_solver::store::{Given, Inputs, Reading};

use crate::collection::reading;
use crate::convert::{bad_input, file_error, from_json, to_json};
use crate::level::Level;
use crate::limits::Limits;

/// What a run reads.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Files {
    paths: Vec<PathBuf>,
    solution_file: Option<PathBuf>,
    encoding: Option<String>,
}

/// The fields of Python's `Run`.
#[derive(IntoPyObject)]
pub struct Fields {
    summary: String,
    levels: usize,
    /// As JSON, like each change.
    statuses: String,
    proven: usize,
    changes: Vec<(Level, String)>,
    table: String,
    errors: Vec<String>,
    warnings: Vec<String>,
}

/// `settings` is a request, whose board is not looked at.
#[pyfunction]
pub fn solve_in_place(
    py: Python,
    files: Files,
    settings: &str,
    total_time: Option<&str>,
    limits: &Limits,
    progress: Option<Py<PyAny>>,
) -> PyResult<Fields> {
    let (began, request, mut run) =
        (Instant::now(), from_json::<Request>(settings)?, Run::default());
    let total_time = total_time.map(parse_time).transpose();
    let total_time = total_time.map_err(|error| bad_input(format!("total_time: {error}")))?;
    run.set_times(None, total_time);
    run.settings = request.settings(&run.settings).map_err(bad_input)?;
    (run.target, run.limits) = (Target::InPlace, limits.of_process());
    let reading =
        Reading { limits: Some(limits.of_process()), ..reading(files.encoding.as_deref())? };
    let listener = Listener { progress, heard: Mutex::default() };

    let ran = limits.run(py, |budget| {
        if let Some(path) = files.solution_file {
            let input = reading.decoding.read_within(Some(&path), reading.limits.as_ref())?;
            run.start.given = Some(Given::read(&input.name, &input.text)?);
        }
        let inputs = read_for_saving_in_place(&files.paths, reading)?;
        let is_stopped = || budget.is_stopped() || listener.heard().raised.is_some();
        let ran = run.go(&inputs, &|| began.elapsed(), &is_stopped, &listener)?;
        anyhow::Ok((inputs, ran))
    })?;
    let ((inputs, ran), heard) = (ran.map_err(file_error)?, std::mem::take(&mut *listener.heard()));
    heard.raised.map_or(Ok(()), Err)?;
    Ok(Fields {
        summary: ran.summary.in_words(began.elapsed()),
        levels: ran.summary.levels,
        statuses: to_json(&ran.summary.statuses),
        proven: ran.summary.proven,
        changes: changes(&inputs, &ran),
        table: sokoban_solver::report::Change::table(&ran.changes, inputs.are_several()),
        errors: inputs.errors.iter().map(ToString::to_string).chain(heard.errors).collect(),
        warnings: heard.warnings,
    })
}

fn changes(inputs: &Inputs, ran: &Ran) -> Vec<(Level, String)> {
    let changes = ran.changes.iter().map(|it| ((&it.report.file, it.report.level), it));
    let changes = BTreeMap::from_iter(changes);
    let changed = inputs.entries().filter_map(|entry| {
        let change = changes.get(&(&entry.file.input.name, entry.number))?;
        Some((Level(entry.level().ok()?), to_json(change)))
    });
    changed.take(changes.len()).collect()
}

struct Listener {
    progress: Option<Py<PyAny>>,
    heard: Mutex<Heard>,
}

#[derive(Default)]
struct Heard {
    levels: usize,
    done: usize,
    errors: Vec<String>,
    warnings: Vec<String>,
    /// By `progress`. It ends the run.
    raised: Option<PyErr>,
}

impl Listener {
    fn heard(&self) -> std::sync::MutexGuard<'_, Heard> {
        self.heard.lock().expect("nothing panics under this lock")
    }

    fn count(&self, done: usize) {
        let mut heard = self.heard();
        heard.done += done;
        let (counts, is_over) = ((heard.done, heard.levels), heard.raised.is_some());
        drop(heard);
        if let Some(progress) = self.progress.as_ref().filter(|_| !is_over)
            && let Some(Err(error)) = Python::try_attach(|py| progress.call1(py, counts).map(drop))
        {
            self.heard().raised = Some(error);
        }
    }
}

impl Observer for Listener {
    fn begin(&self, levels: usize, left: usize) {
        self.heard().levels = levels;
        self.count(levels - left);
    }

    fn advance(&self, levels: usize) {
        if levels > 0 {
            self.count(levels);
        }
    }

    fn results(&self, results: Vec<Finished>) -> anyhow::Result<()> {
        let faults = results.into_iter().filter_map(|finished| finished.fault);
        self.heard().errors.extend(faults.map(|fault| fault.to_string()));
        Ok(())
    }

    fn warn(&self, warning: &str) {
        self.heard().warnings.push(warning.into());
    }
}
