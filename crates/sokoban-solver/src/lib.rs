//! Solves, proves and shortens Sokoban levels.

#[allow(dead_code, unused_imports)]
mod analysis;
#[allow(dead_code, unused_imports)]
mod deadlock;
#[cfg(feature = "draw")]
pub mod draw;
mod format;
mod improve;
mod judge;
mod level;
mod outcome;
#[allow(dead_code)]
mod search;
mod small;
mod solve;

pub use format::{About, Collection, Format, Puzzle, Reader, SavedGame};
pub use grid_core::text::TextError;
pub use grid_core::{Budget, Direction, Grid, Limit, Position, Size};
pub use judge::PushCount;
pub use level::{Game, IllegalStep, Level, LevelError, Metrics, ReplayError, Solution, Step, Tile};
pub use outcome::{Objective, Outcome, Progress, Unsolvable, Verdict};
pub use small::count_pushes_8x8;
pub use solve::{improve, solve};
