//! Writes a proof down, so that the separate program `sokoban-check` can check it.
//!
//! The [prover by reduced costs](crate::search::reduced_cost) runs on its own here, with hints
//! kept, so a search without a certificate pays nothing. `docs/certificates.md` has the format.

mod proving;
#[cfg(test)]
mod tests;
mod text;

use std::sync::Arc;

use grid_core::Budget;

use crate::board::{Layout, reachable_floor, with_board};
use crate::level::{Level, Solution};
use proving::Proving;
pub use text::{Certificate, Claim};

/// Proves as much of `level` as it can within `budget`, on one thread.
///
/// With a `solution`, it ends once that is proven to have the fewest pushes. Without one, it ends
/// once the level is proven unsolvable. It also ends once no higher bound is true. If `budget` ends
/// first, the certificate is of a lower bound, and `None` if there was no time even for one.
///
/// ```
/// use sokoban_solver::{Budget, Claim, Level, Objective, Verdict, certify, solve};
///
/// let level: Level = "######\n#@$ .#\n######".parse()?;
/// let outcome = solve(&level, Objective::Pushes, Budget::new(), |_| {});
/// let Verdict::Solved { solution, .. } = outcome.verdict else { panic!("it has a solution") };
///
/// let certificate = certify(&level, Some(&solution), Budget::new()).expect("there is no limit");
/// assert_eq!(certificate.claim(), Claim::Optimal(2));
/// assert!(certificate.as_str().starts_with("sokoban-certificate 1\n"));
/// # Ok::<(), sokoban_solver::TextError>(())
/// ```
///
/// # Panics
/// If `solution` does not solve `level`, or a bound comes out above it, which is a fault in this
/// library.
pub fn certify(level: &Level, solution: Option<&Solution>, budget: Budget) -> Option<Certificate> {
    if let Some(solution) = solution {
        let directions = solution.steps().iter().map(|step| step.direction);
        let replayed = Solution::replay(level, directions).expect("the solution solves the level");
        assert_eq!(replayed, *solution, "the solution is of this level");
    }
    // Dead ends stay, so that the checker need not trust the rule that drops them.
    let Ok(floor) = reachable_floor(level) else {
        return Some(Certificate::bare(level, Claim::Unsolvable, None));
    };
    with_board(Arc::new(Layout::new(level, &floor)), Proving { level, solution, budget })
}
