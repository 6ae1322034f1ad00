//! What every grid puzzle needs: directions, grids, walks over them, and budgets for searches.
//!
//! This crate knows no puzzle. What these pages leave out is plumbing for the crates built on it,
//! and may change in any release.

#[doc(hidden)]
pub mod account;
mod budget;
mod cell_set;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod direction;
#[cfg(feature = "draw")]
pub mod draw;
mod grid;
#[doc(hidden)]
pub mod jobs;
#[doc(hidden)]
pub mod page;
mod position;
pub mod text;
mod walk;

pub use budget::{Budget, Limit, LimitMet};
pub use cell_set::{Cell, CellSet, Members, Words};
pub use direction::{ByDirection, Direction};
pub use grid::Grid;
pub use position::{Position, Size};
pub use walk::{distances, flood, shortest_path};
