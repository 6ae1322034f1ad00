use grid_core::Budget;

use super::*;
use crate::twins::{OBJECTIVES, brute_force, published, random};

fn optimum(board: &Board, way: Way, objective: Objective, rules: Rules) -> Cost {
    let mut meter = Meter::new(board, Budget::new());
    let mut search = AStar::new(board, None, way, (objective, rules), &mut meter).unwrap();
    let (mut best, mut bounds) = (Cost::ENDLESS, Vec::new());
    loop {
        // Short turns, so that pausing is tested too.
        match meter.attempt(7, |meter| search.run(best, meter)).unwrap() {
            Some(Some((_, pushes))) => best = objective.cost_of(board.solution(pushes).metrics()),
            Some(None) => break,
            None => bounds.push(search.bound().min(best)),
        }
    }
    assert!(bounds.iter().all(|&bound| bound <= best));
    best
}

#[test]
fn each_rule_on_and_off_agrees_with_the_brute_force() {
    let none = Rules { matching: false, drift: false, freeze: false, corrals: false };
    let choices = [
        none,
        Rules { matching: true, ..none },
        Rules { drift: true, ..none },
        Rules { freeze: true, ..none },
        Rules { corrals: true, ..none },
        Rules { matching: false, ..Rules::ALL },
        Rules { drift: false, ..Rules::ALL },
        Rules { freeze: false, ..Rules::ALL },
        Rules { corrals: false, ..Rules::ALL },
        Rules::ALL,
    ];
    let mut unsolvable = 0;
    for level in random::levels(1).take(600) {
        let board = Board::new(&level).unwrap();
        for objective in OBJECTIVES {
            let expected = brute_force::optimum(&level, objective);
            unsolvable += usize::from(expected == Cost::ENDLESS);
            for rules in choices {
                for way in [Way::Push, Way::Pull] {
                    let found = optimum(&board, way, objective, rules);
                    assert_eq!(found, expected, "{objective:?} {way:?} {rules:?}\n{level}");
                }
            }
        }
    }
    assert!((40..1_000).contains(&unsolvable), "{unsolvable} runs had no solution");
}

#[test]
fn no_rule_rejects_or_overrates_a_position_of_a_known_solution() {
    for (level, solution) in published::solutions() {
        let board = Board::new(&level).unwrap();
        let mut meter = Meter::new(&board, Budget::new());
        let (mut boxes, mut player) =
            (square_set(&board, board.boxes.iter().copied()), board.player);
        let mut searches = [Way::Push, Way::Pull].map(|way| {
            AStar::new(&board, None, way, (Objective::MovesPushes, Rules::ALL), &mut meter).unwrap()
        });
        let (mut pushes, whole) = (0, solution.metrics());
        for (moves, step) in (1..).zip(solution.steps()) {
            player = board.step(player, step.direction);
            if !step.pushes {
                continue;
            }
            let push = Way::Push.shift(&board, player, step.direction);
            boxes.take(push.from);
            boxes.add(push.to);
            pushes += 1;
            let rests = [(whole.pushes - pushes, whole.moves - moves), (pushes, moves)];
            for (search, (pushes, moves)) in searches.iter_mut().zip(rests) {
                search.boxes.clone_from(&boxes);
                let least = search.pushes_to_come(player, &mut meter).unwrap().expect("a matching");
                let least = search.estimate(least, Offset::of(&board, boxes.squares(), player));
                assert!(least.first <= moves && least.second <= pushes, "{level}");
            }
            let forward = &mut searches[0];
            forward.walk.explore(&board, &boxes, player);
            forward.list_shifts();
            assert!(!forward.freezes(push), "{level}");
            assert!(pushes == whole.pushes || !forward.shifts.is_empty(), "{level}");
        }
    }
}
