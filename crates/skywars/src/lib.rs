//! Finds the fewest blocks that join the players on a grid.
//!
//! ```
//! use skywars::{Budget, Map};
//!
//! let map: Map = "T.*\n.*.\n*..".parse()?;
//! let solution = skywars::solve(&map, &Budget::new(), |_| {});
//! assert!(solution.is_optimal());
//! assert_eq!(map.show(solution.placed()), "T+*\n+*.\n*..\n");
//! # Ok::<(), skywars::TextError>(())
//! ```

// The plain programs that the tests share name the crate as its users do.
#[cfg(test)]
extern crate self as skywars;

mod legs;
mod many;
mod map;
mod narrow;
mod parse;
#[cfg(test)]
#[path = "../tests/skywars/plain.rs"]
#[expect(dead_code, reason = "the integration tests use the rest")]
mod plain;
pub mod report;
pub mod session;
mod solution;
mod solve;
mod three;

pub use grid_core::text::TextError;
pub use grid_core::{Budget, Limit, Position, Size};
pub use map::Map;
pub use solution::Solution;
pub use solve::{fewest_blocks, solve};
