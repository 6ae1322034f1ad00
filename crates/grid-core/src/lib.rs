//! What every grid puzzle needs: directions, grids, walks over them, and budgets for searches.
//!
//! This crate knows no puzzle.

mod budget;
mod direction;
mod grid;
mod position;
mod walk;

pub use budget::{Budget, Limit};
pub use direction::{ByDirection, Direction};
pub use grid::Grid;
pub use position::{Position, Size};
pub use walk::{distances, flood, shortest_path};
