//! The search by reduced costs as a strategy. In rounds of growing length, it deepens the relaxed
//! subproblems to raise the bound, and follows their wins to find a solution that meets it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use grid_core::Words;

use super::strategy::{Context, Coroutine, Share, Strategy};
use crate::board::BySearchDirection;
use crate::board::SearchDirection::{self, Backward, Forward};
use crate::deadlock::Deadlocks;
use crate::search::reduced_cost::{Cut, Follower, PackingPlan, Prices, Subproblems, project};
use crate::work::Work;

/// The work of a task of length one, in the first round and at most.
const FIRST_UNITS: u64 = 240_000;
const MOST_UNITS: u64 = 8_000_000;
/// Where pushes do not come first, the tasks that are worth more than the least share. A solution
/// with the fewest pushes is then a good plan for the optimiser.
const TASKS_FOR_MOVES: u64 = 32;
/// On a floor this small the optimiser needs no such help, and the moves may soon be proven.
const SMALL_FLOOR: usize = 80;

/// The cuts of the forward and the backward relaxation that are followed, round by round.
const FOLLOWED: [[Cut; 2]; 7] = [
    [Cut::Main, Cut::Main],
    [Cut::Deep, Cut::Main],
    [Cut::Main, Cut::Deep],
    [Cut::Deep, Cut::Deep],
    [Cut::Main, Cut::Main],
    [Cut::Deep, Cut::Far],
    [Cut::Far, Cut::Main],
];

#[derive(Clone, Copy)]
enum Task {
    Deepen(SearchDirection, Cut),
    /// Searches with the prover of this direction, by a packing plan from the other.
    Follow(SearchDirection, BySearchDirection<Cut>, Source),
}

/// Where a packing plan comes from.
#[derive(Clone, Copy)]
enum Source {
    CheapestWin,
    BestSolution,
}

/// The tasks of a round, each with its length. Once every pair of cuts has been followed, the bound
/// is likely too low, and only the relaxation that is the whole level can always raise it.
fn tasks(round: usize) -> [(Task, u64); 8] {
    let cuts = BySearchDirection(FOLLOWED[round % FOLLOWED.len()]);
    [
        (Task::Deepen(Forward, Cut::Main), 6),
        (Task::Follow(Forward, cuts, Source::CheapestWin), 2),
        (Task::Follow(Backward, cuts, Source::CheapestWin), 2),
        (Task::Deepen(Forward, Cut::Deep), 2),
        (Task::Deepen(Backward, [Cut::Main, Cut::Deep, Cut::Far][round % 3]), 1),
        (Task::Deepen(Forward, Cut::Far), if round < FOLLOWED.len() { 1 } else { 5 }),
        (Task::Follow(Forward, cuts, Source::BestSolution), 3),
        (Task::Follow(Backward, cuts, Source::BestSolution), 2),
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
        let mut subproblems = Subproblems::new(&prices).await;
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
                    Task::Deepen(search, cut) => {
                        self.deepen(&mut subproblems, search, cut, until).await
                    }
                    Task::Follow(search, cuts, source) => {
                        let tools = (&prices, &mut subproblems, &mut deadlocks[search]);
                        self.follow(tools, (search, cuts, source), seed, (work, until)).await;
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
        cut: Cut,
        until: u64,
    ) {
        let incumbent = &self.context.incumbent;
        while let Some(bound) =
            subproblems.bound().filter(|&bound| bound < incumbent.open_pushes().end)
        {
            subproblems.deepen(search, cut, bound + 1, until).await;
            incumbent.prove_pushes(subproblems.bound());
            if subproblems.bound() == Some(bound) || incumbent.is_settled() {
                break;
            }
        }
    }

    async fn follow<'a>(
        &self,
        (prices, subproblems, deadlocks): (
            &Prices<'a, W>,
            &mut Subproblems<'a, W>,
            &mut Deadlocks<W>,
        ),
        (search, cuts, source): (SearchDirection, BySearchDirection<Cut>, Source),
        seed: u64,
        (work, until): (&Work, u64),
    ) -> Option<()> {
        let (incumbent, [own, opposite]) =
            (&self.context.incumbent, subproblems.both(search, cuts));
        let win = match source {
            Source::CheapestWin => opposite.next_win(seed).await?,
            Source::BestSolution => {
                project(prices, &opposite.prover.relaxation, &incumbent.best_pushes()?.1)?
            }
        };
        deadlocks.catch_up();
        let plan = PackingPlan::new(prices, &opposite.prover.relaxation, win);
        let mut follower = Follower::new(
            prices,
            (&mut own.prover, deadlocks),
            plan,
            incumbent.open_pushes(),
            seed,
        )
        .await;
        while !incumbent.is_settled() && !incumbent.open_pushes().is_empty() {
            incumbent.offer(&follower.run(until).await?, work).await;
        }
        None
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
