//! The library's entry points.

use grid_core::Budget;

use crate::analysis::{Board, Way};
use crate::deadlock::reasons::simple_reason;
use crate::search::exact::{AStar, Rules};
use crate::search::{Cost, Meter};
use crate::{Level, Objective, Outcome, Progress, Solution, Unsolvable, Verdict};

/// Looks for the best solution of `level`, until it is proven the best or `budget` ends.
///
/// `progress` is called on the caller's thread as the search goes on.
pub fn solve(
    level: &Level,
    objective: Objective,
    budget: Budget,
    progress: impl FnMut(Progress),
) -> Outcome {
    search(level, None, objective, budget, progress)
}

/// Like [`solve`], but starts from `solution`, and never answers with a worse one.
///
/// # Panics
/// If `solution` does not solve `level`.
pub fn improve(
    level: &Level,
    solution: &Solution,
    objective: Objective,
    budget: Budget,
    progress: impl FnMut(Progress),
) -> Outcome {
    search(level, Some(solution.clone()), objective, budget, progress)
}

fn search(
    level: &Level,
    mut best: Option<Solution>,
    objective: Objective,
    budget: Budget,
    mut progress: impl FnMut(Progress),
) -> Outcome {
    let board = match Board::new(level)
        .and_then(|board| simple_reason(&board).map_or(Ok(board), Err))
    {
        Ok(board) => board,
        Err(reason) => {
            return Outcome { verdict: Verdict::Unsolvable(reason), lower_bound: None, nodes: 0 };
        }
    };
    if board.boxes == board.goals {
        best = Some(board.solution([]));
    }
    let cost = |best: &Option<Solution>| {
        best.as_ref().map_or(Cost::ENDLESS, |s| objective.cost_of(s.metrics()))
    };
    let mut meter = Meter::new(&board, budget);
    let mut bound = Cost::default();
    let ended = AStar::new(&board, None, Way::Push, (objective, Rules::ALL), &mut meter).and_then(
        |mut search| {
            loop {
                let found = search.run(cost(&best), &mut meter);
                bound = search.bound();
                let Some((_, pushes)) = found? else { return Ok(()) };
                best = Some(board.solution(pushes));
            }
        },
    );
    let lower_bound = Some(bound.min(cost(&best)).first)
        .filter(|&bound| objective != Objective::Any && bound != u32::MAX);
    progress(Progress {
        best: best.as_ref().map(Solution::metrics),
        lower_bound,
        nodes: meter.nodes(),
    });
    let verdict = match (best, ended) {
        (Some(solution), _) => {
            Verdict::Solved { solution, optimal: ended.is_ok() && objective != Objective::Any }
        }
        (None, Ok(())) => Verdict::Unsolvable(Unsolvable::Exhausted),
        (None, Err(limit)) => Verdict::OutOfBudget(limit),
    };
    Outcome { verdict, lower_bound, nodes: meter.nodes() }
}
