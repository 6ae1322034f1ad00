//! Running the solver as one of many searches on one budget.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use grid_core::account::Meter;
use grid_core::{Budget, Limit};

use crate::outcome::{Event, Outcome, Progress};
use crate::solver::Solver;

/// A solver has ended unfinished. If it had time and work left, it lacked memory.
pub(super) fn note_unfinished(meter: &Meter) {
    if meter.allows(0) {
        meter.note(Limit::Memory);
    }
}

/// Runs `solver`, but no further than to progress that is `enough`. Also says whether that came.
pub(super) fn run_until(
    solver: &mut Solver,
    budget: Budget,
    enough: impl Fn(Progress) -> bool,
) -> (Outcome, bool) {
    let is_enough = AtomicBool::new(false);
    let stop = || is_enough.load(Relaxed) || budget.is_stopped();
    let outcome = solver.run(budget.with_stop(&stop), |event| {
        if let Event::Progress(now) = event {
            is_enough.fetch_or(enough(now), Relaxed);
        }
    });
    (outcome, is_enough.into_inner())
}
