//! The search for one objective: of the position after the opening, told in whole solutions.

use std::sync::Arc;

use grid_core::{Budget, Limit, Words};

use super::Options;
use crate::board::{Board, Layout, Problem, WithBoard, playable_floor, with_board};
use crate::cost::Cost;
use crate::deadlock::simple_reason;
use crate::level::{Level, Metrics, Opening, ReplayError, Solution};
use crate::outcome::{Closest, Event, Objective, Outcome, Progress, Unsolvable, Verdict};
use crate::portfolio::{Incumbent, Scheduler, Settings};

pub(super) struct Search {
    portfolio: Result<(Arc<Incumbent>, Scheduler), Unsolvable>,
    found: Found,
    /// What ended its last run.
    limit: Limit,
    /// Of the last solution that it gave to the other objective's search.
    shared: Option<Metrics>,
}

/// The best whole solution.
struct Found {
    objective: Objective,
    opening: Option<Opening>,
    /// The least that the opening adds to the objective's first measure.
    spent: u32,
    best: Option<Arc<Solution>>,
}

impl Search {
    pub fn new(level: &Level, options: Options) -> Result<Self, ReplayError> {
        let Options { objective, settings, solutions, opening, .. } = options;
        let replay = |known: Solution| {
            Solution::replay(level, known.steps().iter().map(|step| step.direction))
        };
        let mut known = solutions.into_iter().map(replay).collect::<Result<Vec<_>, _>>()?;
        if let Some(opening) = &opening {
            known = known.iter().filter_map(|whole| opening.rest_of(whole)).collect();
        }
        known.sort_by_key(|solution| objective.rank(solution.metrics()));
        let has_known = !known.is_empty();
        let level = opening.as_ref().map_or(level, Opening::position);
        let portfolio = playable_floor(level).and_then(|floor| {
            let layout = Arc::new(Layout::new(level, &floor));
            let incumbent = Arc::new(Incumbent::new(level.clone(), layout.clone(), objective));
            known.into_iter().for_each(|solution| incumbent.suggest(solution.into()));
            incumbent.take_unreported();
            if layout.starts == layout.goals {
                incumbent.keep(Solution::replay(level, []).expect("every box is on a goal").into());
            }
            Ok((incumbent.clone(), with_board(layout, Setup { incumbent, settings })?))
        });
        assert!(
            portfolio.is_ok() || !has_known,
            "a level with a solution is called unsolvable:\n{level}"
        );
        // One line or session may be counted in both the opening and the rest.
        let spent = opening.as_ref().map_or(0, |opening| objective.rank(opening.metrics())[0]);
        let spent = spent.saturating_sub(u32::from(!objective.is_additive()));
        let mut found = Found { objective, opening, spent, best: None };
        if let Some(best) = portfolio.as_ref().ok().and_then(|(incumbent, _)| incumbent.best()) {
            found.take(best);
        }
        Ok(Self { portfolio, found, limit: Limit::Nodes, shared: None })
    }

    /// Goes on, and gives the limit that came before it was finished.
    pub fn run(&mut self, budget: Budget, on_event: &mut dyn FnMut(Event)) -> Option<Limit> {
        let Self { portfolio: Ok((incumbent, scheduler)), found, limit, .. } = self else {
            return None;
        };
        let mut report = |nodes| {
            for rest in incumbent.take_unreported() {
                if let Some(whole) = found.take(rest) {
                    on_event(Event::Solution(whole));
                }
            }
            let best = found.best.as_ref().map(|best| best.metrics());
            let lower_bound = found.lower_bound(incumbent);
            on_event(Event::Progress(Progress { best, lower_bound, nodes }));
        };
        *limit = scheduler.run(budget, &mut report);
        report(scheduler.nodes());
        (!scheduler.is_finished()).then_some(*limit)
    }

    /// Gives a search of the same position its best solution, and says whether that was new.
    pub fn share_with(&mut self, other: &Self) -> bool {
        let (Ok((own, _)), Ok((other, _))) = (&self.portfolio, &other.portfolio) else {
            return false;
        };
        let Some(best) = own.best().filter(|best| self.shared != Some(best.metrics())) else {
            return false;
        };
        self.shared = Some(best.metrics());
        other.suggest(best);
        true
    }

    pub fn objective(&self) -> Objective {
        self.found.objective
    }

    pub fn best(&self) -> Option<&Solution> {
        self.found.best.as_deref()
    }

    pub fn lower_bound(&self) -> Option<u32> {
        self.found.lower_bound(&self.portfolio.as_ref().ok()?.0)
    }

    pub fn closest(&self) -> Option<Closest> {
        let mut closest = self.portfolio.as_ref().ok()?.1.closest().unwrap_or_default();
        closest.moves.splice(..0, self.found.opening.iter().flat_map(Opening::directions));
        Some(closest)
    }

    pub fn nodes(&self) -> u64 {
        self.portfolio.as_ref().map_or(0, |(_, scheduler)| scheduler.nodes())
    }

    pub fn is_finished(&self) -> bool {
        self.portfolio.as_ref().map_or(true, |(_, scheduler)| scheduler.is_finished())
    }

    pub fn is_unsolvable(&self) -> bool {
        self.is_finished() && self.best().is_none()
    }

    pub fn outcome(&self) -> Outcome {
        let verdict = match (&self.portfolio, self.best()) {
            (Err(reason), _) => Verdict::Unsolvable(*reason),
            (Ok((incumbent, _)), Some(best)) => {
                let optimal = incumbent.is_settled() && self.found.can_be_proven();
                Verdict::Solved { solution: best.clone(), optimal }
            }
            _ if self.is_finished() => Verdict::Unsolvable(Unsolvable::Exhausted),
            _ => Verdict::OutOfBudget(self.limit),
        };
        let limit = (!self.is_finished()).then_some(self.limit);
        let scheduler = self.portfolio.as_ref().ok().map(|(_, scheduler)| scheduler);
        Outcome {
            verdict,
            lower_bound: self.lower_bound(),
            nodes: self.nodes(),
            limit,
            also: None,
            dropped: scheduler.map(Scheduler::dropped).unwrap_or_default(),
            statistics: scheduler.map(Scheduler::statistics).unwrap_or_default(),
        }
    }
}

impl Found {
    /// Takes a solution of the position, and gives the whole one if that is the best.
    fn take(&mut self, rest: Arc<Solution>) -> Option<&Solution> {
        let whole = match &self.opening {
            Some(opening) => opening.complete(&rest).expect("it solves the position").into(),
            None => return Some(self.best.insert(rest)),
        };
        let rank = |solution: &Arc<Solution>| self.objective.rank(solution.metrics());
        let is_best = self.best.as_ref().is_none_or(|best| rank(&whole) < rank(best));
        is_best.then(|| &**self.best.insert(whole))
    }

    fn can_be_proven(&self) -> bool {
        self.objective != Objective::Any && (self.opening.is_none() || self.objective.is_additive())
    }

    fn lower_bound(&self, incumbent: &Incumbent) -> Option<u32> {
        let bound = incumbent.lower_bound();
        (self.objective != Objective::Any && bound != Cost::INFINITE)
            .then(|| bound.first + self.spent)
    }
}

/// Makes the scheduler, unless the level is plainly unsolvable.
struct Setup {
    incumbent: Arc<Incumbent>,
    settings: Settings,
}

impl WithBoard for Setup {
    type Output = Result<Scheduler, Unsolvable>;

    fn call<W: Words>(self, board: Board<W>) -> Self::Output {
        let forward = Problem::forward(board);
        simple_reason(&self.incumbent.level, &forward)
            .map_or_else(|| Ok(Scheduler::new(forward, self.incumbent, self.settings)), Err)
    }
}
