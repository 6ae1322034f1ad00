//! A* and BAE*.

use std::sync::Arc;

use grid_core::Words;

use crate::portfolio::context::Context;
use crate::search::{ExactMethod, ExactSearch, Pruning};
use crate::table::SharedTables;

/// The bounds are exchanged with the incumbent after this much work.
const UNITS_BETWEEN_REPORTS: u64 = 8_000;

pub(super) async fn run<W: Words>(
    method: ExactMethod,
    tables: Arc<SharedTables<W>>,
    context: Context,
) {
    let (incumbent, work) = (context.incumbent(), &context.work);
    let mut search =
        ExactSearch::new(method, &tables, incumbent.objective, Pruning::ALL, work).await;
    loop {
        context.prove(search.bound());
        if incumbent.is_settled() {
            return;
        }
        context.note_bound(search.bound().first);
        let until = work.units() + UNITS_BETWEEN_REPORTS;
        if let Some(pushes) = search.run(incumbent.upper_bound(), until).await {
            context.offer(&pushes).await;
        }
    }
}
