//! Counts one turn's work, and asks the budget about it often enough.

use std::cell::Cell;

use grid_core::{Budget, Limit};

/// On a small board this is well under a millisecond.
const EFFORT_BETWEEN_POLLS: u64 = 4096;

/// A clock that reads the same on every machine: one unit is about one macro move generated.
/// Nodes would not do, since one may take a thousand times as long as the next.
pub(crate) struct Effort<'a> {
    budget: Budget<'a>,
    spent: Cell<u64>,
    nodes: Cell<u64>,
    next_poll: Cell<u64>,
    between_polls: u64,
}

impl<'a> Effort<'a> {
    /// A unit takes longer the more `words` a bitboard has.
    pub fn new(budget: Budget<'a>, words: usize) -> Self {
        let between_polls = EFFORT_BETWEEN_POLLS / words as u64;
        Self { budget, spent: 0.into(), nodes: 0.into(), next_poll: 0.into(), between_polls }
    }

    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.get()
    }

    pub fn memory(&self) -> usize {
        self.budget.memory()
    }

    #[inline]
    pub fn spend(&self, effort: usize) -> Result<(), Limit> {
        self.spent.set(self.spent() + effort as u64);
        if self.spent() < self.next_poll.get() { Ok(()) } else { self.poll() }
    }

    /// Counts a position played, which is what the budget calls a node.
    pub fn count_node(&self) -> Result<(), Limit> {
        if self.nodes() >= self.budget.nodes() {
            return Err(Limit::Nodes);
        }
        self.nodes.set(self.nodes() + 1);
        Ok(())
    }

    #[cold]
    fn poll(&self) -> Result<(), Limit> {
        self.next_poll.set(self.spent() + self.between_polls);
        if self.budget.is_stopped() { Err(Limit::Stopped) } else { Ok(()) }
    }
}
