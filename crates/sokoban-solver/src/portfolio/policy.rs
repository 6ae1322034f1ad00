//! Which strategies work on a level, and for what share of the time. All of it is pure.

use std::sync::Arc;

use super::class::{Class, Family};
use super::state::{Bounds, OptimizerReport, Reports};
use super::strategy::Strategy::{self, *};
use crate::optimize::{LONGEST_WINDOW, MOST_MOVES};
use crate::outcome::Objective;
use crate::parameters::{Parameter, Parameters, named};

/// The share of a short job that goes ahead of every other strategy.
const FIRST_SHARE: u32 = 840;
const QUICK: [Strategy; 4] = [Fess, GreedyWide, GreedyLocal, Lns];

/// A strategy's claim on the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Share {
    /// Against the others' weights.
    Weight(u32),
    /// It has nothing to do for now.
    Idle,
    /// It is of no more use.
    Done,
}

pub(super) struct Policy {
    pub class: Class,
    pub parameters: Parameters,
    pub favours_optimizer: bool,
}

impl Policy {
    /// Whether `strategy` takes part at all.
    pub fn includes(&self, strategy: Strategy) -> bool {
        let Class { objective, family, has_solution, .. } = self.class;
        let optimises = objective != Objective::Any;
        match strategy {
            Tidy | Delivery => true,
            Rewalk => has_solution,
            Patterns => family == Family::Tiny,
            Fess | GreedyWide | GreedyLocal | Lns => self.quick_share(strategy) > 0,
            Bae | AStarForward => optimises && objective.is_additive(),
            // Where one end of a level is far more cramped than the other, A* from there ends first.
            // Only A* bounds the walking to come, which is most of a large level's bound in moves.
            AStarBackward => self.includes(Bae) && !(self.is_small() && objective.counts_moves()),
            ProverForward | ProverBackward => optimises && objective.ranks_pushes_first(),
            Exhaustive => !objective.is_additive(),
            ReducedCost | Reseeding | Optimizer => optimises,
        }
    }

    /// No more than it takes to do its share, since one search at twice the pace ends sooner than two.
    pub fn copies(&self, strategy: Strategy, threads: usize) -> usize {
        match strategy {
            Fess | GreedyWide | GreedyLocal | Lns => {
                let all: u32 = QUICK.map(|quick| self.quick_share(quick)).iter().sum();
                (threads * self.quick_share(strategy) as usize).div_ceil(all as usize)
            }
            Optimizer => threads,
            _ => 1,
        }
    }

    /// How many turns it counts as having had before its first.
    pub fn handicap(&self, strategy: Strategy) -> u64 {
        match strategy {
            GreedyWide | GreedyLocal => self.after_fess(strategy, named!("greedy.handicap")),
            Lns => self.after_fess(strategy, named!("lns.handicap")),
            Patterns => self.parameters.wide(named!("patterns.handicap")),
            _ => 0,
        }
    }

    pub fn share(&self, strategy: Strategy, bounds: &Bounds, reports: &Reports) -> Share {
        match strategy {
            Delivery | Patterns | Fess | GreedyWide | GreedyLocal | Lns
                if bounds.best.is_some() =>
            {
                Share::Done
            }
            Delivery if self.is_small() => self.weight(named!("share.delivery")),
            Delivery | Rewalk => Share::Weight(FIRST_SHARE),
            Patterns => self.weight(named!("share.patterns")),
            Fess | GreedyWide | GreedyLocal | Lns => Share::Weight(self.quick_share(strategy)),
            Bae | AStarForward | AStarBackward => self.exact(strategy, bounds, reports),
            ProverForward | ProverBackward if bounds.lower.first >= bounds.upper.first => {
                Share::Done
            }
            ProverForward | ProverBackward => self
                .forecast(strategy, bounds, reports)
                .unwrap_or(self.weight(named!("prover.unstarted_share"))),
            Exhaustive => self.exhaustive(bounds, reports),
            ReducedCost => self.reduced_cost(bounds, reports),
            Optimizer => self.optimizer(bounds, reports),
            Reseeding => self.reseeding(bounds, reports),
            Tidy => self.tidy(bounds, reports),
        }
    }

    /// The work for tidying the best solution, if that is due.
    pub fn tidy_units(&self, bounds: &Bounds, reports: &Reports) -> Option<u64> {
        let best =
            bounds.best.as_ref().filter(|it| (1..MOST_MOVES).contains(&it.metrics().moves))?;
        let value = |parameter| self.parameters.wide(parameter);
        let by_length = value(named!("tidy.work_per_push")) * u64::from(best.metrics().pushes);
        let by_work = reports.untidy_units / value(named!("tidy.parts"));
        let units = by_length.min(value(named!("tidy.most_by_length")))
            + by_work.min(value(named!("tidy.most_by_work")));
        let is_tidy = reports.tidied.as_ref().is_some_and(|(last, last_units)| {
            Arc::ptr_eq(last, best) && units < value(named!("tidy.growth")) * last_units
        });
        (!is_tidy).then_some(units)
    }

    /// The turns that `strategy` would have had in so many `turns` of FESS.
    fn after_fess(&self, strategy: Strategy, turns: Parameter) -> u64 {
        let shares = self.parameters[turns] * self.quick_share(strategy);
        shares.div_ceil(self.quick_share(Fess).max(1)).into()
    }

    fn quick_share(&self, strategy: Strategy) -> u32 {
        if strategy == Lns && self.class.floor > self.parameters[named!("lns.most_floor")] {
            return 0;
        }
        self.parameters[match (self.class.family, strategy) {
            (Family::Tiny, Fess) => named!("share.tiny.fess"),
            (Family::Tiny, GreedyWide) => named!("share.tiny.greedy-wide"),
            (Family::Tiny, GreedyLocal) => named!("share.tiny.greedy-local"),
            (Family::Tiny, _) => named!("share.tiny.lns"),
            (Family::Crowded, Fess) => named!("share.crowded.fess"),
            (Family::Crowded, GreedyWide) => named!("share.crowded.greedy-wide"),
            (Family::Crowded, GreedyLocal) => named!("share.crowded.greedy-local"),
            (Family::Crowded, _) => named!("share.crowded.lns"),
            (Family::Packed, Fess) => named!("share.packed.fess"),
            (Family::Packed, GreedyWide) => named!("share.packed.greedy-wide"),
            (Family::Packed, GreedyLocal) => named!("share.packed.greedy-local"),
            (Family::Packed, _) => named!("share.packed.lns"),
            (Family::Other, Fess) => named!("share.other.fess"),
            (Family::Other, GreedyWide) => named!("share.other.greedy-wide"),
            (Family::Other, GreedyLocal) => named!("share.other.greedy-local"),
            (Family::Other, _) => named!("share.other.lns"),
        }]
    }

    /// A search is likely to be the one that ends if it has closed much of the gap between its
    /// first bound and the solution, and holds the highest bound.
    fn exact(&self, strategy: Strategy, bounds: &Bounds, reports: &Reports) -> Share {
        let Some((first, bound)) = reports.forecasts[strategy].bounds() else {
            // One takes the first turn, so that there is a bound from the start.
            return self.weight(if strategy == if self.is_small() { Bae } else { AStarForward } {
                named!("exact.sure_share")
            } else {
                named!("exact.unstarted_share")
            });
        };
        let for_pushes = self.class.objective.ranks_pushes_first();
        if for_pushes
            && bounds.lower.first < bounds.upper.first
            && let Some(share) = self.forecast(strategy, bounds, reports)
        {
            return share;
        }
        let guess = first.saturating_mul(self.parameters[named!("exact.guessed_length")]);
        let gap = bounds.upper.first.min(guess).saturating_sub(first);
        let has_closed = |part| bound - first >= gap.div_ceil(part);
        let leads = bound >= bounds.lower.first;
        match for_pushes {
            true if has_closed(2) && gap > 0 => self.weight(named!("exact.closing_share")),
            false if leads && has_closed(3) => self.weight(named!("exact.sure_share")),
            _ if leads && (for_pushes || has_closed(5)) => {
                self.weight(named!("exact.leading_share"))
            }
            _ => Share::Weight(1),
        }
    }

    fn forecast(&self, strategy: Strategy, bounds: &Bounds, reports: &Reports) -> Option<Share> {
        let (forecast, open) =
            (&reports.forecasts[strategy], bounds.lower.first..bounds.upper.first);
        forecast.share(open, reports.proof_units(), &self.parameters).map(Share::Weight)
    }

    fn exhaustive(&self, Bounds { best, lower, upper, .. }: &Bounds, reports: &Reports) -> Share {
        let fits = best.as_ref().map(|best| best.metrics()).is_some_and(|metrics| {
            metrics.pushes as usize <= LONGEST_WINDOW && metrics.moves < MOST_MOVES
        });
        if !fits {
            Share::Idle
        } else if reports.exhaustive_units < self.parameters.wide(named!("exhaustive.opening_work"))
        {
            self.weight(named!("exhaustive.opening_share"))
        } else if 3 * lower.first >= 2 * upper.first {
            self.weight(named!("exhaustive.hopeful_share"))
        } else {
            self.weight(named!("exhaustive.least_share"))
        }
    }

    fn reduced_cost(&self, bounds: &Bounds, reports: &Reports) -> Share {
        let (parameters, done) = (&self.parameters, reports.reduced_cost_tasks);
        self.weight(match self.class.objective.ranks_pushes_first() {
            _ if bounds.pushes.is_empty() => return Share::Done,
            false if done > parameters.wide(named!("reduced_cost.helping_tasks")) => {
                return Share::Weight(1);
            }
            // On less floor the optimiser needs no help, and the moves may soon be proven.
            false if self.class.floor > parameters[named!("class.tiny_floor")] => {
                named!("reduced_cost.helping_share")
            }
            true if done == 0 => named!("reduced_cost.opening_share"),
            true if bounds.pushes.start >= bounds.lower.first => {
                named!("reduced_cost.leading_share")
            }
            _ => named!("reduced_cost.least_share"),
        })
    }

    fn optimizer(&self, Bounds { best, lower, upper, .. }: &Bounds, reports: &Reports) -> Share {
        let OptimizerReport { units, known, units_at_gain, is_spent } = reports.optimizer;
        if best.as_ref().is_none_or(|best| best.metrics().moves >= MOST_MOVES)
            || is_spent && known.is_some_and(|known| known <= *upper)
        {
            return Share::Idle;
        }
        if self.favours_optimizer {
            return self.weight(named!("optimizer.favoured_share"));
        }
        let value = |parameter| self.parameters.wide(parameter);
        let gap = upper.first.saturating_sub(lower.first);
        let has_stalled = units > value(named!("optimizer.stalled_after")) * units_at_gain;
        let is_early = units < value(named!("optimizer.early_work_for_pushes"));
        let (is_close, narrow) =
            (gap <= upper.first / 16, value(named!("optimizer.head_start_gap")));
        let head_start = value(named!("optimizer.head_start")) * narrow / narrow.max(gap.into());
        let is_proof_near = match self.class.objective.ranks_pushes_first() {
            // Once the pushes are proven, only moves are left to gain.
            true if gap == 0 => has_stalled,
            true if is_early && (is_close || reports.proof_units() < head_start) => true,
            true if is_close => return self.weight(named!("optimizer.even_share")),
            true if is_early || !has_stalled => {
                return self.weight(named!("optimizer.gaining_share"));
            }
            true => false,
            false => {
                (units < value(named!("optimizer.early_work")) || has_stalled)
                    && gap <= upper.first / 3
            }
        };
        self.weight(if is_proof_near {
            named!("optimizer.side_share")
        } else {
            named!("optimizer.main_share")
        })
    }

    fn reseeding(&self, bounds: &Bounds, reports: &Reports) -> Share {
        let is_wanted = !bounds.has_other
            && reports.optimizer.units >= self.parameters.wide(named!("reseeding.first_work"));
        match self.optimizer(bounds, reports) {
            Share::Weight(share) if is_wanted => {
                Share::Weight(share.div_ceil(self.parameters[named!("reseeding.parts")]))
            }
            _ => Share::Idle,
        }
    }

    fn tidy(&self, bounds: &Bounds, reports: &Reports) -> Share {
        let is_early = !bounds.is_settled
            && reports.untidy_units < self.parameters.wide(named!("tidy.first_work"));
        if is_early || self.tidy_units(bounds, reports).is_none() {
            return Share::Idle;
        }
        self.weight(named!("tidy.share"))
    }

    fn is_small(&self) -> bool {
        self.class.floor <= self.parameters[named!("class.small_floor")]
    }

    fn weight(&self, share: Parameter) -> Share {
        Share::Weight(self.parameters[share])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::portfolio::incumbent::Incumbent;
    use crate::reference::{known, plain};

    #[test]
    fn a_bound_that_stays_far_below_the_solution_does_not_starve_the_optimiser() {
        let (level, solution) = known::own().into_iter().next().unwrap();
        let incumbent = Incumbent::new(level.clone(), plain::layout(&level), Objective::Pushes);
        incumbent.prove_pushes(Some(solution.metrics().pushes * 3 / 4));
        incumbent.keep(Arc::new(solution));
        let (parameters, mut reports) = (Parameters::default(), Reports::default());
        let class = Class::of(&plain::problem::<plain::Small>(&level), &incumbent, &parameters);
        let policy = Policy { class, parameters, favours_optimizer: false };
        let share = |reports: &Reports| policy.share(Optimizer, &incumbent.bounds(), reports);
        assert_eq!(share(&reports), policy.weight(named!("optimizer.side_share")));
        reports.forecasts[Bae].note(0, policy.parameters.wide(named!("optimizer.head_start")));
        assert_eq!(share(&reports), policy.weight(named!("optimizer.gaining_share")));
    }
}
