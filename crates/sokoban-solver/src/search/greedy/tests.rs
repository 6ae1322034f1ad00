use std::ops::ControlFlow::Break;

use super::*;
use crate::board::{BySearchDirection, solution_of};
use crate::cost::Cost;
use crate::outcome::Objective;
use crate::reference::plain::{self, Small};
use crate::reference::{brute_force, random};
use crate::search::Answer;
use crate::table::SharedTables;
use crate::work::Work;

#[test]
fn every_restart_solves_or_refutes_as_the_brute_force_does() {
    let mut refuted = 0;
    for (number, level) in (0..12).cycle().zip(random::levels(12).take(2000)) {
        let (tables, work) =
            (SharedTables::new(plain::problem::<Small>(&level)), Work::unlimited());
        let style = [Style::Wide, Style::Local][number as usize % 2];
        let mut deadlocks = BySearchDirection::from_fn(|search| tables.deadlocks(search, &work));
        match work.complete(restart(&tables, &mut deadlocks, style, number / 2, 0, 1, &work)) {
            Break(Answer::Solved(pushes)) => {
                _ = work.complete(solution_of(&level, &tables.board().layout, &pushes, &work))
            }
            Break(Answer::Unsolvable) => {
                assert_eq!(
                    brute_force::optimum(&level, Objective::Pushes),
                    Cost::INFINITE,
                    "{level}"
                );
                refuted += 1;
            }
            _ => panic!("restart {number} came to no answer:\n{level}"),
        }
    }
    assert!(refuted > 20, "{refuted}");
}
