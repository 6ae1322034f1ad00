//! Solves the level again with other seeds, so that the optimiser has other solutions to try.

use std::future::poll_fn;
use std::sync::Arc;
use std::task::Poll;

use grid_core::Words;

use super::incumbent::Incumbent;
use super::optimizer::OptimizerStrategy;
use super::quick::{Quick, QuickMethod};
use super::strategy::{Context, Coroutine, Share, Strategy};
use crate::outcome::Objective;
use crate::search::greedy::Style;
use crate::work::Work;

/// It gets one part of the time for so many of the optimiser's.
const OPTIMIZER_PARTS: u32 = 10;
/// It waits until the optimiser has done this much work.
const FIRST_UNIT: u64 = 1_000_000;
/// A search is given up after this much work, and the next may then take half as much again.
const FIRST_CUTOFF: u64 = 2_000_000;
/// One search in this many is the greedy one.
const GREEDY_EVERY: u64 = 4;

pub(super) struct Reseeding<W: Words> {
    pub context: Arc<Context<W>>,
    pub strategy: Arc<OptimizerStrategy>,
}

impl<W: Words> Reseeding<W> {
    async fn run(&self, work: &Work) {
        let Context { tables, incumbent, seed } = &*self.context;
        let mut cutoff = FIRST_CUTOFF;
        for number in 1u64.. {
            let layout = tables.board().layout.clone();
            let found = Arc::new(Incumbent::new(incumbent.level.clone(), layout, Objective::Any));
            let seed = seed.wrapping_add(number << 20);
            let context =
                Arc::new(Context { tables: tables.clone(), incumbent: found.clone(), seed });
            let method = if number % GREEDY_EVERY == 0 {
                QuickMethod::Greedy(Style::Wide)
            } else {
                QuickMethod::fess()
            };
            run_for(Arc::new(Quick::new(context, method, 1)).start(work.clone()), cutoff, work)
                .await;
            match found.best() {
                Some(solution) => incumbent.suggest(solution),
                None => cutoff += cutoff / 2,
            }
            work.pass().await;
        }
    }
}

impl<W: Words> Strategy for Reseeding<W> {
    fn share(&self) -> Share {
        let is_wanted =
            self.strategy.optimizer.units() >= FIRST_UNIT && !self.context.incumbent.has_other();
        match self.strategy.share() {
            Share::Weight(share) if is_wanted => Share::Weight(share.div_ceil(OPTIMIZER_PARTS)),
            _ => Share::Idle,
        }
    }

    fn start(self: Arc<Self>, work: Work) -> Coroutine {
        Box::pin(async move { self.run(&work).await })
    }
}

/// Drops `search` at the end of the turn in which it has had so many `units`. A pause within a turn
/// is the caller's, and must change nothing.
async fn run_for(mut search: Coroutine, units: u64, work: &Work) {
    let until = work.units().saturating_add(units);
    poll_fn(|waker| match search.as_mut().poll(waker) {
        Poll::Pending if work.is_turn_over() && work.units() >= until => Poll::Ready(()),
        polled => polled,
    })
    .await;
}
