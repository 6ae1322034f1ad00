//! Solves, proves and shortens Sokoban levels.
//!
//! Read a [`Level`] or a whole [`Collection`], [`solve`] it under a [`Budget`], and
//! [replay](Solution::replay) anyone's moves. A [`Solver`] can be paused, and a [`Game`] has what a
//! player needs. An author can [`analyze`] a draft. Nothing here prints, exits or reads a clock.
//!
//! ```
//! use sokoban_solver::{Budget, Level, Objective, Solution, Verdict, solve};
//!
//! let level: Level = "######\n#@$ .#\n######".parse()?;
//! let budget = Budget::new().with_nodes(100_000).with_memory(64 << 20);
//! let outcome = solve(&level, Objective::Pushes, budget, |_progress| {});
//!
//! let Verdict::Solved { solution, optimal } = outcome.verdict else { panic!("it has a solution") };
//! assert_eq!((solution.to_string().as_str(), optimal), ("RR", true));
//!
//! let replayed = Solution::replay(&level, solution.steps().iter().map(|step| step.direction))?;
//! assert_eq!(replayed.metrics().box_lines, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod assist;
mod board;
mod certificate;
mod cost;
mod cpu;
mod deadlock;
#[cfg(feature = "draw")]
pub mod draw;
pub mod environment;
mod format;
mod heuristic;
mod judge;
mod label;
mod level;
mod optimize;
mod outcome;
mod parameters;
mod portfolio;
#[cfg(test)]
mod reference;
pub mod report;
#[cfg(feature = "files")]
pub mod run;
mod search;
pub mod session;
mod small;
mod solver;
pub mod store;
mod table;
mod work;

pub use analysis::{Analysis, Cause, Reason, analyze, difficulty};
pub use certificate::{Certificate, Claim, certify};
pub use format::{About, Collection, Format, Puzzle, Reader, SavedGame, SortKey, Writer};
pub use grid_core::text::TextError;
pub use grid_core::{Budget, Direction, Grid, Limit, Position, Size};
pub use judge::PushCount;
pub use label::{Distance, Label, Measure, Oracle, label};
pub use level::{
    BoardHash, Game, IllegalStep, LegalPush, Level, LevelError, LevelId, Metrics, Opening,
    ReplayError, Solution, Step, Tile, board_hash,
};
pub use outcome::{
    Closest, Event, Objective, Outcome, Progress, StrategyStatistics, Unsolvable, Verdict,
};
pub use portfolio::Tuning;
pub use small::count_pushes_8x8;
pub use solver::{LosingMove, Options, Solver, improve, solve};
pub use store::Duplicate;

/// Runs the guide's Rust example.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/guide.md")]
struct Guide;
