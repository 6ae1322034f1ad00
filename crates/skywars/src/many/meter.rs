//! Counts a search's work and memory against its budget.

use std::cell::Cell;

use grid_core::{Budget, Limit};

/// The result of a step that a limit may end.
pub(super) type Spend<T> = Result<T, Limit>;

/// What has been spent of a budget. A unit of work is about one visit to one node.
pub(super) struct Meter<'a> {
    budget: &'a Budget<'a>,
    work: Cell<u64>,
    next_check: Cell<u64>,
    bytes: Cell<usize>,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &'a Budget<'a>) -> Self {
        Self { budget, work: Cell::new(0), next_check: Cell::new(0), bytes: Cell::new(0) }
    }

    #[inline]
    pub fn work(&self, units: usize) -> Spend<()> {
        let work = self.work.get() + units as u64;
        self.work.set(work);
        if work < self.next_check.get() {
            return Ok(());
        }
        self.next_check.set((work + crate::STOP_INTERVAL as u64).min(self.budget.nodes()));
        self.budget.check(work, self.bytes.get())
    }

    pub fn work_done(&self) -> u64 {
        self.work.get()
    }

    /// Counts `count` values as held until the result is dropped. Call it before allocating them.
    pub fn hold<T>(&self, count: usize) -> Spend<Held<'_>> {
        let mut held = Held { total: &self.bytes, limit: self.budget.memory(), bytes: 0 };
        held.grow::<T>(count)?;
        Ok(held)
    }
}

/// Memory that counts against the budget for as long as this lives.
pub(super) struct Held<'a> {
    total: &'a Cell<usize>,
    limit: usize,
    bytes: usize,
}

impl Held<'_> {
    #[inline]
    pub fn grow<T>(&mut self, count: usize) -> Spend<()> {
        let bytes = count.saturating_mul(size_of::<T>());
        let total = self.total.get().saturating_add(bytes);
        if total > self.limit {
            return Err(Limit::Memory);
        }
        self.total.set(total);
        self.bytes += bytes;
        Ok(())
    }

    /// Pushes `value`, and counts any room that `list` takes for it.
    #[inline]
    pub fn push<T>(&mut self, list: &mut Vec<T>, value: T) -> Spend<()> {
        if list.len() == list.capacity() {
            let room = list.len().max(4);
            self.grow::<T>(room)?;
            list.reserve_exact(room);
        }
        list.push(value);
        Ok(())
    }

    /// Drops a list whose room was counted here.
    pub fn free<T>(&mut self, list: Vec<T>) {
        let bytes = list.capacity() * size_of::<T>();
        self.total.set(self.total.get() - bytes);
        self.bytes -= bytes;
    }
}

impl Drop for Held<'_> {
    fn drop(&mut self) {
        self.total.set(self.total.get() - self.bytes);
    }
}
