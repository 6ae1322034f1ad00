//! The rounds of a restart: destroy, repair, and keep the result unless it is worse.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::{Mutex, MutexGuard, PoisonError};

use grid_core::{CellSet, Words};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::configuration::Configuration;
use super::destroy::{Destroyed, Neighbourhood};
use super::half::Half;
use super::repair::{Aim, Repair};
use crate::board::SearchDirection::{self, Backward, Forward};
use crate::board::{BoxMove, BySearchDirection};
use crate::deadlock::Deadlocks;
use crate::parameters::named;
use crate::search::answer::Answer;
use crate::search::restarts::{self, below};
use crate::table::{ElitePaths, SharedTables};
use crate::work::{Throttle, Work};

/// `lns.length` is the weight of so many runs.
const RUNS_PER_LENGTH: usize = 16;

/// The pushes from the start and the pulls from the end, which are to meet.
type Halves<'a, W> = BySearchDirection<Half<'a, W>>;

/// What one thread keeps from restart to restart.
pub(crate) struct Lns<'a, W: Words> {
    tables: &'a SharedTables<W>,
    elite: &'a Mutex<ElitePaths<W>>,
    deadlocks: BySearchDirection<Deadlocks<W>>,
    work: &'a Work,
}

struct Restart<'t, 'a, W: Words> {
    lns: &'t mut Lns<'a, W>,
    configuration: Configuration,
    random: Xoshiro256PlusPlus,
    /// As in guided local search, a defect that outlasts a round costs more.
    prices: Vec<i32>,
}

impl<'a, W: Words> Lns<'a, W> {
    pub fn new(
        tables: &'a SharedTables<W>,
        elite: &'a Mutex<ElitePaths<W>>,
        work: &'a Work,
    ) -> Self {
        let deadlocks = BySearchDirection::from_fn(|search| tables.deadlocks(search, work));
        Self { tables, elite, deadlocks, work }
    }

    /// `number` and `seed` settle the configuration, and every random choice. It never finds a level
    /// unsolvable.
    pub async fn restart(&mut self, number: u64, seed: u64) -> ControlFlow<Answer> {
        let (tables, work, mut random) = (self.tables, self.work, restarts::random(number, seed));
        let configuration = Configuration::draw(number, work.parameters(), &mut random);
        let pair = configuration
            .resumes
            .then(|| self.elite().close_pair(Forward, tables.board(), &mut random));
        let [forward, backward] = pair.flatten().unwrap_or_default();
        let halves = BySearchDirection([
            Half::along(&tables.problems[Forward], &forward, work).await,
            Half::along(&tables.problems[Backward], &backward, work).await,
        ]);
        let prices = vec![0; tables.board().layout.table_len()];
        let best = Restart { lns: self, configuration, random, prices }.run(halves).await?;
        for search in SearchDirection::BOTH {
            work.spend(2 * best[search].len() as u64 * tables.board().pace());
            let path = best[search].path();
            self.elite().keep(search, &path, work);
        }
        Continue(())
    }

    fn elite(&self) -> MutexGuard<'a, ElitePaths<W>> {
        self.elite.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<'a, W: Words> Restart<'_, 'a, W> {
    /// Gives the halves that came closest, unless they meet.
    async fn run(mut self, mut halves: Halves<'a, W>) -> ControlFlow<Answer, Halves<'a, W>> {
        let (work, board) = (self.lns.work, self.lns.tables.board());
        let (parameters, cutoff) =
            (work.parameters(), self.configuration.cutoff.saturating_mul(board.pace()));
        let (mut best, mut held) = (halves.clone(), work.hold());
        // The first round is kept, whatever it comes to.
        let (mut rating, mut least, mut last_gain) = (i32::MAX / 2, i32::MAX, work.units());
        for round in 1.. {
            let pulls = below(&mut self.random, 4) < self.configuration.pulls;
            let search = if pulls { Backward } else { Forward };
            let neighbourhood =
                Neighbourhood::draw(board, &defects(&halves), &mut self.random, work);
            let (new, new_rating) = self.rebuilt(&halves, search, &neighbourhood).await?;

            let loss = new_rating + self.penalty(&new) - rating - self.penalty(&halves);
            if loss <= 0 {
                (halves, rating) = (new, new_rating);
            }
            if loss >= 0 {
                for cell in (defects(&halves) & &neighbourhood.cells).iter() {
                    self.prices[cell.index()] += parameters[named!("lns.price")] as i32;
                }
            }
            if round % parameters[named!("lns.decay")] == 0 {
                self.prices.iter_mut().for_each(|price| *price = *price * 3 / 4);
            }
            if rating < least {
                (best, least, last_gain) = (halves.clone(), rating, work.units());
            } else if work.units() - last_gain > cutoff {
                break;
            }
            // A round makes a few copies.
            held.set(4 * halves.0.iter().chain(&best.0).map(Half::bytes).sum::<usize>());
        }
        Continue(best)
    }

    /// New halves with other moves of `search` in the `neighbourhood`, and their rating.
    async fn rebuilt(
        &mut self,
        old: &Halves<'a, W>,
        search: SearchDirection,
        neighbourhood: &Neighbourhood<W>,
    ) -> ControlFlow<Answer, (Halves<'a, W>, i32)> {
        let Configuration { near_patience, patience, .. } = self.configuration;
        let (Lns { deadlocks, work, .. }, random) = (&mut *self.lns, &mut self.random);
        let (work, back) = (*work, search.reversed());
        deadlocks.0.iter_mut().for_each(Deadlocks::catch_up);
        let other = neighbourhood.loosen(&old[back], &deadlocks[back], random, work).await;
        let Destroyed { before: mut half, after, movers } = neighbourhood
            .destroy(&old[search], other.boxes(), &deadlocks[search], random, work)
            .await;
        self.repair(&mut half, &other, movers.as_ref(), near_patience).await?;
        half = resumed(half, &after, other.boxes(), &self.lns.deadlocks[search], work).await;
        let rating = self.repair(&mut half, &other, None, patience).await?;
        Continue((in_order(half, other), rating))
    }

    /// Extends `half` toward `other`, and rates the two. The rating is alike from either side.
    async fn repair(
        &mut self,
        half: &mut Half<'a, W>,
        other: &Half<'a, W>,
        movers: Option<&CellSet<W>>,
        patience: u64,
    ) -> ControlFlow<Answer, i32> {
        let (tables, work, problem) = (self.lns.tables, self.lns.work, half.problem());
        let (board, weights) = (&problem.board, self.configuration.weights);
        let aim = Aim {
            targets: other.boxes(),
            region: &other.region(),
            pairing: tables.pairing(problem.search, work).await,
            windows: tables.windows(work).await,
            weights,
            prices: &self.prices,
        };
        let deadlocks = &mut self.lns.deadlocks[problem.search];
        deadlocks.corral_throttle =
            Throttle::new(work.units(), work.parameters().wide(named!("lns.corral_parts")));
        let repair = Repair::new(problem, &aim, deadlocks, movers, work);
        let rating =
            repair.run(half, patience.saturating_mul(board.pace()), &mut self.random).await;
        if aim.is_reached(half.boxes(), &half.region()) {
            let halves = in_order(half.clone(), other.clone());
            let pushes = SearchDirection::BOTH.map(|side| side.pushes(halves[side].moves()));
            return Break(Answer::Solved(pushes.concat()));
        }
        Continue(rating + weights.euler_number * board.euler_number(&(&board.floor - aim.targets)))
    }

    /// For the prices of their defects, and for their length, since needless moves are in the way.
    fn penalty(&self, halves: &Halves<W>) -> i32 {
        let runs: usize = halves.0.iter().map(Half::len).sum();
        let length = runs * self.lns.work.parameters()[named!("lns.length")] as usize;
        let price: i32 = defects(halves).iter().map(|cell| self.prices[cell.index()]).sum();
        price + (length / RUNS_PER_LENGTH) as i32
    }
}

fn in_order<'a, W: Words>(one: Half<'a, W>, other: Half<'a, W>) -> Halves<'a, W> {
    BySearchDirection(if one.problem().is_forward() { [one, other] } else { [other, one] })
}

fn defects<W: Words>(halves: &Halves<W>) -> CellSet<W> {
    halves[Forward].defects(halves[Backward].boxes())
}

/// Follows `half` with those of `runs` that are still legal, as far as its fewest defects.
async fn resumed<'a, W: Words>(
    mut half: Half<'a, W>,
    runs: &[Vec<BoxMove>],
    targets: &CellSet<W>,
    deadlocks: &Deadlocks<W>,
    work: &Work,
) -> Half<'a, W> {
    let (mut fewest, mut length) = (half.defects(targets).len(), half.len());
    for run in runs {
        if half.replay(run, deadlocks, work) && half.defects(targets).len() <= fewest {
            (fewest, length) = (half.defects(targets).len(), half.len());
        }
        work.checkpoint().await;
    }
    half.prefix(length.min(half.len()))
}
