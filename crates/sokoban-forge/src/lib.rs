//! Makes long one-box Sokoban maps and sets of hard levels.
//!
//! ```
//! use sokoban_forge::{Budget, Search, Size};
//!
//! let search = Search::new(Size::new(20, 20))?.with_seed(7);
//! let forged = search.run(Budget::new().with_nodes(100_000), |_map, _steps| {});
//!
//! let solution = forged.map.solve().expect("a forged map is solvable");
//! assert_eq!(solution.metrics().moves, forged.steps);
//! assert!(forged.steps > 233);
//! # Ok::<(), sokoban_forge::SizeError>(())
//! ```

mod cells;
pub mod levels;
pub mod longest;
mod map;
pub mod report;
mod score;
mod search;
pub mod session;
mod solve;

pub use grid_core::text::TextError;
pub use grid_core::{Budget, Size};
pub use map::{Map, SizeError};
pub use search::{Forged, Search};
pub use sokoban_solver::{Level, Solution};
