use grid_core::Budget;

use super::lane::Method;
use super::*;
use crate::Objective;
use crate::analysis::{Board, Way};
use crate::twins::{OBJECTIVES, brute_force, random};

fn optimum(board: &Board, method: Method, objective: Objective, rules: Rules) -> Cost {
    let mut meter = Meter::new(board, Budget::new());
    let mut search = method.start(board, (objective, rules), &mut meter).unwrap();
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
    for level in random::levels(1).take(400) {
        let board = Board::new(&level).unwrap();
        for objective in OBJECTIVES {
            let expected = brute_force::optimum(&level, objective);
            unsolvable += usize::from(expected == Cost::ENDLESS);
            for rules in choices {
                for method in
                    [Method::OneWay(Way::Push), Method::OneWay(Way::Pull), Method::BothEnds]
                {
                    let found = optimum(&board, method, objective, rules);
                    assert_eq!(found, expected, "{objective:?} {method:?} {rules:?}\n{level}");
                }
            }
        }
    }
    assert!((20..1_000).contains(&unsolvable), "{unsolvable} runs had no solution");
}
