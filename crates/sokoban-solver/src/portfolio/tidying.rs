//! The tidy-up as a strategy. It is the only one that goes on after a proof.
//!
//! The library does not know when a limit will come, so it tidies each new solution as it arrives.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::incumbent::Incumbent;
use super::strategy::{Coroutine, Share, Strategy, ViewMaker};
use crate::level::Solution;
use crate::optimize::{MOST_MOVES, Tidy};
use crate::work::Work;

const SHARE: u32 = 2;
/// Until the others have done this much work, it waits for their proof.
const FIRST_UNIT: u64 = 256_000;
/// A solution gets this much work for each push, up to a few milliseconds.
const UNITS_PER_PUSH: u64 = 512;
const MOST_UNITS_BY_LENGTH: u64 = 48_000;
/// And it gets this part of the others' work so far, up to some tenths of a second.
const PARTS_OF_WORK: u64 = 16;
const MOST_UNITS: u64 = 2_000_000;
/// The same solution is tidied again when it may have this many times the work.
const GROWTH: u64 = 4;

pub(super) struct Tidying {
    incumbent: Arc<Incumbent>,
    view: ViewMaker,
    /// The work of all other strategies.
    others_units: AtomicU64,
    /// The last solution that it has tidied, and the work that was allowed.
    last: Mutex<Option<(Arc<Solution>, u64)>>,
}

impl Tidying {
    pub fn new(incumbent: Arc<Incumbent>, view: ViewMaker) -> Self {
        Self { incumbent, view, others_units: 0.into(), last: Mutex::default() }
    }

    pub fn note_work(&self, units: u64) {
        self.others_units.fetch_add(units, Relaxed);
    }

    /// The best solution and the work for it, if it needs tidying.
    pub fn due(&self) -> Option<(Arc<Solution>, u64)> {
        let best =
            self.incumbent.best().filter(|it| (1..MOST_MOVES).contains(&it.metrics().moves))?;
        let cutoff = MOST_UNITS_BY_LENGTH.min(UNITS_PER_PUSH * u64::from(best.metrics().pushes))
            + MOST_UNITS.min(self.others_units.load(Relaxed) / PARTS_OF_WORK);
        let is_tidy =
            |(last, units): &(_, u64)| Arc::ptr_eq(last, &best) && cutoff < GROWTH * units;
        (!self.last().as_ref().is_some_and(is_tidy)).then_some((best, cutoff))
    }

    async fn run(&self, work: &Work) {
        let (incumbent, mut view) = (&self.incumbent, (self.view)(work));
        loop {
            if let Some((mut solution, cutoff)) = self.due() {
                let until = work.units() + cutoff;
                let mut tidy = Tidy::new(incumbent.pushes_of(&solution), incumbent.objective);
                loop {
                    let tidied = incumbent.with_best_walks(&tidy.pushes, work).await;
                    if incumbent.keep(tidied.clone()) {
                        solution = tidied;
                    }
                    let is_best =
                        incumbent.best().is_some_and(|best| Arc::ptr_eq(&best, &solution));
                    if !is_best || !tidy.gain(&mut view, until).await {
                        break;
                    }
                }
                *self.last() = Some((solution, cutoff));
            }
            work.pass().await;
        }
    }

    fn last(&self) -> MutexGuard<'_, Option<(Arc<Solution>, u64)>> {
        self.last.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Strategy for Tidying {
    fn share(&self) -> Share {
        let is_early = self.others_units.load(Relaxed) < FIRST_UNIT && !self.incumbent.is_settled();
        if is_early || self.due().is_none() { Share::Idle } else { Share::Weight(SHARE) }
    }

    fn start(self: Arc<Self>, work: Work) -> Coroutine {
        Box::pin(async move { self.run(&work).await })
    }
}
