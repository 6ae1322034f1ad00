//! The one way to search: a solution soon, then shorter ones and a rising bound.

mod losing_move;
mod options;
mod search;

use grid_core::{Budget, Limit};

pub use losing_move::LosingMove;
pub(crate) use losing_move::LosingMoveSearch;
pub use options::Options;
use search::Search;

use crate::level::{Level, Opening, ReplayError, Solution};
use crate::outcome::{Closest, Event, Objective, Outcome, Progress, Verdict};

/// Two objectives take turns of a quarter of the work so far, within these counts of nodes.
const TURN_NODES: (u64, u64) = (256, 100_000);

/// The searches of one level, which can be paused and run again.
///
/// On one thread, with the same limit on memory, several runs give the answer that one run of
/// their total work would.
///
/// ```
/// use sokoban_solver::{Budget, Event, Level, Objective, Options, Solver, Verdict};
///
/// let level: Level = "#######\n#@$  .#\n# $  .#\n#######".parse()?;
/// let mut solver = Solver::new(&level, Options::new(Objective::Moves))?;
/// while !solver.is_finished() {
///     solver.run(Budget::new().with_nodes(10), |event| {
///         if let Event::Solution(solution) = event {
///             println!("{solution}");
///         }
///     });
/// }
/// assert_eq!(solver.lower_bound(), solver.best().map(|best| best.metrics().moves));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    /// One for each objective.
    searches: Vec<Search>,
    /// Whose turn it is, and at which count of all nodes that ends.
    turn: (usize, u64),
}

impl Solver {
    /// Looks the level over, but makes no search yet.
    ///
    /// # Errors
    /// If a known solution of `options` does not solve `level`.
    ///
    /// # Panics
    /// If the opening of `options` was played on another level.
    pub fn new(level: &Level, options: Options) -> Result<Self, ReplayError> {
        assert!(options.opening.as_ref().is_none_or(|opening| opening.start() == level));
        let second = options.also.map(|objective| Options { objective, ..options.clone() });
        Self::for_each(level, [options].into_iter().chain(second))
    }

    fn for_each(
        level: &Level,
        options: impl IntoIterator<Item = Options>,
    ) -> Result<Self, ReplayError> {
        let searches = options.into_iter().map(|options| Search::new(level, options));
        Ok(Self { searches: searches.collect::<Result<_, _>>()?, turn: (0, TURN_NODES.0) })
    }

    /// Goes on until the answer is proven or `budget` ends, and says how things stand. The
    /// budget's nodes are for this run, and the outcome's for all runs so far.
    ///
    /// # Panics
    /// If a lower bound comes out above a solution, which is a fault in this library.
    pub fn run(&mut self, budget: Budget, mut on_event: impl FnMut(Event)) -> Outcome {
        if let [only] = &mut self.searches[..] {
            only.run(budget, &mut on_event);
            return only.outcome();
        }
        let limit = self.take_turns(budget, &mut on_event);
        if let Some(proof) = self.searches.iter().find(|search| search.is_unsolvable()) {
            let outcome = Outcome { nodes: self.nodes(), ..proof.outcome() };
            return Outcome { also: Some(outcome.clone().into()), ..outcome };
        }
        let [first, second] = [0, 1].map(|own| self.outcome_of(own, limit));
        Outcome { also: Some(second.into()), ..first }
    }

    /// The best solution so far.
    pub fn best(&self) -> Option<&Solution> {
        self.best_by(self.searches[0].objective())
    }

    /// As in [`Outcome::lower_bound`].
    pub fn lower_bound(&self) -> Option<u32> {
        self.searches[0].lower_bound()
    }

    /// The most promising position so far, while there is no answer. At first it is the start.
    pub fn closest(&self) -> Option<Closest> {
        let is_open = self.best().is_none() && !self.is_finished();
        self.searches
            .iter()
            .filter(|_| is_open)
            .filter_map(Search::closest)
            .max_by_key(|it| it.packed)
    }

    /// Whether another run has nothing to add: the best solution is proven optimal or any will do,
    /// and any tidy-up is done, or the level is proven unsolvable.
    pub fn is_finished(&self) -> bool {
        self.searches.iter().all(Search::is_finished)
            || self.searches.iter().any(Search::is_unsolvable)
    }

    fn nodes(&self) -> u64 {
        self.searches.iter().map(Search::nodes).sum()
    }

    fn best_by(&self, objective: Objective) -> Option<&Solution> {
        let bests = self.searches.iter().filter_map(Search::best);
        bests.min_by_key(|best| objective.rank(best.metrics()))
    }

    /// A turn that a limit cuts short is finished first in the next run, so a pause changes nothing.
    fn take_turns(&mut self, budget: Budget, on_event: &mut dyn FnMut(Event)) -> Option<Limit> {
        let last_node = self.nodes().saturating_add(budget.nodes());
        let budget = budget.with_memory(budget.memory() / 2);
        let mut can_go_on = [true; 2];
        while can_go_on.contains(&true) && !self.is_finished() {
            let (own, turn_end) = self.turn;
            let nodes = turn_end.min(last_node).saturating_sub(self.nodes());
            let limit =
                self.searches[own].run(budget.with_nodes(nodes), &mut |event| match (own, event) {
                    (0, event) => on_event(event),
                    (_, Event::Solution(solution)) => on_event(Event::Also(solution)),
                    _ => {}
                });
            match limit {
                Some(Limit::Nodes) if self.nodes() >= turn_end => {}
                None | Some(Limit::Memory) => can_go_on[own] = false,
                limit => return limit,
            }
            let [from, to] = self.searches.get_disjoint_mut([own, 1 - own]).expect("there are two");
            can_go_on[1 - own] |= from.share_with(to);
            let nodes = self.nodes();
            self.turn = (1 - own, nodes + (nodes / 4).clamp(TURN_NODES.0, TURN_NODES.1));
        }
        (!self.is_finished()).then_some(Limit::Memory)
    }

    /// With the other objective's solution if that is better, and the work of both.
    fn outcome_of(&self, own: usize, limit: Option<Limit>) -> Outcome {
        let outcome = self.searches[own].outcome();
        let limit = outcome.limit.and(limit);
        let optimal = matches!(outcome.verdict, Verdict::Solved { optimal: true, .. });
        let verdict = match self.best_by(self.searches[own].objective()) {
            Some(best) => Verdict::Solved { solution: best.clone(), optimal },
            None => limit.map_or(outcome.verdict, Verdict::OutOfBudget),
        };
        Outcome { verdict, limit, nodes: self.nodes(), ..outcome }
    }
}

impl Opening {
    /// Runs a [`Solver`] from here for two objectives, as [`Options::with_also`] does, but with
    /// options for each. An event comes with 0 or 1, for whose it is.
    ///
    /// ```
    /// use sokoban_solver::{Budget, Level, Objective, Opening, Options};
    ///
    /// let level: Level = "#######\n#@ $ .#\n#######".parse()?;
    /// let both = [Objective::Moves, Objective::Pushes].map(Options::new);
    /// let outcomes = Opening::new(&level, [])?.solve_both(both, Budget::new(), |_, _| {})?;
    /// assert_eq!(outcomes.map(|outcome| outcome.lower_bound), [Some(3), Some(2)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Solver::new`].
    pub fn solve_both(
        &self,
        both: [Options; 2],
        budget: Budget,
        mut on_event: impl FnMut(usize, Event),
    ) -> Result<[Outcome; 2], ReplayError> {
        let both = both.map(|options| options.with_opening(self.clone()));
        let mut first = Solver::for_each(self.start(), both)?.run(budget, |event| match event {
            Event::Also(solution) => on_event(1, Event::Solution(solution)),
            event => on_event(0, event),
        });
        let second = first.also.take().expect("there are two objectives");
        Ok([first, *second])
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver")
            .field("best", &self.best().map(Solution::metrics))
            .field("lower_bound", &self.lower_bound())
            .finish_non_exhaustive()
    }
}

/// Looks for the best solution of `level`, until it is proven the best or `budget` ends. It then
/// still answers with the best that it found, and a lower bound.
///
/// `progress` is called on the caller's thread as the search goes on.
pub fn solve(
    level: &Level,
    objective: Objective,
    budget: Budget,
    progress: impl FnMut(Progress),
) -> Outcome {
    run_once(level, Options::new(objective), budget, progress)
}

/// Like [`solve`], but starts from `solution`, and never answers with a worse one.
///
/// # Panics
/// If `solution` does not solve `level`. [`Solver::new`] gives an error instead.
pub fn improve(
    level: &Level,
    solution: &Solution,
    objective: Objective,
    budget: Budget,
    progress: impl FnMut(Progress),
) -> Outcome {
    run_once(level, Options::new(objective).with_solution(solution.clone()), budget, progress)
}

fn run_once(
    level: &Level,
    options: Options,
    budget: Budget,
    mut progress: impl FnMut(Progress),
) -> Outcome {
    let mut solver = Solver::new(level, options).expect("the solution to improve solves the level");
    solver.run(budget, |event| {
        if let Event::Progress(now) = event {
            progress(now);
        }
    })
}

#[cfg(test)]
mod tests;
