//! One budget, spent on many searches in turn.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use grid_core::{Budget, Limit};

use crate::outcome::Event;
use crate::outcome::{Outcome, Progress};
use crate::solver::Solver;

/// A [`Budget`], the work spent of it, and the first limit that a search has met.
pub(super) struct Allowance<'a> {
    budget: Budget<'a>,
    nodes: u64,
    limit: Option<Limit>,
}

impl<'a> Allowance<'a> {
    pub fn new(budget: Budget<'a>) -> Self {
        Self { budget, nodes: 0, limit: None }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    pub fn spend(&mut self, nodes: u64) {
        self.nodes += nodes;
    }

    /// The budget for the next search.
    pub fn rest(&self) -> Budget<'a> {
        self.budget.with_nodes(self.budget.nodes().saturating_sub(self.nodes))
    }

    /// Whether a search that holds `bytes` may go on.
    pub fn allows(&mut self, bytes: usize) -> bool {
        let limit = self.budget.check(self.nodes, bytes).err();
        self.limit = self.limit.or(limit);
        limit.is_none()
    }

    /// A solver has ended unfinished. If it had time and work left, it lacked memory.
    pub fn note_limit(&mut self) {
        if self.allows(0) {
            self.limit.get_or_insert(Limit::Memory);
        }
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
