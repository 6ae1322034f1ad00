use super::line::Line;
use super::scale::Scale;
use super::*;
use crate::board::{Push, pushes_of};
use crate::cost::Cost;
use crate::reference::plain::{self, Small};
use crate::reference::{OBJECTIVES, RUN_OBJECTIVES, brute_force, random};
use crate::table::SharedTables;
use crate::work::Work;
use crate::{Budget, Level, Objective, SavedGame, Solution, Verdict, solve};

fn view(level: &Level) -> LevelView {
    LevelView::new(&SharedTables::new(plain::problem::<Small>(level)), &Work::unlimited())
}

fn pushes(level: &Level, lurd: &str) -> Vec<Push> {
    let steps = lurd.parse::<SavedGame>().unwrap().steps().unwrap();
    let solution = Solution::replay(level, steps.iter().map(|step| step.direction)).unwrap();
    pushes_of(&plain::layout(level), &solution)
}

/// Adds each solution, makes so many passes, and checks the price of the result against its replay.
fn shortened(
    level: &Level,
    solutions: &[Vec<Push>],
    objective: Objective,
    passes: usize,
) -> Solution {
    let (mut view, optimizer) = (view(level), Optimizer::new(objective, 0));
    view.work.clone().complete(async {
        for solution in solutions {
            optimizer.add(solution.clone(), false, &mut view).await;
        }
        for _ in 0..passes {
            assert!(optimizer.step(&mut view).await);
        }
        let (cost, pushes) = optimizer.best_below(Cost::INFINITE).unwrap();
        let solution = walked(level, &view.layout, objective, &pushes, &view.work).await;
        assert_eq!(cost, objective.cost_of(solution.metrics()), "{objective:?}\n{level}");
        solution
    })
}

#[test]
fn a_quick_solution_nearly_always_becomes_the_best_for_each_objective() {
    let (mut gains, mut misses) = (0, 0);
    for level in random::levels(4).take(120) {
        let Verdict::Solved { solution, .. } =
            solve(&level, Objective::Any, Budget::new(), drop).verdict
        else {
            continue;
        };
        let solutions = [pushes_of(&plain::layout(&level), &solution)];
        for objective in OBJECTIVES.into_iter().chain(RUN_OBJECTIVES) {
            let cost = objective.cost_of(shortened(&level, &solutions, objective, 10).metrics());
            assert!(cost <= objective.cost_of(solution.metrics()), "{objective:?}\n{level}");
            misses += usize::from(cost != brute_force::optimum(&level, objective));
            gains += usize::from(cost < objective.cost_of(solution.metrics()));
        }
    }
    assert!(gains > 50 && misses * 10 < gains, "{gains} gains, and {misses} short of the best");
}

#[test]
fn pushes_that_lead_back_to_the_same_position_are_dropped() {
    let level: Level = "########\n#      #\n#@$  . #\n#      #\n########".parse().unwrap();
    let solutions = [pushes(&level, &format!("{}RRR", "RurrdLulld".repeat(40)))];
    for objective in OBJECTIVES.into_iter().chain(RUN_OBJECTIVES) {
        assert_eq!(shortened(&level, &solutions, objective, 0).to_string(), "RRR");
    }
}

#[test]
fn splicing_takes_the_better_half_of_each_solution() {
    let level: Level = "9#|#7-#|#7-#|#@$--.--#|#7-#|#-$--.--#|#7-#|#7-#|9#".parse().unwrap();
    // Each pushes one box off its row and back.
    let solutions =
        ["RdrUluRurDldRlllddRRR", "RRRlllddRurDldRdrUluR"].map(|lurd| pushes(&level, lurd));
    let (LevelView { layout, work, .. }, scale) = (view(&level), Scale::new(Objective::Pushes));
    let spliced = work.complete(async {
        let [one, other] = solutions.clone();
        let one = Line::new(one, &scale, &layout, &work).await;
        let other = Line::new(other, &scale, &layout, &work).await;
        Line::spliced(&[&one, &other], &layout, &work).await
    });
    assert_eq!(solutions.each_ref().map(Vec::len), [8, 8]);
    assert_eq!(spliced.pushes, pushes(&level, "RRRlllddRRR"));
}
