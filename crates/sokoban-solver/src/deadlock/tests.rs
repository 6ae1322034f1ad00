//! No rule may reject a state from which a level can still be solved.

use std::collections::BTreeMap;
use std::sync::Arc;

use grid_core::{Cell, CellSet, Words};

use super::*;
use crate::board::{Board, MacroMove, Problem, Push, WithBoard, pushes_of, with_board};
use crate::level::{Level, Solution};
use crate::reference::plain::{self, Plain, Small};
use crate::reference::{known, random};
use crate::work::Work;

/// The rules for one problem, and how many states each has rejected.
struct Judge<W: Words> {
    problem: Arc<Problem<W>>,
    rules: Deadlocks<W>,
    work: Work,
    rejected: [usize; 4],
}

impl<W: Words> Judge<W> {
    fn both(forward: Problem<W>) -> [Self; 2] {
        let backward = forward.backward();
        [forward, backward].map(|problem| {
            let (problem, work) = (Arc::new(problem), Work::unlimited());
            let rules = Deadlocks::new(problem.clone(), Arc::default(), &work);
            Self { problem, rules, work, rejected: [0; 4] }
        })
    }

    /// Tries the rules on a state in which a box has just landed on `to`.
    fn rejects(
        &mut self,
        boxes: &CellSet<W>,
        to: Cell,
        player: Cell,
        searches_deeply: bool,
    ) -> bool {
        let Self { problem, rules, work, rejected } = self;
        let (region, loose) =
            (problem.board.region(player, boxes), boxes - problem.frozen(boxes.clone()));
        let rule = if !boxes.is_subset(&problem.live)
            || rules.rejects_move(&boxes.without(to), to, player)
        {
            0
        } else if work
            .complete(rules.live_cells(boxes, &problem.targets))
            .is_none_or(|live| !loose.is_subset(&live))
            || problem.burial(boxes).is_none()
        {
            1
        } else if rules.has_dead_corral(boxes, &region, &problem.board.single(to)) {
            2
        } else if searches_deeply && rules.is_deep_deadlock(boxes, &region) {
            3
        } else {
            return false;
        };
        rejected[rule] += 1;
        true
    }
}

#[test]
fn no_rule_rejects_a_solvable_state_of_a_random_level() {
    let (mut rejected, mut narrowed) = ([[0; 4]; 2], 0);
    for level in random::levels(3).filter(|level| level.boxes().count() > 2).take(60) {
        let mut judges = Judge::both(plain::problem::<Small>(&level));
        let reached = judges.each_ref().map(|judge| plain::reachable(&judge.problem));
        for (search, judge) in judges.iter_mut().enumerate() {
            // A state is solvable if the opposite search reaches it.
            let (own, solvable, problem) =
                (&reached[search], &reached[1 - search], judge.problem.clone());
            for (MacroMove { to, player, .. }, after) in
                own.keys().flat_map(|from| plain::steps(&problem, from))
            {
                let is_rejected =
                    judge.rejects(&problem.board.set(after.0.iter().copied()), to, player, true);
                assert!(!is_rejected || !solvable.contains_key(&after), "{after:?}\n{level}");
            }
            (0..4).for_each(|rule| rejected[search][rule] += judge.rejected[rule]);
        }
        narrowed += check_pi_corrals(&judges[0].problem, &reached[0], &reached[1]);
    }
    assert!(!rejected.as_flattened().contains(&0) && narrowed > 0, "{rejected:?} {narrowed}");
}

/// With all of a level's boxes, it must find every deadlock that leaves the player some room.
#[test]
fn retrograde_analysis_finds_the_deadlocks_and_no_others() {
    let mut found = [0; 2];
    for level in random::levels(5).filter(|level| level.boxes().count() > 2).take(60) {
        let judges = Judge::both(plain::problem::<Small>(&level));
        let problems = judges.each_ref().map(|judge| judge.problem.clone());
        let reached = problems.each_ref().map(|problem| plain::reachable(problem));
        for (search, Judge { problem, mut rules, work, .. }) in judges.into_iter().enumerate() {
            let mut counts = 2..=problem.targets.len();
            let is_whole = !counts.is_empty()
                && counts.all(|count| work.complete(rules.learn_all(&problems[1 - search], count)));
            for state in reached[search].keys() {
                let boxes = problem.board.set(state.0.iter().copied());
                let is_rejected = rules.patterns.matches_anywhere(&boxes, state.1);
                if reached[1 - search].contains_key(state) {
                    assert!(!is_rejected, "{state:?}\n{level}");
                } else if is_whole && boxes.is_subset(&problem.live) {
                    let room = problem.board.region(state.1, &boxes).len();
                    assert!(is_rejected || room < retrograde::LEAST_REGION, "{state:?}\n{level}");
                    found[search] += usize::from(is_rejected);
                }
            }
        }
    }
    assert!(!found.contains(&0), "{found:?}");
}

/// The urgent boxes must include one whose push starts a shortest solution. Returns how often they
/// were fewer than all.
fn check_pi_corrals(
    problem: &Problem<Small>,
    reached: &BTreeMap<Plain, usize>,
    to_go: &BTreeMap<Plain, usize>,
) -> usize {
    let mut narrowed = 0;
    for (state, pushes) in
        to_go.iter().filter(|&(state, &pushes)| pushes > 0 && reached.contains_key(state))
    {
        let boxes = problem.board.set(state.0.iter().copied());
        let region = problem.board.region(state.1, &boxes);
        let near = boxes.iter().map(|moved| urgent_boxes_near(problem, &boxes, &region, moved));
        for urgent in near.chain([urgent_boxes(problem, &boxes, &region, &problem.targets)]) {
            let gains = |(step, after): &(MacroMove, Plain)| {
                urgent.contains(step.from) && to_go.get(after) == Some(&(pushes - 1))
            };
            assert!(plain::steps(problem, state).iter().any(gains), "{state:?}");
            narrowed += usize::from(urgent != boxes);
        }
    }
    narrowed
}

/// Tries the rules along a solution. Patterns are learned from wrong turns off it, at one push in
/// so many, so that they are put to the test too.
struct Replay<'a>(&'a Level, Vec<Push>, usize);

impl WithBoard for Replay<'_> {
    type Output = ();

    fn call<W: Words>(self, board: Board<W>) {
        let Self(level, pushes, every) = self;
        let judges = Judge::both(Problem::forward(board));
        let opposites = [1, 0].map(|search| judges[search].problem.clone());
        for (mut judge, opposite) in judges.into_iter().zip(opposites) {
            let problem = judge.problem.clone();
            if problem.live.len() <= 110 {
                for count in 2..=3 {
                    judge.work.complete(judge.rules.learn_all(&opposite, count));
                }
            }
            let mut boxes = problem.origins.clone();
            for (number, step) in
                problem.search.moves_of(&problem.board.layout, &pushes).iter().enumerate()
            {
                if number % every == every / 10 {
                    for (wrong, (after, _)) in
                        plain::steps(&problem, &(boxes.iter().collect(), step.stand))
                    {
                        judge.rejects(&problem.board.set(after), wrong.to, wrong.player, false);
                    }
                }
                boxes = boxes.moved(step.from, step.to);
                let is_rejected =
                    judge.rejects(&boxes, step.to, step.after, number % every == every / 5);
                assert!(!is_rejected, "{:?} {number}\n{level}", problem.search);
            }
        }
    }
}

fn check_along(solutions: Vec<(Level, Solution)>, every: usize) {
    for (level, solution) in solutions {
        let layout = plain::layout(&level);
        with_board(layout.clone(), Replay(&level, pushes_of(&layout, &solution), every));
    }
}

#[test]
fn no_rule_rejects_a_state_of_our_own_solutions() {
    check_along(known::own(), 5);
}

#[test]
#[ignore = "needs ../shared"]
fn no_rule_rejects_a_state_of_a_published_solution() {
    check_along(known::published(), 100);
}
