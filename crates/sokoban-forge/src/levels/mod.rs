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

pub(crate) mod export;
mod forged;
pub(crate) mod format;
mod method;
mod pulls;
mod quotas;
mod recipe;
pub(crate) mod room;
mod run;
mod set;
mod shaped;
mod sorter;
pub(crate) mod spec;
mod specify;
mod split;
mod stored;
mod style;
mod tight;

pub use forged::{Ending, Forged};
pub use format::SetFormat;
pub use recipe::{Recipe, RecipeError};
pub use room::Room;
pub use split::Split;
pub use stored::StoredSet;
pub use style::Style;
