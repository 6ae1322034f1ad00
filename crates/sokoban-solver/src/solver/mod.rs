//! The public face of the searches: a solution soon, then shorter ones and a rising bound.

use std::sync::Arc;

use grid_core::{Budget, Limit, Words};

use crate::board::{Board, Layout, Problem, WithBoard, playable_floor, with_board};
use crate::cost::Cost;
use crate::deadlock::simple_reason;
use crate::level::{Level, ReplayError, Solution};
use crate::outcome::{Objective, Outcome, Progress, Unsolvable, Verdict};
use crate::portfolio::{Incumbent, Scheduler, Strategies, strategies};

/// What a [`Solver`] is asked for.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) objective: Objective,
    seed: u64,
    pub(crate) solutions: Vec<Solution>,
    tidies: bool,
}

impl Options {
    /// With seed 0, no known solution and no tidy-up.
    pub fn new(objective: Objective) -> Self {
        Self { objective, ..Self::default() }
    }

    /// Settles every random choice. On a hard level, another seed can take a very different time.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Adds a known solution. The solver starts from the best of them, never answers with a worse
    /// one, and splices in what is good in the others.
    #[must_use]
    pub fn with_solution(mut self, solution: Solution) -> Self {
        self.solutions.push(solution);
        self
    }

    /// Whether a small share of the work goes to the measures that the objective leaves open, in
    /// the order of [`Objective::rank`]. That work is within the budget, and may follow the proof.
    #[must_use]
    pub fn with_tidying(self, tidies: bool) -> Self {
        Self { tidies, ..self }
    }
}

/// What a running [`Solver`] tells its caller, on the caller's thread.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A solution that is better than any before it, the known one included.
    Solution(&'a Solution),
    /// How far it has got, some dozens of times a second and at the end of a run.
    Progress(Progress),
}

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
    searches: Result<(Arc<Incumbent>, Scheduler), Unsolvable>,
    best: Option<Arc<Solution>>,
}

impl Solver {
    /// Looks the level over, but makes no search yet.
    ///
    /// # Errors
    /// If a known solution of `options` does not solve `level`.
    pub fn new(level: &Level, options: Options) -> Result<Self, ReplayError> {
        let replay = |known: Solution| {
            Solution::replay(level, known.steps().iter().map(|step| step.direction))
        };
        let mut known = options.solutions.into_iter().map(replay).collect::<Result<Vec<_>, _>>()?;
        known.sort_by_key(|solution| options.objective.rank(solution.metrics()));
        let has_known = !known.is_empty();
        let searches = playable_floor(level).and_then(|floor| {
            let layout = Arc::new(Layout::new(level, &floor));
            let incumbent =
                Arc::new(Incumbent::new(level.clone(), layout.clone(), options.objective));
            known.into_iter().for_each(|solution| incumbent.suggest(solution.into()));
            incumbent.take_unreported();
            if layout.starts == layout.goals {
                incumbent.keep(Solution::replay(level, []).expect("every box is on a goal").into());
            }
            let strategies = with_board(
                layout,
                Setup { incumbent: incumbent.clone(), seed: options.seed, tidies: options.tidies },
            )?;
            Ok((incumbent.clone(), Scheduler::new(incumbent, strategies)))
        });
        assert!(
            searches.is_ok() || !has_known,
            "a level with a solution is called unsolvable:\n{level}"
        );
        let best = searches.as_ref().ok().and_then(|(incumbent, _)| incumbent.best());
        Ok(Self { searches, best })
    }

    /// Goes on until the answer is proven or `budget` ends, and says how things stand. The
    /// budget's nodes are for this run, and the outcome's for all runs so far.
    ///
    /// # Panics
    /// If a lower bound comes out above a solution, which is a fault in this library.
    pub fn run(&mut self, budget: Budget, mut on_event: impl FnMut(Event)) -> Outcome {
        self.run_and_tell(budget, &mut on_event)
    }

    /// The best solution so far.
    pub fn best(&self) -> Option<&Solution> {
        self.best.as_deref()
    }

    /// As in [`Outcome::lower_bound`].
    pub fn lower_bound(&self) -> Option<u32> {
        lower_bound(&self.searches.as_ref().ok()?.0)
    }

    /// Whether another run has nothing to add: the best solution is proven optimal or any will do,
    /// and any tidy-up is done, or the level is proven unsolvable.
    pub fn is_finished(&self) -> bool {
        self.searches.as_ref().map_or(true, |(_, scheduler)| scheduler.is_finished())
    }

    /// Takes in a solution of the same level, which the next run reports if it is the best.
    pub(crate) fn suggest(&mut self, solution: Solution) {
        if let Ok((incumbent, _)) = &self.searches {
            incumbent.suggest(solution.into());
        }
    }

    fn run_and_tell(&mut self, budget: Budget, on_event: &mut dyn FnMut(Event)) -> Outcome {
        let (incumbent, scheduler) = match &mut self.searches {
            Ok(searches) => searches,
            Err(reason) => {
                return Outcome {
                    verdict: Verdict::Unsolvable(*reason),
                    lower_bound: None,
                    nodes: 0,
                };
            }
        };
        let mut report = |nodes| {
            for solution in incumbent.take_unreported() {
                on_event(Event::Solution(self.best.insert(solution)));
            }
            let best = self.best.as_ref().map(|best| best.metrics());
            on_event(Event::Progress(Progress {
                best,
                lower_bound: lower_bound(incumbent),
                nodes,
            }));
        };
        let limit = scheduler.run(budget, &mut report);
        let nodes = scheduler.nodes();
        report(nodes);
        Outcome { verdict: verdict(incumbent, limit), lower_bound: lower_bound(incumbent), nodes }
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

/// Makes the strategies, unless the level is plainly unsolvable.
struct Setup {
    incumbent: Arc<Incumbent>,
    seed: u64,
    tidies: bool,
}

impl WithBoard for Setup {
    type Output = Result<Strategies, Unsolvable>;

    fn call<W: Words>(self, board: Board<W>) -> Self::Output {
        let forward = Problem::forward(board);
        simple_reason(&self.incumbent.level, &forward)
            .map_or_else(|| Ok(strategies(forward, self.incumbent, self.seed, self.tidies)), Err)
    }
}

fn lower_bound(incumbent: &Incumbent) -> Option<u32> {
    let bound = incumbent.lower_bound();
    (incumbent.objective != Objective::Any && bound != Cost::INFINITE).then_some(bound.first)
}

fn verdict(incumbent: &Incumbent, limit: Limit) -> Verdict {
    let optimal = incumbent.is_settled() && incumbent.objective != Objective::Any;
    match incumbent.best() {
        Some(best) => Verdict::Solved { solution: Solution::clone(&best), optimal },
        None if incumbent.is_settled() => Verdict::Unsolvable(Unsolvable::Exhausted),
        None => Verdict::OutOfBudget(limit),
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
