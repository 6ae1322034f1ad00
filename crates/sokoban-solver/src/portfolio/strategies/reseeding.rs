//! Solves the level again with other seeds, so that the optimiser has other solutions to try.

use std::future::poll_fn;
use std::sync::Arc;
use std::task::Poll;

use grid_core::Words;

use super::quick::Restarts;
use crate::board::solution_of;
use crate::parameters::named;
use crate::portfolio::context::Context;
use crate::search::Answer;
use crate::search::fess::FessTables;
use crate::search::greedy::Style;
use crate::table::SharedTables;
use crate::work::Work;

pub(super) async fn run<W: Words>(tables: Arc<SharedTables<W>>, context: Context) {
    let (level, work) = (&context.incumbent().level, &context.work);
    let mut cutoff = work.parameters().wide(named!("reseeding.cutoff"));
    for number in 1u64.. {
        let seed = context.shared.seed.wrapping_add(number << 20);
        let restarts = Restarts { context: &context, next: &0.into(), seed };
        let search = async {
            let answer = match number % work.parameters().wide(named!("reseeding.greedy_every")) {
                0 => restarts.greedy(&tables, Style::Wide).await,
                _ => restarts.fess(&tables, &FessTables::default()).await,
            };
            let Answer::Solved(pushes) = answer else { return None };
            Some(solution_of(level, &tables.board().layout, &pushes, work).await)
        };
        match run_for(search, cutoff, work).await.flatten() {
            Some(solution) => context.tell(|incumbent| incumbent.suggest(solution.into())),
            None => cutoff += cutoff / 2,
        }
        work.pass().await;
    }
}

/// Drops `search` at the end of the turn in which it has had so many `units`. A pause within a turn
/// is the caller's, and must change nothing.
async fn run_for<T>(search: impl Future<Output = T>, units: u64, work: &Work) -> Option<T> {
    let (mut search, until) = (Box::pin(search), work.units().saturating_add(units));
    poll_fn(|waker| match search.as_mut().poll(waker) {
        Poll::Pending if work.is_turn_over() && work.units() >= until => Poll::Ready(None),
        polled => polled.map(Some),
    })
    .await
}
