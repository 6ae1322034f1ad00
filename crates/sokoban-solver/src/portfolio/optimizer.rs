//! The optimiser as a strategy: it shortens the best solution, whoever found it, and others.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::incumbent::Incumbent;
use super::strategy::{Coroutine, FIRST_SHARE, Share, Strategy, ViewMaker};
use crate::cost::Cost;
use crate::level::Solution;
use crate::optimize::{LevelView, MOST_MOVES, Optimizer};
use crate::work::Work;

/// While the bound is far below the solution, while a proof may be near, and while a proof of the
/// fewest pushes is near but late. It is then as often the solution that falls short as the bound.
const MAIN_SHARE: u32 = 60;
const SIDE_SHARE: u32 = 8;
const EVEN_SHARE: u32 = 24;
/// While it gains and the fewest pushes are far from proven. It has to hold its own against the
/// complete search that leads, whose bound can go on rising for hours.
const GAINING_SHARE: u32 = 128;
/// The complete searches' head start, where the gap is at most so many pushes. It is shorter in
/// proportion where the gap is wider, since they then seldom end.
const HEAD_START_UNITS: u64 = 40_000_000;
const HEAD_START_GAP: u32 = 40;
/// Most proofs come before it has done this much work: of the fewest pushes, and of other measures.
const EARLY_UNITS_FOR_PUSHES: u64 = 4_000_000;
const EARLY_UNITS: u64 = 2_000_000;
/// It has stalled once it has done this many times the work that it took to its last gain.
const STALLED_AFTER: u64 = 4;

/// It can be started once for each thread.
pub(super) struct OptimizerStrategy {
    incumbent: Arc<Incumbent>,
    pub optimizer: Optimizer,
    view: ViewMaker,
    /// The work of the complete searches.
    proof_units: Arc<AtomicU64>,
    /// Whether the caller gave a solution, so that the first is not a quick search's.
    was_given_one: bool,
    history: Mutex<History>,
}

struct History {
    /// The cost of the last solution that it took from the incumbent or gave to it.
    known: Cost,
    /// The optimiser's work by then.
    units_at_gain: u64,
    /// Copies of its own members take turns with other solutions.
    is_turn_of_others: bool,
}

impl OptimizerStrategy {
    pub fn new(
        incumbent: Arc<Incumbent>,
        view: ViewMaker,
        proof_units: Arc<AtomicU64>,
        seed: u64,
    ) -> Self {
        let history = History { known: Cost::INFINITE, units_at_gain: 0, is_turn_of_others: true };
        Self {
            optimizer: Optimizer::new(incumbent.objective, seed),
            was_given_one: incumbent.best().is_some(),
            history: Mutex::new(history),
            view,
            proof_units,
            incumbent,
        }
    }

    async fn run(&self, work: &Work) {
        let (incumbent, optimizer) = (&self.incumbent, &self.optimizer);
        let (mut view, mut held) = ((self.view)(work), work.hold());
        optimizer.join();
        while !incumbent.is_settled() {
            self.take_in_a_solution(&mut view).await;
            held.set(optimizer.bytes());
            if let Some((cost, pushes)) = optimizer.best_below(incumbent.upper_bound())
                && self.is_gain(cost)
            {
                incumbent.offer(&pushes, work).await;
            } else if !optimizer.step(&mut view).await {
                work.pass().await;
            }
        }
    }

    /// What another strategy has gained comes at once, and other solutions as there is room.
    async fn take_in_a_solution(&self, view: &mut LevelView) {
        let (incumbent, optimizer) = (&self.incumbent, &self.optimizer);
        let Some(best) = incumbent.best() else { return };
        let cost = |solution: &Solution| incumbent.objective.cost_of(solution.metrics());
        let is_first = self.history().known == Cost::INFINITE;
        let (solution, is_rough) = if self.is_gain(cost(&best)) {
            (best, is_first && !self.was_given_one)
        } else if let Some(solution) = incumbent.take_fewest_pushes() {
            (solution, false)
        } else if optimizer.has_room() {
            let turn = &mut self.history().is_turn_of_others;
            let other = if *turn { incumbent.take_other() } else { None };
            *turn = other.is_none();
            let Some(other) = other else { return optimizer.vary() };
            let is_rough = cost(&other).first > cost(&best).first + cost(&best).first / 8;
            (other, is_rough)
        } else {
            return;
        };
        if solution.metrics().moves < MOST_MOVES {
            optimizer.add(incumbent.pushes_of(&solution), is_rough, view).await;
        }
    }

    /// Whether `cost` is below all that it has been asked about.
    fn is_gain(&self, cost: Cost) -> bool {
        let mut history = self.history();
        let is_gain = cost < history.known;
        if is_gain {
            (history.known, history.units_at_gain) = (cost, self.optimizer.units());
            self.optimizer.revive();
        }
        is_gain
    }

    fn history(&self) -> MutexGuard<'_, History> {
        self.history.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Strategy for OptimizerStrategy {
    fn share(&self) -> Share {
        let (incumbent, history) = (&self.incumbent, self.history());
        let (lower, upper) = (incumbent.lower_bound(), incumbent.upper_bound());
        if incumbent.best().is_none_or(|best| best.metrics().moves >= MOST_MOVES)
            || self.optimizer.is_spent() && history.known <= upper
        {
            return Share::Idle;
        }
        let (units, gap) = (self.optimizer.units(), upper.first - lower.first.min(upper.first));
        let has_stalled = units > STALLED_AFTER * history.units_at_gain;
        let (is_early, is_close) = (units < EARLY_UNITS_FOR_PUSHES, gap <= upper.first / 16);
        let head_start =
            HEAD_START_UNITS * u64::from(HEAD_START_GAP) / u64::from(gap.max(HEAD_START_GAP));
        let is_proof_near = match incumbent.objective.ranks_pushes_first() {
            // Once the pushes are proven, only moves are left to gain.
            true if gap == 0 => has_stalled,
            true if is_early && (is_close || self.proof_units.load(Relaxed) < head_start) => true,
            true if is_close => return Share::Weight(EVEN_SHARE),
            true if is_early || !has_stalled => return Share::Weight(GAINING_SHARE),
            true => false,
            false => (units < EARLY_UNITS || has_stalled) && gap <= upper.first / 3,
        };
        Share::Weight(if is_proof_near { SIDE_SHARE } else { MAIN_SHARE })
    }

    fn start(self: Arc<Self>, work: Work) -> Coroutine {
        Box::pin(async move { self.run(&work).await })
    }
}

/// Joins the pushes of the solution that the caller gave by the best walks.
pub(super) struct Rewalking(pub Arc<Incumbent>);

impl Strategy for Rewalking {
    fn share(&self) -> Share {
        Share::Weight(FIRST_SHARE)
    }

    fn start(self: Arc<Self>, work: Work) -> Coroutine {
        Box::pin(async move {
            if let Some((_, pushes)) = self.0.best_pushes() {
                self.0.offer(&pushes, &work).await;
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::outcome::Objective;
    use crate::reference::{known, plain};

    #[test]
    fn a_bound_that_stays_far_below_the_solution_does_not_starve_it() {
        let (level, solution) = known::own().into_iter().next().unwrap();
        let layout = plain::layout(&level);
        let incumbent = Arc::new(Incumbent::new(level, layout, Objective::Pushes));
        incumbent.prove_pushes(Some(solution.metrics().pushes * 3 / 4));
        incumbent.keep(Arc::new(solution));
        let (view, proof_units): (ViewMaker, _) = (Arc::new(|_| unreachable!()), Arc::default());
        let optimizer = OptimizerStrategy::new(incumbent, view, Arc::clone(&proof_units), 0);
        assert!(optimizer.share() == Share::Weight(SIDE_SHARE));
        proof_units.store(HEAD_START_UNITS, Relaxed);
        assert!(optimizer.share() == Share::Weight(GAINING_SHARE));
    }
}
