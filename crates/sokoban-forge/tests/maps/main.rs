//! The search for one-box maps, tested as its users meet it. The scorer's own tests, and the
//! exhaustive one up to 5x5, are in `src/score/tests.rs`.

#[cfg(all(target_os = "linux", feature = "cli"))]
mod process;
mod records;
mod search;

use sokoban_forge::{Budget, Level, Map};
use sokoban_solver::{Objective, Verdict, solve};

fn steps(map: &Map) -> Option<u32> {
    map.solve().map(|solution| solution.metrics().moves)
}

/// By the general solver, which shares no search with the forge.
fn proven_moves(level: &Level) -> u32 {
    match solve(level, Objective::Moves, Budget::new(), |_| {}).verdict {
        Verdict::Solved { solution, optimal: true } => solution.metrics().moves,
        verdict => panic!("{verdict:?}\n{level}"),
    }
}
