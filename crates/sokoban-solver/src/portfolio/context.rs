//! What a running strategy works with, and how it tells the others what it has found.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::incumbent::Incumbent;
use super::policy::Policy;
use super::state::Reports;
use super::statistics::Statistics;
use super::strategy::{ByStrategy, Strategy};
use crate::board::Push;
use crate::cost::Cost;
use crate::optimize::Optimizer;
use crate::work::Work;

/// What the strategies of a level share, whatever the storage of its board.
pub(super) struct Shared {
    pub incumbent: Arc<Incumbent>,
    pub policy: Policy,
    pub seed: u64,
    pub threads: AtomicUsize,
    /// The number of each quick search's next restart. Its copies take them in turn.
    pub restarts: ByStrategy<AtomicU64>,
    pub optimizer: Optimizer,
    /// Copies of the optimiser's own members take turns with other solutions.
    pub is_turn_of_others: AtomicBool,
    reports: Mutex<Reports>,
    statistics: Mutex<Statistics>,
}

impl Shared {
    pub fn new(incumbent: Arc<Incumbent>, policy: Policy, seed: u64) -> Self {
        let (restarts, reports, statistics) = Default::default();
        Self {
            optimizer: Optimizer::new(incumbent.objective, seed),
            is_turn_of_others: true.into(),
            threads: 1.into(),
            incumbent,
            policy,
            seed,
            restarts,
            reports,
            statistics,
        }
    }

    pub fn reports(&self) -> MutexGuard<'_, Reports> {
        self.reports.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn statistics(&self) -> MutexGuard<'_, Statistics> {
        self.statistics.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One copy of one strategy.
pub(super) struct Context {
    pub strategy: Strategy,
    pub work: Work,
    pub shared: Arc<Shared>,
}

impl Context {
    /// For reading. A change goes through [`Self::tell`].
    pub fn incumbent(&self) -> &Incumbent {
        &self.shared.incumbent
    }

    /// Changes the incumbent, and takes the credit.
    pub fn tell<T>(&self, change: impl FnOnce(&Incumbent) -> T) -> T {
        let (incumbent, mut statistics) = (self.incumbent(), self.shared.statistics());
        let before = incumbent.bounds();
        let result = change(incumbent);
        statistics.credit(self.strategy, &before, &incumbent.bounds());
        result
    }

    /// Joins `pushes` by walks, and keeps the result if it is the best.
    pub async fn offer(&self, pushes: &[Push]) {
        let solution = self.incumbent().with_walks(pushes, &self.work).await;
        self.tell(|incumbent| incumbent.keep(solution));
    }

    pub fn prove(&self, bound: Cost) {
        self.tell(|incumbent| incumbent.prove(bound));
    }

    pub fn prove_pushes(&self, pushes: Option<u32>) {
        self.tell(|incumbent| incumbent.prove_pushes(pushes));
    }

    /// Tells the policy what the bound of a complete search is now.
    pub fn note_bound(&self, bound: u32) {
        self.shared.reports().forecasts[self.strategy].note(bound, self.work.units());
    }
}
