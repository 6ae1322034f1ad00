//! Retrograde analysis solves nothing, but learns deadlock patterns for the searches that pull.

use std::sync::Arc;

use grid_core::Words;

use crate::board::SearchDirection::Backward;
use crate::parameters::named;
use crate::portfolio::context::Context;
use crate::table::SharedTables;

pub(super) async fn run<W: Words>(tables: Arc<SharedTables<W>>, Context { work, .. }: Context) {
    let mut deadlocks = tables.deadlocks(Backward, &work);
    let most_boxes = work.parameters()[named!("patterns.most_boxes")] as usize;
    for count in 2..=most_boxes.min(tables.forward().targets.len() / 2) {
        if !deadlocks.learn_all(tables.forward(), count).await {
            return;
        }
    }
}
