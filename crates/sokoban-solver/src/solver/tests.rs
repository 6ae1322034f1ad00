use std::fmt::Write;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use grid_core::{Grid, Position, Size};

use super::*;
use crate::cost::Cost;
use crate::reference::{OBJECTIVES, RUN_OBJECTIVES, brute_force, known, random};
use crate::{Game, Tile, Unsolvable};

/// A goal room behind a crowded hall: too large for A*, and not for the reduced costs.
const HALL: &str = "
################
#    #     #   #
#  $   $ $   $ #
#  $ #  ## # $ #
## $  $  #     #
#   #    $  ## #
# $  $# $   @  #
#       #  #####
#########  #
#......    #
#......    #
############";

const PORCH: &str = "
#########
#   #   #
# $ $ $ #
#    $  #
#. .# @ #
#. .    #
#########";

/// It outlasts many restarts.
const HARD: &str = include_str!("../../../../xtask/src/bench/limits/hard.xsb");

/// Its goal room has one door, and must be filled from the back.
const STOREHOUSE: &str =
    include_str!("../../../../fixtures/sokoban-solver/full-size/storehouse.xsb");

/// An open square with a grid of boxes, each `gap` cells to the left of a goal.
fn field(side: usize, spacing: usize, gap: usize) -> Level {
    let on_grid = |line: usize| line % spacing == 2 && line + gap + 2 < side;
    let tiles = Grid::from_fn(Size::new(side, side), |Position { row, column }| match () {
        _ if row % (side - 1) == 0 || column % (side - 1) == 0 => Tile::Wall,
        _ if (row, column) == (1, 1) => Tile::Player,
        _ if on_grid(row) && on_grid(column) => Tile::Box,
        _ if on_grid(row) && column.checked_sub(gap).is_some_and(on_grid) => Tile::Goal,
        _ => Tile::Floor,
    });
    Level::new(tiles).unwrap()
}

fn cost(outcome: &Outcome, objective: Objective) -> Option<Cost> {
    match &outcome.verdict {
        Verdict::Solved { solution, optimal: true } => Some(objective.cost_of(solution.metrics())),
        Verdict::Unsolvable(_) => Some(Cost::INFINITE),
        _ => None,
    }
}

fn solved(level: &Level, objective: Objective, budget: Budget) -> Outcome {
    solve(level, objective, budget, |_| ())
}

#[test]
fn random_levels_agree_with_the_brute_force() {
    for level in random::levels(5).take(250) {
        let is_solvable = brute_force::optimum(&level, Objective::Pushes) != Cost::INFINITE;
        let any = solved(&level, Objective::Any, Budget::new()).verdict;
        assert_eq!(matches!(any, Verdict::Solved { optimal: false, .. }), is_solvable, "{level}");
        for objective in OBJECTIVES {
            let expected = brute_force::optimum(&level, objective);
            let outcome = solved(&level, objective, Budget::new());
            assert_eq!(cost(&outcome, objective), Some(expected), "{objective:?}\n{level}");
            assert_eq!(outcome.lower_bound, (expected != Cost::INFINITE).then_some(expected.first));
        }
    }
}

#[test]
fn lines_changes_and_sessions_agree_with_the_brute_force() {
    for level in random::levels(6).take(120) {
        for objective in RUN_OBJECTIVES {
            let expected = brute_force::optimum(&level, objective);
            let mut solver = Solver::new(&level, Options::new(objective)).unwrap();
            let outcome = solver.run(Budget::new(), |_| ());
            assert_eq!(cost(&outcome, objective), Some(expected), "{objective:?}\n{level}");
        }
    }
}

#[test]
fn tidying_finds_the_fewest_moves_for_the_fewest_pushes_and_spoils_no_tie() {
    let (mut gains, mut misses) = (0, 0);
    for level in random::levels(7).take(200) {
        let tidied = |options: Options| {
            let mut solver = Solver::new(&level, options.with_tidying(true)).unwrap();
            solver.run(Budget::new(), |_| ());
            assert!(solver.is_finished());
            solver.best().unwrap().metrics()
        };
        let Verdict::Solved { solution, .. } =
            solved(&level, Objective::Pushes, Budget::new()).verdict
        else {
            continue;
        };
        let (plain, tidy) = (solution.metrics(), tidied(Options::default()));
        gains += usize::from(tidy.moves < plain.moves);
        misses +=
            usize::from(tidy.moves > brute_force::optimum(&level, Objective::PushesMoves).second);
        for objective in OBJECTIVES.into_iter().chain([Objective::Any, Objective::BoxChanges]) {
            let tidy = tidied(Options::new(objective).with_solution(solution.clone()));
            assert!(objective.rank(tidy) <= objective.rank(plain), "{objective:?}\n{level}");
        }
    }
    assert!(gains > 20 && misses * 10 < gains, "{gains} gains, and {misses} short of the best");
}

#[test]
fn pausing_changes_nothing_with_an_opening_and_a_second_objective() {
    const NODES: u64 = 60_000;
    let level: Level = HALL.parse().unwrap();
    let run = |nodes_each: u64| {
        let opening = Opening::new(&level, [crate::Direction::Left]).unwrap();
        let options = Options::new(Objective::Moves).with_also(Objective::Pushes);
        let mut solver = Solver::new(&level, options.with_opening(opening)).unwrap();
        let mut outcome = solver.run(Budget::new().with_nodes(0), |_| {});
        while outcome.nodes < NODES {
            let nodes = nodes_each.min(NODES - outcome.nodes);
            outcome = solver.run(Budget::new().with_nodes(nodes), |_| {});
        }
        outcome
    };
    let whole = run(NODES);
    assert!(matches!(whole.also.as_ref().unwrap().verdict, Verdict::Solved { .. }));
    assert_eq!(run(97), whole);
}

#[test]
fn pausing_changes_nothing_in_the_optimiser_or_the_tidy_up() {
    const NODES: u64 = 500_000;
    let run = |nodes_each: u64| {
        let options = Options::new(Objective::Moves).with_tidying(true);
        let mut solver = Solver::new(&HALL.parse().unwrap(), options).unwrap();
        let (mut solutions, mut nodes) = (Vec::new(), 0);
        while nodes < NODES {
            let outcome =
                solver.run(Budget::new().with_nodes(nodes_each.min(NODES - nodes)), |event| {
                    if let Event::Solution(solution) = event {
                        solutions.push(solution.clone());
                    }
                });
            nodes = outcome.nodes;
        }
        solutions
    };
    let whole = run(NODES);
    assert!(whole.len() > 3 && run(997) == whole);
}

#[test]
#[ignore = "needs ../shared"]
fn published_optima_agree() {
    for (level, objective, optimum) in known::published_optima() {
        let outcome = solved(&level, objective, Budget::new());
        assert_eq!(cost(&outcome, objective), Some(optimum), "{objective:?}\n{level}");
    }
}

/// The searches' own tests check every position; this one checks the whole from a few.
#[test]
#[ignore = "needs ../shared"]
fn no_bound_exceeds_the_rest_of_a_published_solution() {
    for (number, (level, solution)) in known::published().into_iter().enumerate().step_by(7) {
        let (played, rest) = solution.steps().split_at(solution.steps().len() * (number % 4) / 4);
        let mut game = Game::new(&level);
        played.iter().for_each(|step| _ = game.step(step.direction).unwrap());
        let pushes = rest.iter().filter(|step| step.pushes).count();
        let (objective, length) = if number % 3 == 0 {
            (Objective::Moves, rest.len())
        } else {
            (Objective::Pushes, pushes)
        };
        let bound = solved(game.level(), objective, Budget::new().with_nodes(50_000)).lower_bound;
        assert!(bound.is_some_and(|bound| bound as usize <= length), "{}", game.level());
    }
}

/// A refactoring leaves this snapshot alone, and any other change says why it moved.
#[test]
fn node_counts_sign_the_searches() {
    let mut signature = String::new();
    for (name, text) in [("porch", PORCH), ("hall", HALL)] {
        for objective in OBJECTIVES {
            let outcome =
                solved(&text.parse().unwrap(), objective, Budget::new().with_nodes(400_000));
            let Outcome {
                verdict: Verdict::Solved { solution, optimal }, lower_bound, nodes, ..
            } = outcome
            else {
                panic!("{name} is not solved: {outcome:?}");
            };
            let crate::Metrics { pushes, moves, .. } = solution.metrics();
            let (bound, proof) =
                (lower_bound.unwrap(), if optimal { "optimal" } else { "unproven" });
            writeln!(signature, "{name} {objective:?}: {pushes} pushes, {moves} moves, bound {bound}, {proof}, {nodes} nodes").unwrap();
        }
    }
    for (name, level) in
        [("storehouse", STOREHOUSE.parse().unwrap()), ("rooms", known::own().swap_remove(8).0)]
    {
        let Outcome { verdict, nodes, .. } =
            solved(&level, Objective::Any, Budget::new().with_nodes(100_000));
        let Verdict::Solved { solution, .. } = verdict else { panic!("{name}: {verdict:?}") };
        writeln!(signature, "{name} Any: {} pushes, {nodes} nodes", solution.metrics().pushes)
            .unwrap();
    }
    insta::assert_snapshot!(signature);
}

#[test]
#[cfg(target_arch = "x86_64")]
fn the_oldest_processors_give_the_same_answers() {
    let signatures = [false, true].map(|is_plain| {
        crate::cpu::x86::IS_PLAIN.set(is_plain);
        let mut signature = String::new();
        for level in [HALL.parse().unwrap(), HARD.parse().unwrap(), field(40, 4, 2)] {
            let outcome = solved(&level, Objective::Pushes, Budget::new().with_nodes(100_000));
            sign(&mut signature, "", &outcome);
        }
        signature
    });
    assert_eq!(signatures[0], signatures[1]);
}

fn tuned(level: &Level, options: Options, strategies: &str, budget: Budget) -> Outcome {
    let mut tuning = crate::Tuning::default();
    tuning.choose_strategies(strategies).unwrap();
    Solver::new(level, options.with_tuning(tuning)).unwrap().run(budget, |_| ())
}

fn sign(signature: &mut String, title: &str, outcome: &Outcome) {
    let solution = match &outcome.verdict {
        Verdict::Solved { solution, .. } => Some(Objective::Moves.rank(solution.metrics())),
        _ => None,
    };
    writeln!(signature, "{title}: metrics {solution:?}, bound {:?}", outcome.lower_bound).unwrap();
    for row in outcome.statistics.iter().filter(|row| row.work > 0) {
        let crate::StrategyStatistics { name, work, nodes, solutions, bound_rises, .. } = row;
        let (restarts, won) = (row.restarts.len(), if row.won { ", won" } else { "" });
        writeln!(
            signature,
            "  {name}: {work} work, {nodes} nodes, {restarts} restarts, {solutions} solutions, {bound_rises} rises{won}"
        )
        .unwrap();
    }
}

/// As with the node counts. Each strategy runs alone here, so that none can change unseen.
#[test]
fn each_strategy_and_objective_has_a_signature() {
    let (mut signature, budget) = (String::new(), Budget::new().with_nodes(60_000));
    let [hall, porch, hard] = [HALL, PORCH, HARD].map(|text| text.parse::<Level>().unwrap());
    for objective in Objective::ALL {
        let options = Options::new(objective).with_tidying(true);
        let outcome = Solver::new(&hall, options).unwrap().run(budget, |_| ());
        sign(&mut signature, &format!("hall {objective:?}"), &outcome);
    }
    for (name, level) in [("hall", &hall), ("hard", &hard), ("field", &field(40, 4, 2))] {
        for strategy in ["delivery", "fess", "greedy-wide", "greedy-local", "lns"] {
            let outcome = tuned(level, Options::new(Objective::Any), strategy, budget);
            sign(&mut signature, &format!("{name} alone"), &outcome);
        }
    }
    let outcome = tuned(&porch, Options::new(Objective::Any), "patterns", budget);
    sign(&mut signature, "porch alone", &outcome);
    for strategy in [
        "bae",
        "astar-forward",
        "astar-backward",
        "prover-forward",
        "prover-backward",
        "reduced-cost",
    ] {
        sign(&mut signature, "hall alone", &tuned(&hall, Options::default(), strategy, budget));
    }
    let Verdict::Solved { solution, .. } = solved(&hall, Objective::Any, budget).verdict else {
        panic!("the hall is easy")
    };
    let options = Options::new(Objective::BoxLines).with_solution(solution).with_tidying(true);
    for (strategies, nodes) in
        [("tidy", 60_000), ("rewalk,exhaustive", 60_000), ("optimizer,reseeding", 200_000)]
    {
        let outcome = tuned(&hall, options.clone(), strategies, budget.with_nodes(nodes));
        sign(&mut signature, "hall improved", &outcome);
    }
    insta::assert_snapshot!(signature);
}

#[test]
fn fess_has_its_first_turn_before_the_greedy_searches() {
    for text in [PORCH, HALL, HARD] {
        let budget = Budget::new().with_nodes(5);
        let outcome =
            tuned(&text.parse().unwrap(), Options::new(Objective::Any), "no-delivery", budget);
        let started = outcome.statistics.iter().filter(|row| row.work > 0).map(|row| &row.name[..]);
        assert_eq!(started.collect::<Vec<_>>(), ["fess"], "{text}");
    }
}

#[test]
fn the_statistics_add_up_and_name_the_winner() {
    let outcome = tuned(&HALL.parse().unwrap(), Options::default(), "fess,no-bae", Budget::new());
    let [fess] = &outcome.statistics[..] else { panic!("{outcome:?}") };
    assert_eq!((&*fess.name, fess.won, fess.solutions), ("fess", true, 1));
    assert!(fess.peak_bytes > 0 && (1..=fess.work).contains(&fess.restarts.iter().sum()));
    let outcome = tuned(&HALL.parse().unwrap(), Options::default(), "no-fess", Budget::new());
    let rows = || outcome.statistics.iter();
    assert!(rows().all(|row| row.name != "fess") && rows().filter(|row| row.won).count() == 1);
    assert_eq!(rows().map(|row| row.nodes).sum::<u64>(), outcome.nodes);
    assert_eq!(rows().filter_map(|row| row.bound).max(), outcome.lower_bound);
    assert_eq!(rows().filter_map(|row| row.shortest).min(), outcome.lower_bound);
}

#[test]
fn threads_prove_the_same_optimum() {
    let level = HALL.parse().unwrap();
    let [one, several] = [1, 4].map(|threads| {
        cost(
            &solved(&level, Objective::Pushes, Budget::new().with_threads(threads)),
            Objective::Pushes,
        )
    });
    assert!(one.is_some() && one == several);
}

#[test]
fn progress_only_ever_narrows_the_gap() {
    let mut reports = Vec::new();
    let budget = Budget::new().with_nodes(300_000);
    let outcome =
        solve(&HALL.parse().unwrap(), Objective::Moves, budget, |progress| reports.push(progress));
    let moves = |progress: &Progress| progress.best.map_or(u32::MAX, |best| best.moves);
    assert!(reports.is_sorted_by_key(|progress| progress.lower_bound));
    assert!(reports.is_sorted_by_key(|progress| std::cmp::Reverse(moves(progress))));
    assert!(reports[0].lower_bound < outcome.lower_bound);
    assert_eq!(
        reports.last().map(|last| (last.lower_bound, last.nodes)),
        Some((outcome.lower_bound, outcome.nodes))
    );
}

#[test]
fn each_limit_is_named() {
    let level = HALL.parse().unwrap();
    let asked = AtomicU32::new(0);
    let stop = || asked.fetch_add(1, Relaxed) > 5;
    for (budget, limit) in [
        (Budget::new().with_nodes(100), Limit::Nodes),
        (Budget::new().with_memory(1_000), Limit::Memory),
        (Budget::new().with_memory(1_000).with_threads(3), Limit::Memory),
        (Budget::new().with_stop(&stop), Limit::Stopped),
    ] {
        assert_eq!(solved(&level, Objective::Pushes, budget).verdict, Verdict::OutOfBudget(limit));
    }
}

#[test]
fn running_out_of_memory_keeps_the_best_solution_and_the_bound() {
    let outcome = solved(
        &HALL.parse().unwrap(),
        Objective::Moves,
        Budget::new().with_memory(1 << 20).with_nodes(2_000_000),
    );
    assert!(outcome.dropped.contains(&"bae") && !outcome.dropped.contains(&"optimizer"));
    let Verdict::Solved { solution, optimal: false } = outcome.verdict else {
        panic!("{outcome:?}")
    };
    assert!(
        outcome.lower_bound.is_some_and(|bound| (100..solution.metrics().moves).contains(&bound))
    );
}

#[test]
fn improve_never_answers_with_a_worse_solution() {
    let level = HALL.parse().unwrap();
    let Verdict::Solved { solution, .. } = solved(&level, Objective::Pushes, Budget::new()).verdict
    else {
        panic!()
    };
    for objective in OBJECTIVES {
        for nodes in [0, 50_000] {
            let outcome =
                improve(&level, &solution, objective, Budget::new().with_nodes(nodes), |_| ());
            let Verdict::Solved { solution: after, .. } = outcome.verdict else {
                panic!("{outcome:?}")
            };
            assert!(objective.cost_of(after.metrics()) <= objective.cost_of(solution.metrics()));
        }
    }
}

#[test]
fn simple_reasons_name_the_box() {
    for (text, reason) in [
        ("#####\n#$ .#\n# @ #\n#####", Unsolvable::Frozen(Position::new(1, 1))),
        ("#######\n# $$..#\n# @   #\n#######", Unsolvable::Frozen(Position::new(1, 2))),
        ("#####\n# $ #\n# @.#\n#####", Unsolvable::ReachesNoGoal(Position::new(1, 2))),
        ("######\n#.@$ #\n######", Unsolvable::ReachesNoGoal(Position::new(1, 3))),
        ("########\n# $ $ .#\n#  @  .#\n########", Unsolvable::Exhausted),
    ] {
        let outcome = solved(&text.parse().unwrap(), Objective::Pushes, Budget::new());
        assert_eq!(
            (outcome.verdict, outcome.lower_bound),
            (Verdict::Unsolvable(reason), None),
            "{text}"
        );
    }
}

#[test]
fn our_own_levels_are_proven() {
    for (level, solution) in known::own() {
        let outcome = solved(&level, Objective::Pushes, Budget::new());
        assert_eq!(
            cost(&outcome, Objective::Pushes),
            Some(Objective::Pushes.cost_of(solution.metrics())),
            "{level}"
        );
    }
}

#[test]
fn a_thousand_boxes_that_need_no_thought_take_a_node_each() {
    let level = field(100, 3, 1);
    let boxes = level.boxes().count() as u32;
    for objective in [Objective::Any, Objective::Moves] {
        let verdict =
            solved(&level, objective, Budget::new().with_nodes(u64::from(boxes) + 1)).verdict;
        let Verdict::Solved { solution, .. } = verdict else { panic!("{verdict:?}") };
        assert!(boxes > 1_000 && solution.metrics().pushes == boxes);
    }
}

#[test]
fn each_limit_ends_it_even_with_hundreds_of_boxes() {
    let level = field(50, 3, 1);
    assert_eq!(level.boxes().count(), 225);
    for (budget, limit) in [
        (Budget::new().with_nodes(1), Limit::Nodes),
        (Budget::new().with_memory(1 << 14), Limit::Memory),
        (Budget::new().with_stop(&|| true), Limit::Stopped),
    ] {
        assert_eq!(solved(&level, Objective::Any, budget).verdict, Verdict::OutOfBudget(limit));
    }
}

/// One corridor that winds over the whole board, with a small room at each end.
fn winding(side: usize) -> Level {
    let tiles =
        Grid::from_fn(Size::new(side, side), |Position { row, column }| match (row, column) {
            _ if row % (side - 1) == 0 || column % (side - 1) == 0 => Tile::Wall,
            (1, 1) => Tile::Player,
            (1, 2) => Tile::Box,
            _ if row == 1 && column == side - 3 => Tile::Goal,
            _ if row == side - 2 && column == 100 => Tile::Box,
            _ if row == side - 2 && column == 103 => Tile::Goal,
            _ if row % 2 == 1
                || row % 4 == 2 && column == side - 2
                || row % 4 == 0 && column == 1 =>
            {
                Tile::Floor
            }
            _ if row == 2 && column > side - 5 => Tile::Floor,
            _ => Tile::Wall,
        });
    Level::new(tiles).unwrap()
}

/// That is all that Windows and WebAssembly give.
#[test]
fn the_largest_boards_are_solved_in_a_stack_of_1_mib() {
    let search = || {
        for (level, pushes) in
            [(field(Level::MAX_SIDE, 125, 100), 400), (winding(Level::MAX_SIDE), 253)]
        {
            let outcome = solved(&level, Objective::Pushes, Budget::new());
            assert_eq!(cost(&outcome, Objective::Pushes), Some(Cost { first: pushes, second: 0 }));
            // Every strategy gets turns here, since the fewest moves are not soon proven.
            for objective in [Objective::Any, Objective::Moves] {
                let outcome = solved(&level, objective, Budget::new().with_nodes(12_000));
                assert!(matches!(outcome.verdict, Verdict::Solved { .. }), "{objective:?}");
            }
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(search).unwrap().join().unwrap();
}

#[test]
fn pausing_and_resuming_gives_the_same_answer_as_one_run() {
    let (hall, storehouse) = (HALL.parse().unwrap(), STOREHOUSE.parse().unwrap());
    for (level, objective) in [
        (&hall, Objective::Pushes),
        (&storehouse, Objective::Pushes),
        (&known::own()[8].0, Objective::Any),
    ] {
        let run = |budget: Budget| {
            let mut solver = Solver::new(level, Options::new(objective).with_seed(7)).unwrap();
            let (mut solutions, mut runs) = (Vec::new(), 0);
            loop {
                let outcome = solver.run(budget, |event| {
                    if let Event::Solution(solution) = event {
                        solutions.push(solution.clone());
                    }
                });
                runs += 1;
                if solver.is_finished() {
                    assert_eq!(
                        (solver.best(), solver.lower_bound()),
                        (solutions.last(), outcome.lower_bound)
                    );
                    return (runs, (outcome, solutions));
                }
            }
        };
        let asked = AtomicU32::new(0);
        let now_and_then = || asked.fetch_add(1, Relaxed) % 2 == 1;
        let (_, whole) = run(Budget::new());
        for budget in [Budget::new().with_nodes(11), Budget::new().with_stop(&now_and_then)] {
            let (runs, paused) = run(budget);
            assert!(runs > 1 && paused == whole, "{runs} runs of {objective:?}");
        }
    }
}

#[test]
fn a_solver_goes_on_with_more_memory_and_on_another_thread() {
    let mut solver = Solver::new(&HALL.parse().unwrap(), Options::new(Objective::Pushes)).unwrap();
    assert_eq!(
        solver.run(Budget::new().with_memory(1_000), |_| ()).verdict,
        Verdict::OutOfBudget(Limit::Memory)
    );
    let outcome = std::thread::spawn(move || solver.run(Budget::new(), |_| ())).join().unwrap();
    assert!(matches!(outcome.verdict, Verdict::Solved { optimal: true, .. }));
    assert!(outcome.dropped.is_empty());
}

#[test]
fn a_wrong_known_solution_is_an_error() {
    let (_, solution) = known::own().remove(0);
    assert!(
        Solver::new(&PORCH.parse().unwrap(), Options::default().with_solution(solution)).is_err()
    );
}
