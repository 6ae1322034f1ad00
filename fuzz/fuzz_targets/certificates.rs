//! The reader and the rules of `sokoban-check`.

#![no_main]

// Its `main` is not called here.
#[allow(dead_code)]
#[path = "../../crates/sokoban-solver/src/bin/sokoban-check.rs"]
mod checker;

use sokoban_solver::{Budget, Level, Objective, Verdict, solve};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A certificate holds its board, so one text serves as both files.
    let text = String::from_utf8_lossy(bytes);
    let boards = checker::drawings(&text);
    let Ok((place, claim)) = checker::check(&boards, &text) else { return };
    let Ok(level) = boards[place].join("\n").replace(' ', "-").parse::<Level>() else { return };
    let outcome = solve(&level, Objective::Pushes, Budget::new().with_nodes(1_000), drop);
    if let Verdict::Solved { solution, .. } = outcome.verdict {
        let bound = claim.rsplit(' ').next().and_then(|pushes| pushes.parse::<u32>().ok());
        assert!(bound.is_some_and(|bound| bound <= solution.metrics().pushes), "{claim}\n{level}");
    }
});
