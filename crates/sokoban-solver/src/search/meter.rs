//! Counts a search's work against its budget.

use grid_core::{Budget, Limit};

use crate::analysis::Board;

/// Asking the stop condition may read a clock, so it is asked about once in this many squares of
/// floor walked.
const SQUARES_BETWEEN_CHECKS: usize = 1 << 14;

/// The work done under one budget.
pub(crate) struct Meter<'a> {
    budget: Budget<'a>,
    nodes: u64,
    stride: u64,
    next_check: u64,
}

impl<'a> Meter<'a> {
    pub fn new(board: &Board, budget: Budget<'a>) -> Self {
        let weight = board.table_len() + board.boxes.len().pow(2);
        let stride = (SQUARES_BETWEEN_CHECKS / weight).max(1) as u64;
        Self { budget, nodes: 0, stride, next_check: 0 }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// For a search that keeps to the budget by itself, and then [counts](Self::count) its work.
    pub fn budget_left(&self) -> Budget<'a> {
        self.budget.with_nodes(self.budget.nodes().saturating_sub(self.nodes))
    }

    pub fn count(&mut self, nodes: u64) {
        self.nodes += nodes;
    }

    /// Asks to do `nodes` more work while holding `bytes`.
    #[inline]
    pub fn spend(&mut self, nodes: u64, bytes: usize) -> Result<(), Limit> {
        if self.nodes >= self.next_check {
            self.check(bytes)?;
        }
        self.nodes += nodes;
        Ok(())
    }

    /// For the middle of a node, which on a board with hundreds of boxes is long enough to matter.
    #[inline]
    pub fn poll(&self) -> Result<(), Limit> {
        if self.stride == 1 && self.budget.is_stopped() { Err(Limit::Stopped) } else { Ok(()) }
    }

    /// Runs `work`, which meets [`Limit::Nodes`] once it has done `nodes`.
    pub fn within<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.budget;
        self.budget = outer.with_nodes(outer.nodes().min(self.nodes.saturating_add(nodes)));
        self.next_check = self.next_check.min(self.budget.nodes());
        let result = work(self);
        self.budget = outer;
        result
    }

    /// Like [`Self::within`], but `None` stands for having used up `nodes`.
    pub fn attempt<T>(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Limit>,
    ) -> Result<Option<T>, Limit> {
        match self.within(nodes, work) {
            Err(Limit::Nodes) if self.nodes < self.budget.nodes() => Ok(None),
            ended => ended.map(Some),
        }
    }

    /// Asks the budget now, as before a large allocation.
    pub fn check(&mut self, bytes: usize) -> Result<(), Limit> {
        self.budget.check(self.nodes, bytes)?;
        self.next_check = (self.nodes + self.stride).min(self.budget.nodes());
        Ok(())
    }
}
