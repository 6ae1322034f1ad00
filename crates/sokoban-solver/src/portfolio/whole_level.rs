//! The reduced costs' prover on the whole level, as a strategy.

use std::sync::Arc;

use grid_core::Words;

use super::forecast::Forecast;
use super::strategy::{Context, Coroutine, Share, Strategy};
use crate::board::SearchDirection;
use crate::search::reduced_cost::{CompleteProver, Prices};
use crate::work::Work;

/// Until it has had a turn.
const FIRST_SHARE: u32 = 16;
/// Its forecast is renewed after this much work, and an eighth of what it has had.
const UNITS_BETWEEN_REPORTS: u64 = 100_000;

pub(super) struct WholeLevelProof<W: Words> {
    pub context: Arc<Context<W>>,
    pub search: SearchDirection,
    pub forecast: Forecast,
}

impl<W: Words> WholeLevelProof<W> {
    async fn run(&self, work: &Work) {
        let Context { tables, incumbent, .. } = &*self.context;
        let Some(prices) = Prices::new(tables, work).await else {
            return incumbent.prove_pushes(None);
        };
        let mut search = CompleteProver::new(&prices, self.search).await;
        loop {
            incumbent.prove_pushes(search.bound());
            let Some(bound) = search.bound().filter(|_| !incumbent.open_pushes().is_empty()) else {
                return;
            };
            self.forecast.note(bound, work.units());
            let units = UNITS_BETWEEN_REPORTS * tables.board().pace() + work.units() / 8;
            if let Some(pushes) = search.run(work.units() + units).await {
                incumbent.offer(&pushes, work).await;
                return;
            }
        }
    }
}

impl<W: Words> Strategy for WholeLevelProof<W> {
    fn share(&self) -> Share {
        let incumbent = &self.context.incumbent;
        let open = incumbent.lower_bound().first..incumbent.upper_bound().first;
        match open.is_empty() {
            true => Share::Done,
            false => self.forecast.share(open).unwrap_or(Share::Weight(FIRST_SHARE)),
        }
    }

    fn start(self: Arc<Self>, work: Work) -> Coroutine {
        Box::pin(async move { self.run(&work).await })
    }
}
