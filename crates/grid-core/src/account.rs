//! The one account of a search's work and memory, over all its threads.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use crate::budget::{Budget, Limit};

/// The result of a step that a limit may end.
pub type Spend<T> = Result<T, Limit>;

/// One thread's view of what has been spent of a [`Budget`].
pub struct Meter<'a> {
    budget: Budget<'a>,
    interval: u64,
    total: Arc<AtomicU64>,
    memory: Arc<Memory>,
    /// Work that is not yet in the total, and how much of it makes a look at the budget due.
    unreported: Cell<u64>,
    due: Cell<u64>,
    limit: Cell<Option<Limit>>,
}

impl<'a> Meter<'a> {
    /// [`work`](Self::work) asks the stop condition once in `interval` units.
    pub fn new(budget: Budget<'a>, interval: u64) -> Self {
        let (total, memory) = (Arc::default(), Arc::new(Memory::new(budget.memory())));
        let (unreported, due, limit) = Default::default();
        Self { budget, interval, total, memory, unreported, due, limit }
    }

    /// A meter for another thread, with the same totals.
    pub fn fork(&self) -> Self {
        let mut fork = Self::new(self.budget, self.interval);
        (fork.total, fork.memory) = (self.total.clone(), self.memory.clone());
        fork
    }

    /// Counts work that is about to be done, and fails if the budget does not cover it.
    #[inline]
    pub fn work(&self, units: usize) -> Spend<()> {
        self.add(units as u64);
        if self.unreported.get() < self.due.get() { Ok(()) } else { self.settle() }
    }

    #[cold]
    fn settle(&self) -> Spend<()> {
        let left = self.budget.nodes().checked_sub(self.spent());
        self.due.set(left.map_or(0, |left| left.saturating_add(1).min(self.interval)));
        left.ok_or(Limit::Nodes)?;
        if self.budget.is_stopped() { Err(Limit::Stopped) } else { Ok(()) }
    }

    /// Counts work that has been done.
    #[inline]
    pub fn add(&self, units: u64) {
        self.unreported.set(self.unreported.get() + units);
    }

    /// The work of this thread, and what the others have reported.
    pub fn spent(&self) -> u64 {
        let units = self.unreported.take();
        self.due.set(0);
        self.total.fetch_add(units, Relaxed) + units
    }

    /// The budget for a search that comes next.
    pub fn rest(&self) -> Budget<'a> {
        let budget = self.budget.with_nodes(self.budget.nodes().saturating_sub(self.spent()));
        budget.with_memory(self.budget.memory().saturating_sub(self.memory.used.load(Relaxed)))
    }

    /// Whether a search that holds `bytes` may go on. If not, it notes why.
    pub fn allows(&self, bytes: usize) -> bool {
        self.budget.check(self.spent(), bytes).map_err(|limit| self.note(limit)).is_ok()
    }

    /// Notes a limit that a search has met.
    pub fn note(&self, limit: Limit) {
        self.limit.set(self.limit.get().or(Some(limit)));
    }

    /// The first limit that was noted.
    pub fn limit(&self) -> Option<Limit> {
        self.limit.get()
    }

    /// An entry in the account of memory, of no bytes yet.
    pub fn held(&self) -> Held {
        Held { memory: self.memory.clone(), bytes: 0 }
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.spent();
    }
}

/// Bytes in use, and their limit.
pub struct Memory {
    limit: AtomicUsize,
    used: AtomicUsize,
}

impl Memory {
    /// None of `limit` bytes are in use.
    pub fn new(limit: usize) -> Self {
        Self { limit: limit.into(), used: 0.into() }
    }

    /// The bytes allowed.
    #[inline]
    pub fn limit(&self) -> usize {
        self.limit.load(Relaxed)
    }

    /// Allows another number of bytes, which may be fewer than are in use.
    pub fn set_limit(&self, bytes: usize) {
        self.limit.store(bytes, Relaxed);
    }

    /// Whether more are in use than allowed.
    #[inline]
    pub fn is_exceeded(&self) -> bool {
        self.used.load(Relaxed) > self.limit()
    }

    /// Notes that something which took `before` bytes now takes `after`.
    #[inline]
    pub fn resize(&self, before: usize, after: usize) {
        self.used.fetch_add(after.wrapping_sub(before), Relaxed);
    }
}

/// Memory that counts against the budget for as long as this lives.
pub struct Held {
    memory: Arc<Memory>,
    bytes: usize,
}

impl Held {
    /// Counts `count` more values, if they fit. Call it before allocating them.
    pub fn grow<T>(&mut self, count: usize) -> Spend<()> {
        let bytes = count.saturating_mul(size_of::<T>());
        let add = |used: usize| used.checked_add(bytes).filter(|&sum| sum <= self.memory.limit());
        self.memory.used.fetch_update(Relaxed, Relaxed, add).map_err(|_| Limit::Memory)?;
        self.bytes += bytes;
        Ok(())
    }

    /// A list of `count` copies of `value`, counted here. Filling a long one takes time too.
    pub fn filled<T: Copy>(&mut self, value: T, count: usize, meter: &Meter) -> Spend<Vec<T>> {
        const BYTES_A_UNIT: usize = 64;
        const BYTES_AT_ONCE: usize = 1 << 16;
        let mut list = self.room(count)?;
        while list.len() < count {
            let more = (BYTES_AT_ONCE / size_of::<T>()).min(count - list.len());
            meter.work(more * size_of::<T>() / BYTES_A_UNIT)?;
            list.resize(list.len() + more, value);
        }
        Ok(list)
    }

    /// An empty list with room for `count` values, counted here.
    pub fn room<T>(&mut self, count: usize) -> Spend<Vec<T>> {
        self.grow::<T>(count)?;
        Ok(Vec::with_capacity(count))
    }

    /// Pushes `value`, and counts any room that `list` takes for it.
    #[inline]
    pub fn push<T>(&mut self, list: &mut Vec<T>, value: T) -> Spend<()> {
        if list.len() == list.capacity() {
            let room = (list.len() / 2).max(4);
            self.grow::<T>(room)?;
            list.reserve_exact(room);
        }
        list.push(value);
        Ok(())
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        self.memory.resize(self.bytes, 0);
    }
}
