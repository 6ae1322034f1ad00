//! The exact searches and their bounds, with each cut on and off.

use grid_core::Words;

use super::*;
use crate::board::SearchDirection::{self, Backward, Forward};
use crate::board::{Board, Problem, WithBoard, solution_of, with_board};
use crate::cost::Cost;
use crate::heuristic::{Assignment, Drift, Offset};
use crate::level::{Level, Solution};
use crate::outcome::Objective;
use crate::reference::plain::{self, Large, Small};
use crate::reference::{OBJECTIVES, brute_force, known, random};
use crate::table::SharedTables;
use crate::work::Work;

const METHODS: [ExactMethod; 3] =
    [ExactMethod::AStar(Forward), ExactMethod::AStar(Backward), ExactMethod::Bae];
const NONE: Pruning =
    Pruning { matching: false, drift: false, deadlocks: false, pi_corrals: false };
const ONE_ON: [Pruning; 4] = [
    Pruning { matching: true, ..NONE },
    Pruning { drift: true, ..NONE },
    Pruning { deadlocks: true, ..NONE },
    Pruning { pi_corrals: true, ..NONE },
];
const ONE_OFF: [Pruning; 4] = [
    Pruning { matching: false, ..Pruning::ALL },
    Pruning { drift: false, ..Pruning::ALL },
    Pruning { deadlocks: false, ..Pruning::ALL },
    Pruning { pi_corrals: false, ..Pruning::ALL },
];

/// One search of a level, for at most so many nodes, that is given an upper bound.
#[derive(Clone, Copy, Debug)]
struct Trial<'a> {
    level: &'a Level,
    method: ExactMethod,
    objective: Objective,
    pruning: Pruning,
    upper_bound: Cost,
    nodes: u64,
}

impl WithBoard for Trial<'_> {
    /// The highest bound that it gave, and the upper bound in the end.
    type Output = (Cost, Cost);

    fn call<W: Words>(self, board: Board<W>) -> (Cost, Cost) {
        let (tables, work) = (SharedTables::new(Problem::forward(board)), Work::unlimited());
        // Enough work done makes a corral search due at every state.
        work.spend(1 << 40);
        work.complete(async {
            let mut search =
                ExactSearch::new(self.method, &tables, self.objective, self.pruning, &work).await;
            let (mut bound, mut best) = (search.bound(), self.upper_bound);
            while bound < best && work.nodes() < self.nodes {
                if let Some(pushes) = search.run(best, work.units() + 100).await {
                    let solution =
                        solution_of(self.level, &tables.board().layout, &pushes, &work).await;
                    best = self.objective.cost_of(solution.metrics());
                }
                bound = bound.max(search.bound());
            }
            (bound, best)
        })
    }
}

fn trial(level: &Level, method: ExactMethod, objective: Objective, pruning: Pruning) -> Trial<'_> {
    Trial { level, method, objective, pruning, upper_bound: Cost::INFINITE, nodes: u64::MAX }
}

#[test]
fn each_cut_on_and_off_agrees_with_the_brute_force() {
    let mut unsolvable = 0;
    for level in random::levels(1).take(300) {
        let board = Board::<Small>::new(plain::layout(&level));
        for objective in OBJECTIVES {
            let expected = brute_force::optimum(&level, objective);
            unsolvable += usize::from(expected == Cost::INFINITE);
            for method in METHODS {
                for pruning in ONE_ON.into_iter().chain(ONE_OFF).chain([NONE, Pruning::ALL]) {
                    let trial = trial(&level, method, objective, pruning);
                    assert_eq!(
                        trial.call(board.clone()),
                        (expected, expected),
                        "{trial:?}\n{level}"
                    );
                }
                // Given the optimum, the bound must come to it and not pass it.
                let trial = Trial {
                    upper_bound: expected,
                    ..trial(&level, method, objective, Pruning::ALL)
                };
                assert_eq!(trial.call(board.clone()), (expected, expected), "{trial:?}\n{level}");
            }
        }
    }
    assert!((20..1_000).contains(&unsolvable), "{unsolvable} runs had no solution");
}

#[test]
fn the_methods_agree_on_tiles() {
    for level in random::levels(6).filter_map(|level| plain::enlarged(&level)).take(40) {
        let board = Board::<Large>::new(plain::layout(&level));
        for objective in OBJECTIVES {
            let [forward, backward, both] = METHODS.map(|method| {
                Trial { nodes: 20_000, ..trial(&level, method, objective, Pruning::ALL) }
                    .call(board.clone())
            });
            assert!(
                forward.0.max(backward.0).max(both.0) <= forward.1.min(backward.1).min(both.1),
                "{level}"
            );
        }
    }
}

/// A search that does not end within its nodes is held to its bound. Returns whether it ended.
fn agrees(
    level: &Level,
    method: ExactMethod,
    objective: Objective,
    pruning: Pruning,
    optimum: Cost,
) -> bool {
    let (bound, best) = with_board(
        plain::layout(level),
        Trial { nodes: 15_000, ..trial(level, method, objective, pruning) },
    );
    assert!(bound <= optimum && optimum <= best, "{method:?} {objective:?} {pruning:?}\n{level}");
    bound == best
}

#[test]
fn each_method_agrees_with_our_own_optima() {
    let mut ended = 0;
    for (level, solution) in known::own() {
        let optimum = Objective::Pushes.cost_of(solution.metrics());
        ended += METHODS
            .iter()
            .filter(|&&method| agrees(&level, method, Objective::Pushes, Pruning::ALL, optimum))
            .count();
    }
    assert!(ended > 25, "only {ended} searches ended");
}

#[test]
#[ignore = "needs ../shared"]
fn each_cut_off_agrees_with_the_published_optima() {
    let (mut runs, mut ended) = (0, 0);
    for (level, objective, optimum) in known::published_optima() {
        for pruning in ONE_OFF {
            let method = if pruning.drift { ExactMethod::Bae } else { ExactMethod::AStar(Forward) };
            (runs, ended) = (
                runs + 1,
                ended + usize::from(agrees(&level, method, objective, pruning, optimum)),
            );
        }
    }
    assert!(4 * ended >= 3 * runs && runs > 0, "only {ended} of {runs} searches ended");
}

/// Holds the bounds on pushes and on moves, in one direction, against each state of a solution.
struct BoundsAlong<'a>(&'a Level, &'a Solution, SearchDirection);

impl WithBoard for BoundsAlong<'_> {
    type Output = ();

    fn call<W: Words>(self, board: Board<W>) {
        let (Self(level, solution, search), work) = (self, Work::unlimited());
        let tables = SharedTables::new(Problem::forward(board));
        let (problem, layout) = (&tables.problems[search], &tables.board().layout);
        let distances = work.complete(tables.distances(search, &work));
        let mut assignment =
            Assignment::new(vec![0; layout.goals.len()], problem.board.sides.clone());
        let ends = problem.finish.map_or_else(|| problem.last_stands(), |finish| vec![finish]);
        let drift = Drift::new(layout, problem.targets.view(), &ends);
        let (mut boxes, mut at, mut pushes, whole) =
            (tables.forward().origins.clone(), level.player(), 0, solution.metrics());
        for (moves, step) in (1..).zip(solution.steps()) {
            at = level.size().step(at, step.direction).unwrap();
            let player = layout.cells()[at];
            if step.pushes {
                (boxes, pushes) =
                    (boxes.moved(player, layout.step(player, step.direction)), pushes + 1);
                assignment.place(boxes.view(), player);
                let least =
                    work.complete(assignment.complete(&distances, &work)).expect("a matching");
                let walks = drift.steps(Offset::of(layout, boxes.view(), player));
                let rest = if search == Forward {
                    (whole.pushes - pushes, whole.moves - moves)
                } else {
                    (pushes, moves)
                };
                assert!(least <= rest.0 && least + walks <= rest.1, "{search:?}\n{level}");
            }
        }
    }
}

fn check_bounds_along(solutions: Vec<(Level, Solution)>) {
    for (level, solution) in solutions {
        SearchDirection::BOTH.into_iter().for_each(|search| {
            with_board(plain::layout(&level), BoundsAlong(&level, &solution, search))
        });
    }
}

#[test]
fn no_bound_overrates_a_state_of_our_own_solutions() {
    check_bounds_along(known::own());
}

#[test]
#[ignore = "needs ../shared"]
fn no_bound_overrates_a_state_of_a_published_solution() {
    check_bounds_along(known::published());
}
