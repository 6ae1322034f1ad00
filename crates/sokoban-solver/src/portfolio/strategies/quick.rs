//! The searches for a first solution. Each ends once there is one.

use std::ops::ControlFlow::{self, Break};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use grid_core::Words;

use crate::board::{BySearchDirection, steps_of};
use crate::outcome::Closest;
use crate::portfolio::context::Context;
use crate::search::fess::{FessTables, Restart, ThreadTables};
use crate::search::greedy::{self, Style};
use crate::search::lns::Lns;
use crate::search::{Answer, deliver};
use crate::table::SharedTables;
use crate::work::Work;

pub(super) async fn delivery<W: Words>(tables: Arc<SharedTables<W>>, context: Context) {
    if let Some(pushes) = deliver(tables.forward(), &context.work).await {
        context.offer(&pushes).await;
    }
}

pub(super) async fn fess<W: Words>(
    fess: Arc<FessTables<W>>,
    tables: Arc<SharedTables<W>>,
    context: Context,
) {
    tell(&context, Restarts::of(&context).fess(&tables, &fess).await).await;
}

pub(super) async fn greedy<W: Words>(style: Style, tables: Arc<SharedTables<W>>, context: Context) {
    tell(&context, Restarts::of(&context).greedy(&tables, style).await).await;
}

pub(super) async fn lns<W: Words>(
    fess: Arc<FessTables<W>>,
    tables: Arc<SharedTables<W>>,
    context: Context,
) {
    tell(&context, Restarts::of(&context).lns(&tables, &fess).await).await;
}

/// Its work is not counted, since it is no part of the search.
pub(super) fn closest<W: Words>(tables: &SharedTables<W>, fess: &FessTables<W>) -> Option<Closest> {
    let (closest, layout, work) =
        (fess.closest().clone(), &tables.board().layout, Work::unlimited());
    let (pushes, _) = work.complete(closest.route?.play(tables.forward(), &work))?;
    let packing_order = closest.order.iter().map(|&goal| layout.position(goal)).collect();
    let moves = work.complete(steps_of(layout, &pushes, &work));
    Some(Closest { moves, packed: closest.packed, packing_order })
}

async fn tell(context: &Context, answer: Answer) {
    match answer {
        Answer::Solved(pushes) => context.offer(&pushes).await,
        Answer::Unsolvable => context.prove_pushes(None),
    }
}

/// A series of restarts, which goes on until one has an answer.
#[derive(Clone, Copy)]
pub(super) struct Restarts<'a> {
    pub context: &'a Context,
    pub next: &'a AtomicU64,
    pub seed: u64,
}

impl<'a> Restarts<'a> {
    /// The series that all copies of a strategy share.
    fn of(context: &'a Context) -> Self {
        Self {
            context,
            next: &context.shared.restarts[context.strategy],
            seed: context.shared.seed,
        }
    }

    pub async fn fess<W: Words>(self, tables: &SharedTables<W>, fess: &FessTables<W>) -> Answer {
        let mut own = ThreadTables::new(tables, fess, &self.context.work).await;
        loop {
            let restart = Restart::new(&mut own, self.next.fetch_add(1, Relaxed), self.seed);
            if let Break(answer) = self.counted(restart.run()).await {
                return answer;
            }
        }
    }

    pub async fn greedy<W: Words>(self, tables: &SharedTables<W>, style: Style) -> Answer {
        let Context { work, shared, .. } = self.context;
        let mut deadlocks = BySearchDirection::from_fn(|search| tables.deadlocks(search, work));
        loop {
            let (number, threads) = (self.next.fetch_add(1, Relaxed), shared.threads.load(Relaxed));
            let restart =
                greedy::restart(tables, &mut deadlocks, style, number, self.seed, threads, work);
            if let Break(answer) = self.counted(restart).await {
                return answer;
            }
        }
    }

    async fn lns<W: Words>(self, tables: &SharedTables<W>, fess: &FessTables<W>) -> Answer {
        let work = &self.context.work;
        let mut lns = Lns::new(tables, fess.elite(tables.board(), work).await, work);
        loop {
            let restart = lns.restart(self.next.fetch_add(1, Relaxed), self.seed);
            if let Break(answer) = self.counted(restart).await {
                return answer;
            }
        }
    }

    async fn counted(
        self,
        restart: impl Future<Output = ControlFlow<Answer>>,
    ) -> ControlFlow<Answer> {
        let Context { strategy, work, shared } = self.context;
        let first_unit = work.busy_units();
        let flow = Box::pin(restart).await;
        shared.statistics().note_restart(*strategy, work.busy_units() - first_unit);
        if flow.is_continue() {
            work.checkpoint().await;
        }
        flow
    }
}
