use std::fmt;

use serde::{Deserialize, Serialize};

/// What a search may spend. The default is one thread and no limit.
///
/// A library reads no clock and catches no signal: the caller ties those to the stop condition.
///
/// ```
/// use std::time::{Duration, Instant};
/// use grid_core::{Budget, Limit};
///
/// let deadline = Instant::now() + Duration::from_secs(60);
/// let late = || Instant::now() >= deadline;
/// let budget = Budget::new().with_nodes(1_000).with_stop(&late);
/// assert_eq!(budget.check(1_000, 0), Err(Limit::Nodes));
/// ```
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    memory: usize,
    nodes: u64,
    threads: usize,
    stop: &'a (dyn Fn() -> bool + Sync),
}

/// The part of a [`Budget`] that ended a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// The stop condition held.
    Stopped,
    /// Going on would take more memory than allowed.
    Memory,
    /// The work allowed is done.
    Nodes,
}

/// What ended some work before it was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum LimitMet {
    /// The time limit.
    OutOfTime,
    /// The memory limit.
    OutOfMemory,
    /// The node limit.
    OutOfNodes,
    /// The caller stopped or paused it.
    Interrupted,
}

impl LimitMet {
    /// `is_late` says whether it was the time limit that made the stop condition hold.
    pub fn new(limit: Limit, is_late: bool) -> Self {
        match limit {
            Limit::Memory => Self::OutOfMemory,
            Limit::Nodes => Self::OutOfNodes,
            Limit::Stopped if is_late => Self::OutOfTime,
            Limit::Stopped => Self::Interrupted,
        }
    }
}

impl<'a> Budget<'a> {
    /// One thread and no limit.
    pub fn new() -> Self {
        Self { memory: usize::MAX, nodes: u64::MAX, threads: 1, stop: &|| false }
    }

    /// Allows the search's tables this many bytes, over all its threads.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Allows this much work. On one thread, that gives the same result on every machine.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Allows this many threads, and at least the caller's.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// Ends the search soon after `stop` returns true. It is asked often, so it must be cheap.
    #[must_use]
    pub fn with_stop<'b>(self, stop: &'b (dyn Fn() -> bool + Sync)) -> Budget<'b> {
        Budget { memory: self.memory, nodes: self.nodes, threads: self.threads, stop }
    }

    /// What each of so many workers gets: an equal part of the memory and of the threads.
    #[must_use]
    pub fn shared_by(self, workers: usize) -> Self {
        self.with_memory(self.memory / workers).with_threads(self.threads / workers)
    }

    /// The bytes allowed; `usize::MAX` without a limit.
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// The work allowed; `u64::MAX` without a limit.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The threads allowed.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Asks the stop condition.
    pub fn is_stopped(&self) -> bool {
        (self.stop)()
    }

    /// Whether a search that has done `nodes` of work and holds `bytes` may go on.
    ///
    /// # Errors
    /// The limit that it has met.
    pub fn check(&self, nodes: u64, bytes: usize) -> Result<(), Limit> {
        if nodes >= self.nodes {
            Err(Limit::Nodes)
        } else if bytes > self.memory {
            Err(Limit::Memory)
        } else if self.is_stopped() {
            Err(Limit::Stopped)
        } else {
            Ok(())
        }
    }
}

impl Default for Budget<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Budget<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("memory", &self.memory)
            .field("nodes", &self.nodes)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
