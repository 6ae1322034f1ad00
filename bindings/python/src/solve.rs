//! The solver's requests and reports, as JSON.

use std::convert::Infallible;
use std::time::Duration;

use grid_core::cli::clock;
use pyo3::prelude::*;
use sokoban_solver::report::{AnalysisReport, ReplayReport, Report, Strictness};
use sokoban_solver::session::{Batch, Request, Session, Settings};
use sokoban_solver::store::Results;
use sokoban_solver::{self as solver, SavedGame};

use crate::convert::{bad_input, from_json, to_json};
use crate::legend::{Encoding, GivenActions};
use crate::level::Level;
use crate::limits::Limits;

/// Python's `None` for a time limit. A century, since deadlines are sums.
const NO_TIME_LIMIT: Duration = Duration::from_hours(100 * 365 * 24);

#[pyfunction]
pub fn default_time_limit() -> f64 {
    Settings::default().time_limit.as_secs_f64()
}

/// Answers requests side by side. They hold their own limits on time and nodes.
#[pyfunction]
pub fn solve(py: Python, requests: Vec<String>, limits: &Limits) -> PyResult<Vec<String>> {
    let requests: Vec<Request> =
        requests.iter().map(|it| from_json(it)).collect::<Result<_, _>>()?;
    limits.run(py, |budget| {
        let (session, batch) = (session(), Batch::new(budget, &clock, |_| requests.len()));
        let answer = |request| {
            let mut search = session.start(request, batch.memory_each(), &clock);
            batch.complete(&mut search, |_| {});
            to_json(&search.into_report())
        };
        let mut reports = Vec::new();
        let Ok(()) = batch.run_in_order(requests.iter(), answer, |arrived| {
            reports.extend(arrived);
            Ok::<_, Infallible>(())
        });
        reports
    })
}

/// The report of a request that has had no search: `invalid`, or else `interrupted`.
#[pyfunction]
pub fn unstarted(request: &str) -> PyResult<String> {
    let mut report = session().start(&from_json(request)?, usize::MAX, &clock).report().clone();
    report.also = None;
    Ok(to_json(&report))
}

/// The better solutions and the stronger claims of two reports on one request.
#[pyfunction]
pub fn merge(old: &str, new: &str) -> PyResult<String> {
    let (old, new): (Report, Report) = (from_json(old)?, from_json(new)?);
    let (first, mut results) = (old.objective, Results::default());
    results.add(old);
    results.add(new);
    let (firsts, mut seconds): (Vec<_>, _) =
        results.iter().cloned().partition(|it| it.objective == first);
    let mut merged = firsts.into_iter().next().or_else(|| seconds.pop()).expect("two were added");
    merged.also = seconds.pop().map(Box::new);
    Ok(to_json(&merged))
}

fn session() -> Session {
    let mut defaults = Settings::default();
    defaults.time_limit = NO_TIME_LIMIT;
    Session::new(defaults)
}

/// Replays some moves by the plain rules.
#[pyfunction]
pub fn verify(level: &Level, moves: &str, strict: bool) -> PyResult<String> {
    let strictness = if strict { Strictness::Strict } else { Strictness::Plain };
    let game: SavedGame = moves.parse().map_err(bad_input)?;
    let report = ReplayReport::new(&level.0, &game, strictness);
    report.fault.as_ref().map_or_else(|| Ok(to_json(&report)), |fault| Err(bad_input(fault)))
}

/// Replays them as an environment does.
#[pyfunction]
pub fn verify_leniently(
    level: &Level,
    actions: GivenActions,
    encoding: Option<&Encoding>,
) -> PyResult<String> {
    let actions = actions.read(encoding.map(|it| &it.0)).map_err(bad_input)?;
    Ok(to_json(&ReplayReport::of_actions(&level.0, actions)))
}

/// Solves a level and looks it over.
#[pyfunction]
pub fn analyze(py: Python, level: &Level, limits: &Limits) -> PyResult<String> {
    let analysis = limits.run(py, |budget| solver::analyze(&level.0, budget))?;
    Ok(to_json(&AnalysisReport::new(&level.0, &analysis, false)))
}
