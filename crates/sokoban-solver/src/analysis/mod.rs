//! What an author asks of a draft: whether it can be solved, what plays no part, and how hard it is.

mod cause;
mod difficulty;
mod frozen;
mod plain_search;
mod run;
#[cfg(test)]
mod tests;
mod unused;

use grid_core::account::Meter;
use grid_core::{Budget, Limit, Position};

use crate::level::{Game, Level, Solution};
use crate::outcome::{Objective, Verdict};
use crate::solver::{Options, Solver};
pub use cause::{Cause, Reason};
pub use difficulty::difficulty;
use run::{note_unfinished, run_until};

/// The solver has this much work before the difficulty is measured, and the rest after it. So
/// neither can leave the other without an easy answer.
const FIRST_NODES: u64 = 20_000;
/// Past this many boxes times cells the difficulty is slow to measure, and waits for a solution.
const LARGE_LEVEL: usize = 20_000;

/// What [`analyze`] found. All lists of cells are in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// Whether the level has a solution. `None` if a limit came first.
    pub solvable: Option<bool>,
    /// Why it has none.
    pub cause: Option<Cause>,
    /// The solution with the fewest pushes found.
    pub solution: Option<Solution>,
    /// Whether it is proven that no solution has fewer.
    pub optimal: bool,
    /// The floor from which a box can reach no goal, even when it is alone.
    pub dead_squares: Vec<Position>,
    /// Empty floor that can be walled, all at once, without changing the fewest pushes. `None`
    /// unless those are proven.
    pub unused_floor: Option<Vec<Position>>,
    /// Boxes that need never move: some solution leaves all of them alone. `None` unless the level
    /// is solvable.
    pub idle_boxes: Option<Vec<Position>>,
    /// As from [`difficulty`], but `None` for every level that is proven unsolvable.
    pub difficulty: Option<u32>,
    /// The limit that cut the analysis short. What it says still holds, but there may be more
    /// unused floor, more idle boxes or a smaller cause.
    pub limit: Option<Limit>,
    /// The work done, in the unit of [`Budget::with_nodes`].
    pub nodes: u64,
}

/// Solves `level` and looks it over, all within one `budget`.
///
/// Unless a limit comes, only the choice of solution and the count of nodes depend on how the
/// solver searches.
///
/// ```
/// use sokoban_solver::{Budget, Level, Position, analyze};
///
/// let level: Level = "######\n#@$ .#\n#*## #\n######".parse()?;
/// let analysis = analyze(&level, Budget::new());
/// assert_eq!((analysis.solvable, analysis.difficulty), (Some(true), Some(5)));
/// assert_eq!(analysis.unused_floor, Some(vec![Position::new(2, 4)]));
/// assert_eq!(analysis.idle_boxes, Some(vec![Position::new(2, 1)]));
/// # Ok::<(), sokoban_solver::TextError>(())
/// ```
pub fn analyze(level: &Level, budget: Budget) -> Analysis {
    let meter = &Meter::new(budget, 1);
    let dead = Game::new(level).dead_squares();
    let dead_squares = level.size().positions().filter(|&at| dead[at]).collect();
    let mut analysis = Analysis { dead_squares, ..Analysis::default() };

    let options = Options::new(Objective::Pushes);
    let mut solver = Solver::new(level, options).expect("no solution is given");
    let first = if level.boxes().count() * level.size().area() > LARGE_LEVEL {
        run_until(&mut solver, budget, |now| now.best.is_some()).0
    } else {
        solver.run(budget.with_nodes(budget.nodes().min(FIRST_NODES)), |_| {})
    };
    meter.add(first.nodes);
    if !matches!(first.verdict, Verdict::Unsolvable(_)) {
        analysis.difficulty = difficulty::measure(level, meter);
    }
    let last = solver.run(meter.rest(), |_| {});
    meter.add(last.nodes - first.nodes);
    if !solver.is_finished() {
        note_unfinished(meter);
    }
    drop(solver);

    match last.verdict {
        Verdict::Solved { solution, optimal } => {
            analysis.idle_boxes = Some(unused::idle_boxes(level, &solution, meter));
            analysis.unused_floor = optimal.then(|| unused::unused_floor(level, &solution, meter));
            Analysis { solvable: Some(true), solution: Some(solution), optimal, ..analysis }
        }
        Verdict::Unsolvable(reason) => {
            let cause = Some(Cause::within(level, reason, meter));
            Analysis { solvable: Some(false), cause, difficulty: None, ..analysis }
        }
        Verdict::OutOfBudget(_) => analysis,
    }
    .paid_by(meter)
}

impl Analysis {
    fn paid_by(self, meter: &Meter) -> Self {
        Self { limit: meter.limit(), nodes: meter.spent(), ..self }
    }
}
