//! The search by reduced costs as a strategy. In rounds of growing length, it deepens the relaxed
//! subproblems to raise the bound, and follows their wins to find a solution that meets it.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use grid_core::Words;

use super::strategy::{Context, Coroutine, Share, Strategy};
use crate::board::BySearchDirection;
use crate::board::SearchDirection::{self, Backward, Forward};
use crate::deadlock::Deadlocks;
use crate::search::reduced_cost::{Extent, Follower, PackingPlan, Prices, Subproblems, project};
use crate::work::Work;

/// The work of a task of length one, in the first round and at most.
const FIRST_UNITS: u64 = 240_000;
const MOST_UNITS: u64 = 8_000_000;
/// Where pushes do not come first, the tasks that are worth more than the least share. A solution
/// with the fewest pushes is then a good start for the optimiser.
const TASKS_FOR_MOVES: u64 = 48;
/// On a floor this small the optimiser needs no such help, and the moves may soon be proven.
const SMALL_FLOOR: usize = 80;

/// The extents of the forward and the backward relaxation that are followed, round by round.
const FOLLOWED: [[Extent; 2]; 7] = [
    [Extent::Main, Extent::Main],
    [Extent::Deep, Extent::Main],
    [Extent::Main, Extent::Deep],
    [Extent::Deep, Extent::Deep],
    [Extent::Main, Extent::Main],
    [Extent::Deep, Extent::Far],
    [Extent::Far, Extent::Main],
];

#[derive(Clone, Copy)]
enum Task {
    Deepen(SearchDirection, Extent),
    /// Looks for a cut with a higher bound.
    Tune,
    Follow(Follow),
}

/// Searches with the prover of one direction, by a packing plan from the other.
#[derive(Clone, Copy)]
struct Follow {
    search: SearchDirection,
    extents: BySearchDirection<Extent>,
    source: Source,
}

/// Where a packing plan comes from.
#[derive(Clone, Copy)]
enum Source {
    CheapestWin,
    BestSolution,
}

/// The tasks of a round, each with its length.
fn tasks(round: usize) -> [(Task, u64); 12] {
    let extents = BySearchDirection(FOLLOWED[round % FOLLOWED.len()]);
    let tuned = BySearchDirection([Extent::Tuned; 2]);
    let way = SearchDirection::BOTH[round % 2];
    let source = if round % 4 < 2 { Source::CheapestWin } else { Source::BestSolution };
    let follow = |search, extents, source| Task::Follow(Follow { search, extents, source });
    [
        (Task::Deepen(Forward, Extent::Main), 6),
        (follow(Forward, extents, Source::CheapestWin), 2),
        (follow(Backward, extents, Source::CheapestWin), 2),
        (Task::Deepen(Forward, Extent::Deep), 2),
        (Task::Deepen(Backward, [Extent::Main, Extent::Deep, Extent::Far][round % 3]), 1),
        (Task::Tune, 6),
        (Task::Deepen(Forward, Extent::Tuned), 2),
        (Task::Deepen(Backward, Extent::Tuned), 2),
        (follow(Forward, extents, Source::BestSolution), 3),
        (follow(Backward, extents, Source::BestSolution), 2),
        (follow(way, tuned, Source::CheapestWin), 2),
        (follow(way.reversed(), tuned, source), 2),
    ]
}

pub(super) struct ReducedCost<W: Words> {
    context: Arc<Context<W>>,
    tasks_done: AtomicU64,
}

impl<W: Words> ReducedCost<W> {
    pub fn new(context: Arc<Context<W>>) -> Self {
        Self { context, tasks_done: 0.into() }
    }

    async fn run(&self, work: &Work) {
        let Context { tables, incumbent, seed } = &*self.context;
        let Some(prices) = Prices::new(tables, work).await else {
            return incumbent.prove_pushes(None);
        };
        let mut subproblems = Subproblems::new(prices).await;
        let mut deadlocks = BySearchDirection::from_fn(|search| tables.deadlocks(search, work));
        let mut seed = seed.rotate_left(32);
        for round in 0.. {
            let units = MOST_UNITS.min(FIRST_UNITS * (2 + round) / 2) * tables.board().pace();
            for (task, length) in tasks(round as usize) {
                incumbent.prove_pushes(subproblems.bound());
                if incumbent.is_settled() || incumbent.open_pushes().is_empty() {
                    return;
                }
                seed = seed.wrapping_add(1);
                work.count(1, tables.board().layout.floor().len() as u64);
                work.checkpoint().await;
                let until = work.units() + length * units;
                match task {
                    Task::Deepen(search, extent) => {
                        self.deepen(&mut subproblems, search, extent, until).await
                    }
                    Task::Tune => self.tune(&mut subproblems, seed, work, until).await,
                    Task::Follow(task) => {
                        let deadlocks = &mut deadlocks[task.search];
                        self.follow(&mut subproblems, deadlocks, task, seed, work, until).await;
                    }
                }
                self.tasks_done.fetch_add(1, Relaxed);
            }
        }
    }

    /// Reports each rise of the bound as it comes.
    async fn deepen(
        &self,
        subproblems: &mut Subproblems<'_, W>,
        search: SearchDirection,
        extent: Extent,
        until: u64,
    ) {
        let incumbent = &self.context.incumbent;
        while let Some(bound) =
            subproblems.bound().filter(|&bound| bound < incumbent.open_pushes().end)
        {
            subproblems.deepen(search, extent, bound + 1, until).await;
            incumbent.prove_pushes(subproblems.bound());
            if subproblems.bound() == Some(bound) || incumbent.is_settled() {
                break;
            }
        }
    }

    async fn tune(&self, subproblems: &mut Subproblems<'_, W>, seed: u64, work: &Work, until: u64) {
        let incumbent = &self.context.incumbent;
        while work.units() < until
            && !incumbent.open_pushes().is_empty()
            && subproblems.tune(incumbent.open_pushes().end, seed).await
        {
            incumbent.prove_pushes(subproblems.bound());
        }
    }

    /// `None` if it has no longer solution to suggest.
    async fn follow<'a>(
        &self,
        subproblems: &mut Subproblems<'a, W>,
        deadlocks: &mut Deadlocks<W>,
        Follow { search, extents, source }: Follow,
        seed: u64,
        work: &Work,
        until: u64,
    ) -> Option<()> {
        let (incumbent, (prices, [own, opposite])) =
            (&self.context.incumbent, subproblems.both(search, extents)?);
        let win = match source {
            Source::CheapestWin => opposite.next_win(seed).await?,
            Source::BestSolution => {
                project(prices, &opposite.prover.relaxation, &incumbent.best_pushes()?.1)?
            }
        };
        deadlocks.catch_up();
        let plan = PackingPlan::new(prices, &opposite.prover.relaxation, win);
        // A new solution is worth a trial in the optimiser even if it starts out somewhat longer.
        let Range { start, end } = incumbent.open_pushes();
        let slack = if matches!(source, Source::CheapestWin) { end - start } else { 0 };
        let wanted = start..end.saturating_add(slack);
        let mut follower = Follower::new(prices, own, deadlocks, plan, wanted, seed).await;
        let mut longer = None;
        while let Some(pushes) = follower.run(until).await {
            if pushes.len() as u32 >= incumbent.open_pushes().end {
                longer = Some(pushes);
                continue;
            }
            longer = None;
            incumbent.offer(&pushes, work).await;
            if incumbent.is_settled() || incumbent.open_pushes().is_empty() {
                break;
            }
        }
        incumbent.suggest(incumbent.with_best_walks(&longer?, work).await);
        Some(())
    }
}

impl<W: Words> Strategy for ReducedCost<W> {
    fn share(&self) -> Share {
        let (incumbent, done) = (&self.context.incumbent, self.tasks_done.load(Relaxed));
        let open = incumbent.open_pushes();
        Share::Weight(match incumbent.objective.ranks_pushes_first() {
            _ if open.is_empty() => return Share::Done,
            false if done > TASKS_FOR_MOVES => 1,
            false if self.context.tables.board().layout.floor().len() <= SMALL_FLOOR => 3,
            false => 16,
            // Its first task usually gives the highest bound of all.
            true if done == 0 => 60,
            true if open.start >= incumbent.lower_bound().first => 24,
            true => 3,
        })
    }

    fn start(self: Arc<Self>, work: Work) -> Coroutine {
        Box::pin(async move { self.run(&work).await })
    }
}
