//! A* and BAE* as strategies.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use grid_core::Words;

use super::forecast::Forecast;
use super::strategy::{Context, Coroutine, Share, Strategy};
use crate::search::{ExactMethod, ExactSearch, Pruning};
use crate::work::Work;

/// The bounds are exchanged with the incumbent after this much work.
const UNITS_BETWEEN_REPORTS: u64 = 8_000;
/// The share of a search that is about to end, beside which the other strategies barely run.
const SURE_SHARE: u32 = 120;
/// Until there is a solution, it is guessed to be this many times the first bound.
const GUESSED_LENGTH: u32 = 4;
/// Stands for the bound of a search that has not started.
const UNKNOWN: u32 = u32::MAX;

pub(super) struct Exact<W: Words> {
    context: Arc<Context<W>>,
    method: ExactMethod,
    /// Whether it takes the first turn, so that there is a bound from the start.
    opens: bool,
    /// The search's first and latest bound, by the objective's first measure.
    first_bound: AtomicU32,
    bound: AtomicU32,
    forecast: Forecast,
}

impl<W: Words> Exact<W> {
    pub fn new(
        context: Arc<Context<W>>,
        method: ExactMethod,
        opens: bool,
        forecast: Forecast,
    ) -> Self {
        Self {
            context,
            method,
            opens,
            first_bound: UNKNOWN.into(),
            bound: UNKNOWN.into(),
            forecast,
        }
    }

    async fn run(&self, work: &Work) {
        let Context { tables, incumbent, .. } = &*self.context;
        let mut search =
            ExactSearch::new(self.method, tables, incumbent.objective, Pruning::ALL, work).await;
        self.first_bound.store(search.bound().first, Relaxed);
        loop {
            self.bound.store(search.bound().first, Relaxed);
            incumbent.prove(search.bound());
            if incumbent.is_settled() {
                return;
            }
            self.forecast.note(search.bound().first, work.units());
            let until = work.units() + UNITS_BETWEEN_REPORTS;
            if let Some(pushes) = search.run(incumbent.upper_bound(), until).await {
                incumbent.offer(&pushes, work).await;
            }
        }
    }
}

impl<W: Words> Strategy for Exact<W> {
    /// A search is likely to be the one that ends if it has closed much of the gap between its
    /// first bound and the solution, and holds the highest bound.
    fn share(&self) -> Share {
        let (incumbent, first, bound) =
            (&self.context.incumbent, self.first_bound.load(Relaxed), self.bound.load(Relaxed));
        if bound == UNKNOWN {
            return Share::Weight(if self.opens { SURE_SHARE } else { 4 });
        }
        let open = incumbent.lower_bound().first..incumbent.upper_bound().first;
        if incumbent.objective.ranks_pushes_first()
            && !open.is_empty()
            && let Some(share) = self.forecast.share(open)
        {
            return share;
        }
        let gap = incumbent
            .upper_bound()
            .first
            .min(first.saturating_mul(GUESSED_LENGTH))
            .saturating_sub(first);
        let has_closed = |part| bound.saturating_sub(first) >= gap.div_ceil(part);
        let leads = bound >= incumbent.lower_bound().first;
        Share::Weight(match incumbent.objective.ranks_pushes_first() {
            true if has_closed(2) && gap > 0 => 30,
            false if leads && has_closed(3) => SURE_SHARE,
            for_pushes if leads && (for_pushes || has_closed(5)) => 8,
            _ => 1,
        })
    }

    fn start(self: Arc<Self>, work: Work) -> Coroutine {
        Box::pin(async move { self.run(&work).await })
    }
}
