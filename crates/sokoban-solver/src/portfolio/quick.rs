//! The searches for a first solution, as strategies. Each ends once there is one.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use grid_core::Words;

use super::strategy::{Context, Coroutine, Share, Strategy};
use crate::board::BySearchDirection;
use crate::search::fess::{FessTables, Restart, ThreadTables};
use crate::search::greedy::{self, Style};
use crate::search::{Answer, deliver};
use crate::work::Work;

/// FESS solves most levels in its first turn, so the greedy search waits for that.
const GREEDY_HANDICAP: u64 = 1;

/// It can be started several times over, and its restarts are then dealt out among those.
pub(super) struct Quick<W: Words> {
    context: Arc<Context<W>>,
    method: QuickMethod<W>,
    share: u32,
    restarts: AtomicU64,
}

pub(super) enum QuickMethod<W: Words> {
    Delivery,
    Fess(Box<FessTables<W>>),
    Greedy(Style),
}

impl<W: Words> QuickMethod<W> {
    pub fn fess() -> Self {
        Self::Fess(Box::default())
    }
}

impl<W: Words> Quick<W> {
    pub fn new(context: Arc<Context<W>>, method: QuickMethod<W>, share: u32) -> Self {
        Self { context, method, share, restarts: 0.into() }
    }

    async fn run(&self, work: &Work) {
        let Context { tables, incumbent, .. } = &*self.context;
        let answer = match &self.method {
            QuickMethod::Delivery => deliver(tables.forward(), work).await.map(Answer::Solved),
            QuickMethod::Fess(fess) => Some(Box::pin(self.run_fess(fess, work)).await),
            QuickMethod::Greedy(style) => Some(Box::pin(self.run_greedy(*style, work)).await),
        };
        match answer {
            Some(Answer::Solved(pushes)) => incumbent.offer(&pushes, work).await,
            Some(Answer::Unsolvable) => incumbent.prove_pushes(None),
            None => {}
        }
    }

    async fn run_fess(&self, fess: &FessTables<W>, work: &Work) -> Answer {
        let Context { tables, seed, .. } = &*self.context;
        let mut own = ThreadTables::new(tables, fess, work).await;
        loop {
            match Restart::new(&mut own, self.next_restart(), *seed).run().await {
                Break(answer) => return answer,
                Continue(()) => work.checkpoint().await,
            }
        }
    }

    async fn run_greedy(&self, style: Style, work: &Work) -> Answer {
        let Context { tables, seed, .. } = &*self.context;
        let mut deadlocks = BySearchDirection::from_fn(|search| tables.deadlocks(search, work));
        loop {
            match greedy::restart(tables, &mut deadlocks, style, self.next_restart(), *seed, work)
                .await
            {
                Break(answer) => return answer,
                Continue(()) => work.checkpoint().await,
            }
        }
    }

    fn next_restart(&self) -> u64 {
        self.restarts.fetch_add(1, Relaxed)
    }
}

impl<W: Words> Strategy for Quick<W> {
    fn handicap(&self) -> u64 {
        if matches!(self.method, QuickMethod::Greedy(_)) { GREEDY_HANDICAP } else { 0 }
    }

    fn share(&self) -> Share {
        self.context.until_solved(self.share)
    }

    fn start(self: Arc<Self>, work: Work) -> Coroutine {
        Box::pin(async move { self.run(&work).await })
    }
}
