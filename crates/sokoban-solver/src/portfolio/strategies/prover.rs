//! The reduced costs' prover on the whole level.

use std::sync::Arc;

use grid_core::Words;

use crate::board::SearchDirection;
use crate::portfolio::context::Context;
use crate::search::reduced_cost::{CompleteProver, Prices};
use crate::table::SharedTables;

/// Its forecast is renewed after this much work, and an eighth of what it has had.
const UNITS_BETWEEN_REPORTS: u64 = 100_000;

pub(super) async fn run<W: Words>(
    search: SearchDirection,
    tables: Arc<SharedTables<W>>,
    context: Context,
) {
    let (incumbent, work) = (context.incumbent(), &context.work);
    let Some(prices) = Prices::new(&tables, work).await else {
        return context.prove_pushes(None);
    };
    let mut prover = CompleteProver::new(&prices, search).await;
    loop {
        context.prove_pushes(prover.bound());
        let Some(bound) = prover.bound().filter(|_| !incumbent.open_pushes().is_empty()) else {
            return;
        };
        context.note_bound(bound);
        let units = UNITS_BETWEEN_REPORTS * tables.board().pace() + work.units() / 8;
        if let Some(pushes) = prover.run(work.units() + units).await {
            return context.offer(&pushes).await;
        }
    }
}
