//! Shares a budget among the levels of a run.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use grid_core::Budget;
use grid_core::jobs::{self, InOrder};

use super::{Clock, Search, Update};

/// Memory that no search counts: a thread's stack, and what the allocator keeps back for it.
const UNCOUNTED_A_THREAD: usize = 1 << 20;
/// Fewer threads are started than would leave each less than this, since a level that runs out of
/// memory is lost and one that waits is not.
const LEAST_MEMORY_A_THREAD: usize = 24 << 20;
/// A search looks this often for threads that have no more work.
const SLICE: Duration = Duration::from_secs(1);

/// The workers of a run, each with an equal part of its threads and its memory.
pub struct Batch<'a> {
    workers: usize,
    threads: usize,
    /// How many searches are being [completed](Self::complete).
    running: AtomicUsize,
    each: Budget<'a>,
    clock: Clock<'a>,
    /// Set when results can no longer be written.
    is_abandoned: AtomicBool,
}

impl<'a> Batch<'a> {
    /// Plans for a number of jobs, which `jobs` need only count up to its argument.
    pub fn new(budget: Budget<'a>, clock: Clock<'a>, jobs: impl FnOnce(usize) -> usize) -> Self {
        let threads = budget.threads().min(budget.memory() / LEAST_MEMORY_A_THREAD).max(1);
        let workers = jobs(threads).clamp(1, threads);
        let each = budget.with_threads(threads).shared_by(workers);
        let memory = each.memory().saturating_sub(UNCOUNTED_A_THREAD * each.threads());
        Self {
            workers,
            threads,
            running: 0.into(),
            each: each.with_memory(memory),
            clock,
            is_abandoned: false.into(),
        }
    }

    /// The bytes that one job may use.
    pub fn memory_each(&self) -> usize {
        self.each.memory()
    }

    /// Runs a search with a job's memory and threads, for at most some `time`.
    pub fn with_budget<T>(&self, time: Option<Duration>, search: impl FnOnce(Budget) -> T) -> T {
        let deadline = time.map(|time| (self.clock)() + time);
        let stop = || self.is_stopped() || deadline.is_some_and(|end| (self.clock)() >= end);
        search(self.each.with_stop(&stop))
    }

    /// Runs `search` to its end, or until the run is stopped. It takes on the threads of workers that
    /// have no job left.
    pub fn complete(&self, search: &mut Search, mut on_update: impl FnMut(Update)) {
        let (mut threads, slice) = (self.each.threads(), (self.workers > 1).then_some(SLICE));
        self.running.fetch_add(1, Relaxed);
        loop {
            self.with_budget(slice, |budget| {
                search.run(budget.with_threads(threads), self.clock, &mut on_update);
            });
            if search.is_finished() || self.is_stopped() {
                break;
            }
            threads = self.threads / self.running.load(Relaxed);
        }
        self.running.fetch_sub(1, Relaxed);
    }

    /// Whether the whole run is ending early.
    pub fn is_stopped(&self) -> bool {
        self.each.is_stopped() || self.is_abandoned.load(Relaxed)
    }

    /// Does `work` on each job, until they end or the run is stopped. `collect` is called often
    /// with the results since its last call, which may be none.
    ///
    /// # Errors
    /// The first of `collect`, which stops the workers. It still gets their last results.
    pub fn run<J, R: Send, E: Send>(
        &self,
        jobs: impl Iterator<Item = J> + Send,
        work: impl Fn(J) -> R + Sync,
        mut collect: impl FnMut(Vec<R>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        jobs::collect(self.workers, jobs.take_while(|_| !self.is_stopped()), work, |results| {
            collect(results).inspect_err(|_| self.is_abandoned.store(true, Relaxed))
        })
    }

    /// Like [`run`](Self::run), with the results in the order of the jobs.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn run_in_order<J, R: Send, E: Send>(
        &self,
        jobs: impl Iterator<Item = J> + Send,
        work: impl Fn(J) -> R + Sync,
        mut collect: impl FnMut(Vec<R>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let mut order = InOrder::default();
        let work = |(index, job)| (index, work(job));
        self.run(jobs.enumerate(), work, |arrived| {
            let mut due = Vec::new();
            arrived.into_iter().for_each(|(index, result)| due.extend(order.add(index, result)));
            collect(due)
        })
    }
}
