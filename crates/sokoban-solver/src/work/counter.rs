//! One strategy's work and memory, and the points at which it can be paused.

use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::task::{Context, Poll, Waker};

use grid_core::account::Memory;

use crate::parameters::Parameters;

/// What a node of A* costs on a small board.
pub(crate) const UNITS_PER_NODE: u64 = 16;

/// A table reports its size in steps of this, so that threads seldom touch the shared account.
const REPORTING_STEP: usize = 4 << 10;

/// A clock that reads the same on every machine.
///
/// *Units* stand for time: one is about a macro move generated. *Nodes* are positions searched,
/// which is what a budget limits and an outcome reports.
#[derive(Clone)]
pub(crate) struct Work(Arc<Counters>);

/// One thread at a time runs a strategy. These are atomic only so that it can change threads. They
/// have their cache lines to themselves, since each thread writes its own all the time.
#[repr(align(128))]
struct Counters {
    units: AtomicU64,
    /// The part of `units` that was passed, and took no time.
    passed: AtomicU64,
    nodes: AtomicU64,
    pause_at_units: AtomicU64,
    pause_at_nodes: AtomicU64,
    turn_end: AtomicU64,
    bytes: AtomicUsize,
    peak_bytes: AtomicUsize,
    memory: Arc<Memory>,
    parameters: Parameters,
}

impl Work {
    pub fn new(memory: Arc<Memory>, parameters: Parameters) -> Self {
        Self(Arc::new(Counters {
            units: 0.into(),
            passed: 0.into(),
            nodes: 0.into(),
            pause_at_units: u64::MAX.into(),
            pause_at_nodes: u64::MAX.into(),
            turn_end: 0.into(),
            bytes: 0.into(),
            peak_bytes: 0.into(),
            memory,
            parameters,
        }))
    }

    /// A new count, under the same limit on memory.
    pub fn sibling(&self) -> Self {
        Self::new(self.0.memory.clone(), self.0.parameters.clone())
    }

    pub fn unlimited() -> Self {
        Self::new(Arc::new(Memory::new(usize::MAX)), Parameters::default())
    }

    #[inline]
    pub fn units(&self) -> u64 {
        self.0.units.load(Relaxed)
    }

    /// Without the turns that it has passed.
    pub fn busy_units(&self) -> u64 {
        self.units().saturating_sub(self.0.passed.load(Relaxed))
    }

    #[inline]
    pub fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }

    #[inline]
    pub fn spend(&self, units: u64) {
        self.0.units.store(self.units() + units, Relaxed);
    }

    /// Counts `nodes` that each took `units`.
    #[inline]
    pub fn count(&self, nodes: u64, units: u64) {
        self.0.nodes.store(self.nodes() + nodes, Relaxed);
        self.spend(nodes * units);
    }

    /// Pauses the search if the scheduler has asked for that.
    #[inline]
    pub fn checkpoint(&self) -> Checkpoint<'_> {
        Checkpoint(self)
    }

    /// Gives up the rest of the turn, which counts as spent.
    pub async fn pass(&self) {
        let rest = self.0.turn_end.load(Relaxed).saturating_sub(self.units());
        self.spend(rest);
        self.0.passed.fetch_add(rest, Relaxed);
        self.end_turn();
        self.checkpoint().await;
    }

    /// An entry in the account of memory, of no bytes yet.
    pub fn hold(&self) -> Held {
        Held { work: self.clone(), bytes: 0 }
    }

    /// An entry for `bytes` that are about to be allocated. If the limit forbids them, the search
    /// does not get past this point.
    pub async fn reserve(&self, bytes: usize) -> Held {
        let mut held = self.hold();
        held.resize(bytes);
        self.checkpoint().await;
        held
    }

    /// All that its entries add up to.
    pub fn bytes(&self) -> usize {
        self.0.bytes.load(Relaxed)
    }

    pub fn peak_bytes(&self) -> usize {
        self.0.peak_bytes.load(Relaxed)
    }

    /// They travel with the count because every search has one.
    #[inline]
    pub fn parameters(&self) -> &Parameters {
        &self.0.parameters
    }

    pub fn memory(&self) -> &Memory {
        &self.0.memory
    }

    pub fn start_turn(&self, units: u64) {
        self.0.turn_end.store(self.units().saturating_add(units), Relaxed);
    }

    pub fn is_turn_over(&self) -> bool {
        self.units() >= self.0.turn_end.load(Relaxed)
    }

    /// Lets `search` go on for `units` or `nodes`, within its turn. Returns its result if it ends.
    pub fn resume<T>(
        &self,
        search: Pin<&mut (impl Future<Output = T> + ?Sized)>,
        units: u64,
        nodes: u64,
    ) -> Poll<T> {
        let pause = self.units().saturating_add(units).min(self.0.turn_end.load(Relaxed));
        self.0.pause_at_units.store(pause, Relaxed);
        self.0.pause_at_nodes.store(self.nodes().saturating_add(nodes), Relaxed);
        search.poll(&mut Context::from_waker(Waker::noop()))
    }

    /// Runs `search` to its end, where there is no scheduler.
    pub fn complete<T>(&self, search: impl Future<Output = T>) -> T {
        let mut search = pin!(search);
        loop {
            self.start_turn(u64::from(u32::MAX));
            if let Poll::Ready(result) = self.resume(search.as_mut(), u64::MAX, u64::MAX) {
                return result;
            }
        }
    }

    fn end_turn(&self) {
        self.0.turn_end.store(0, Relaxed);
        self.0.pause_at_units.store(0, Relaxed);
    }
}

/// Is ready unless a pause is due.
#[must_use]
pub(crate) struct Checkpoint<'a>(&'a Work);

impl Future for Checkpoint<'_> {
    type Output = ();

    #[inline(always)]
    fn poll(self: Pin<&mut Self>, _: &mut Context) -> Poll<()> {
        let (work, counters) = (self.0, &*self.0.0);
        let is_due = work.units() >= counters.pause_at_units.load(Relaxed)
            || work.nodes() >= counters.pause_at_nodes.load(Relaxed);
        if is_due { Poll::Pending } else { Poll::Ready(()) }
    }
}

/// The bytes of one table in the account, until it is dropped.
pub(crate) struct Held {
    work: Work,
    bytes: usize,
}

impl Held {
    /// Notes the table's size. Going over the limit ends the turn at the next checkpoint.
    #[inline]
    pub fn set(&mut self, bytes: usize) {
        if bytes.abs_diff(self.bytes) >= REPORTING_STEP {
            self.resize(bytes);
        }
    }

    fn resize(&mut self, bytes: usize) {
        let Counters { bytes: own, peak_bytes, memory, .. } = &*self.work.0;
        own.fetch_add(bytes.wrapping_sub(self.bytes), Relaxed);
        peak_bytes.fetch_max(own.load(Relaxed), Relaxed);
        memory.resize(self.bytes, bytes);
        if bytes > self.bytes && memory.is_exceeded() {
            self.work.end_turn();
        }
        self.bytes = bytes;
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        self.resize(0);
    }
}
