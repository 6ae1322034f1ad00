//! Retrograde analysis as a strategy. It solves nothing, but learns patterns for those that pull.

use std::sync::Arc;

use grid_core::Words;

use super::strategy::{Context, Coroutine, Share, Strategy};
use crate::board::SearchDirection::Backward;
use crate::work::Work;

const SHARE: u32 = 26;
/// Most levels are solved before it would pay.
const HANDICAP: u64 = 2;
const MOST_BOXES: usize = 5;

pub(super) struct PatternLearning<W: Words>(pub Arc<Context<W>>);

impl<W: Words> PatternLearning<W> {
    async fn run(&self, work: &Work) {
        let tables = &self.0.tables;
        let mut deadlocks = tables.deadlocks(Backward, work);
        for count in 2..=MOST_BOXES.min(tables.forward().targets.len() / 2) {
            if !deadlocks.learn_all(tables.forward(), count).await {
                return;
            }
        }
    }
}

impl<W: Words> Strategy for PatternLearning<W> {
    fn handicap(&self) -> u64 {
        HANDICAP
    }

    fn share(&self) -> Share {
        self.0.until_solved(SHARE)
    }

    fn start(self: Arc<Self>, work: Work) -> Coroutine {
        Box::pin(async move { self.run(&work).await })
    }
}
