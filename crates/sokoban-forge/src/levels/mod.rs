//! Sets of levels with several boxes, in several [styles](Style), each with a solution.
//!
//! ```
//! use std::ops::ControlFlow;
//! use sokoban_forge::levels::{Ending, Recipe};
//! use sokoban_forge::{Budget, Size};
//!
//! let recipe = Recipe::new(Size::new(8, 8), 3)?.with_pushes(15..=20)?;
//! let mut set = Vec::new();
//! let ending = recipe.forge(Budget::new(), |forged| {
//!     set.push(forged);
//!     if set.len() < 5 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
//! });
//! assert_eq!(ending, Ending::Enough);
//! assert!(set.iter().all(|forged| (15..=20).contains(&forged.solution.metrics().pushes)));
//! # Ok::<(), sokoban_forge::levels::RecipeError>(())
//! ```

mod export;
mod forged;
mod format;
mod pulls;
mod recipe;
mod run;
mod set;
mod shaped;
mod sorter;
mod spec;
mod split;
mod style;
mod tight;

pub use forged::{Ending, Forged};
pub use format::SetFormat;
pub use recipe::{Recipe, RecipeError};
pub use split::Split;
pub use style::Style;
