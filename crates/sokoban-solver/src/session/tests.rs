use std::time::Duration;

use grid_core::Budget;
use serde_json::json;

use super::*;
use crate::{Level, Opening, SavedGame};

const STILL: Clock = &|| Duration::ZERO;

fn request(fields: serde_json::Value) -> Request {
    serde_json::from_value(fields).unwrap()
}

fn position(level: &Level, lurd: &str) -> Level {
    let steps = lurd.parse::<SavedGame>().unwrap().steps().unwrap();
    Opening::new(level, steps.iter().map(|step| step.direction)).unwrap().position().clone()
}

#[test]
fn following_each_answer_for_one_push_or_one_move_solves_the_level() {
    let cycling = "-5#|-#3-3#|2#-@2$-#|#5.-#|#-#$-$2#|#2-$2-#|4#2-#|3-4#".parse().unwrap();
    let graded: crate::Collection = include_str!("../cli/play/graded.sok").parse().unwrap();
    let levels = graded.puzzles.iter().step_by(9).map(|puzzle| puzzle.level().unwrap());
    for (index, start) in [cycling].into_iter().chain(levels).enumerate() {
        let (mut session, mut now, mut last) = (Session::default(), start, None);
        loop {
            let asked = json!({ "board": now.to_string(), "optimize": "none", "tidy": false });
            let report = session.answer(&request(asked), Budget::new(), STILL);
            let (lurd, length) = (report.solution.unwrap(), (report.pushes, report.moves));
            assert!(last.replace(length).is_none_or(|last| length < last), "\n{now}");
            let Some(push) = lurd.find(char::is_uppercase) else { break };
            now = position(&now, &lurd[..=if index % 2 == 0 { push } else { 0 }]);
        }
    }
}

#[test]
fn a_search_in_slices_gives_the_report_of_one_run() {
    let board = "8#|#6-#|#-$-$--#|#--@-.-#|#-.4-#|#6-#|8#";
    let requests = [
        json!({ "board": board, "optimize": "moves", "also": "box-lines" }),
        json!({ "board": board, "optimize": "moves", "node_limit": 9 }),
        json!({ "board": board, "moves": "urD" }),
        json!({ "board": board, "moves": "uLdlUrrdd" }),
    ];
    for asked in requests.map(request) {
        let whole = Session::default().answer(&asked, Budget::new(), STILL);
        let mut search = Session::default().start(&asked, usize::MAX, STILL);
        while !search.is_finished() {
            search.run(Budget::new().with_nodes(2), STILL, |_| {});
        }
        assert_ne!(whole.status, crate::report::Status::Invalid, "{whole:?}");
        assert_eq!(search.report(), &whole);
    }
}
