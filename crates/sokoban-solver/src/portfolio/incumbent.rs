//! What the searches of one level have found so far.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::state::Bounds;
use crate::board::{Layout, Push, pushes_of, solution_of};
use crate::cost::Cost;
use crate::level::{Level, Solution};
use crate::optimize::walked;
use crate::outcome::Objective;
use crate::work::Work;

/// More solutions than this would wait too long for the optimiser.
const MOST_OTHERS: usize = 16;

/// The best solution and the highest lower bound, shared by all strategies and threads.
///
/// # Panics
/// As soon as a bound is above a solution. One of the two is then wrong, and a silent "optimal"
/// would be the worst way to hide it.
pub(crate) struct Incumbent {
    pub objective: Objective,
    pub level: Level,
    layout: Arc<Layout>,
    entries: Mutex<Entries>,
    /// Asked between any two slices of work, so it needs no lock.
    is_settled: AtomicBool,
}

struct Entries {
    best: Option<Arc<Solution>>,
    /// The better solutions that the caller has not been told of, the oldest first.
    unreported: Vec<Arc<Solution>>,
    upper_bound: Cost,
    lower_bound: Cost,
    /// The same two by pushes alone, whatever the objective.
    fewest_pushes: u32,
    least_pushes: u32,
    /// Solutions for the optimiser, until it takes them: a solution with the fewest pushes that was not
    /// the best, and others that have been suggested, the best last.
    with_fewest_pushes: Option<Arc<Solution>>,
    others: Vec<Arc<Solution>>,
}

impl Incumbent {
    pub fn new(level: Level, layout: Arc<Layout>, objective: Objective) -> Self {
        let entries = Entries {
            best: None,
            unreported: Vec::new(),
            upper_bound: Cost::INFINITE,
            lower_bound: Cost::default(),
            fewest_pushes: u32::MAX,
            least_pushes: 0,
            with_fewest_pushes: None,
            others: Vec::new(),
        };
        Self { objective, level, layout, entries: Mutex::new(entries), is_settled: false.into() }
    }

    /// Joins `pushes` by shortest walks, or by the best where those count first.
    pub async fn with_walks(&self, pushes: &[Push], work: &Work) -> Arc<Solution> {
        match self.objective {
            Objective::PlayerLines => self.with_best_walks(pushes, work).await,
            _ => Arc::new(solution_of(&self.level, &self.layout, pushes, work).await),
        }
    }

    /// Joins `pushes` by walks that also turn as seldom as they can, which takes longer to find.
    pub async fn with_best_walks(&self, pushes: &[Push], work: &Work) -> Arc<Solution> {
        Arc::new(walked(&self.level, &self.layout, self.objective, pushes, work).await)
    }

    /// Keeps `solution` if it is the best, and says so. The other measures break a tie.
    pub fn keep(&self, solution: Arc<Solution>) -> bool {
        let (metrics, mut is_best) = (solution.metrics(), false);
        self.change(|entries| {
            is_best =
                entries.best.as_ref().is_none_or(|best| self.rank(&solution) < self.rank(best));
            if is_best {
                entries.upper_bound = self.objective.cost_of(metrics);
                entries.unreported.push(entries.best.insert(solution).clone());
            } else if metrics.pushes < entries.fewest_pushes {
                entries.with_fewest_pushes = Some(solution);
            }
            entries.fewest_pushes = entries.fewest_pushes.min(metrics.pushes);
        });
        is_best
    }

    /// Like [`Self::keep`], but one that is not the best is held for the optimiser.
    pub fn suggest(&self, solution: Arc<Solution>) {
        let has_fewest_pushes = solution.metrics().pushes < self.open_pushes().end;
        if !self.keep(solution.clone()) && !has_fewest_pushes {
            let others = &mut self.entries().others;
            others.push(solution);
            others.sort_by_key(|other| Reverse(self.rank(other)));
            others.drain(..others.len().saturating_sub(MOST_OTHERS));
        }
    }

    /// Notes that no solution costs less than `bound`.
    pub fn prove(&self, bound: Cost) {
        self.change(|entries| entries.lower_bound = entries.lower_bound.max(bound));
    }

    /// Notes that no solution has fewer `pushes`, or with `None` that there is no solution.
    pub fn prove_pushes(&self, pushes: Option<u32>) {
        self.change(|entries| {
            entries.least_pushes = entries.least_pushes.max(pushes.unwrap_or(u32::MAX))
        });
        self.prove(pushes.map_or(Cost::INFINITE, |pushes| self.objective.cost(pushes, pushes)));
    }

    /// Whether there is nothing left to find out.
    pub fn is_settled(&self) -> bool {
        self.is_settled.load(Relaxed)
    }

    pub fn best(&self) -> Option<Arc<Solution>> {
        self.entries().best.clone()
    }

    pub fn best_pushes(&self) -> Option<Vec<Push>> {
        self.best().map(|best| self.pushes_of(&best))
    }

    pub(super) fn bounds(&self) -> Bounds {
        let entries = self.entries();
        Bounds {
            best: entries.best.clone(),
            lower: entries.lower_bound,
            upper: entries.upper_bound,
            pushes: entries.least_pushes..entries.fewest_pushes,
            is_settled: self.is_settled(),
            has_other: !entries.others.is_empty(),
        }
    }

    /// A solution with fewer pushes than any before it, though it was not the best.
    pub fn take_fewest_pushes(&self) -> Option<Arc<Solution>> {
        self.entries().with_fewest_pushes.take()
    }

    /// The best of the other solutions that were suggested.
    pub fn take_other(&self) -> Option<Arc<Solution>> {
        self.entries().others.pop()
    }

    pub fn pushes_of(&self, solution: &Solution) -> Vec<Push> {
        pushes_of(&self.layout, solution)
    }

    pub fn take_unreported(&self) -> Vec<Arc<Solution>> {
        std::mem::take(&mut self.entries().unreported)
    }

    /// The cost of the best solution, or [`Cost::INFINITE`].
    pub fn upper_bound(&self) -> Cost {
        self.entries().upper_bound
    }

    pub fn lower_bound(&self) -> Cost {
        self.entries().lower_bound
    }

    /// From the highest bound given to [`Self::prove_pushes`] to the fewest pushes of a solution.
    pub fn open_pushes(&self) -> std::ops::Range<u32> {
        let entries = self.entries();
        entries.least_pushes..entries.fewest_pushes
    }

    fn rank(&self, solution: &Solution) -> [u32; 6] {
        self.objective.rank(solution.metrics())
    }

    fn change(&self, change: impl FnOnce(&mut Entries)) {
        let mut entries = self.entries();
        change(&mut entries);
        let Entries { lower_bound, upper_bound, least_pushes, fewest_pushes, .. } = *entries;
        assert!(
            lower_bound <= upper_bound && least_pushes <= fewest_pushes,
            "a lower bound is above a known solution, which is a fault in the solver: {lower_bound:?} \
             against {upper_bound:?}, {least_pushes} pushes against {fewest_pushes}, in this level:\n{}",
            self.level
        );
        let will_do = entries.best.is_some() && self.objective == Objective::Any;
        self.is_settled.store(will_do || lower_bound == upper_bound, Relaxed);
    }

    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use grid_core::Direction::Right;

    use super::*;
    use crate::reference::plain::layout;

    fn with_two_pushes() -> Incumbent {
        let level: Level = "######\n#@$ .#\n######".parse().unwrap();
        let incumbent = Incumbent::new(level.clone(), layout(&level), Objective::Pushes);
        incumbent.keep(Solution::replay(&level, [Right, Right]).unwrap().into());
        incumbent
    }

    #[test]
    fn a_bound_that_meets_the_solution_settles_it() {
        let incumbent = with_two_pushes();
        incumbent.prove_pushes(Some(1));
        assert!(!incumbent.is_settled());
        incumbent.prove_pushes(Some(2));
        assert!(incumbent.is_settled());
    }

    #[test]
    #[should_panic(expected = "a lower bound is above a known solution")]
    fn a_bound_above_a_solution_is_a_loud_failure() {
        with_two_pushes().prove(Cost { first: 3, second: 0 });
    }
}
