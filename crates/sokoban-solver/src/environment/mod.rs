//! Sokoban as learning environments play it: a blocked action is a step that does nothing.
//!
//! A [`Legend`] says how an environment writes its boards and actions. [`replay`] scores episodes
//! that have been played, and a [`VectorEnv`] plays many at once.
//!
//! ```
//! use sokoban_solver::environment::{Legend, Rules, replay};
//! use sokoban_solver::{Budget, Measure, Oracle};
//!
//! let ragen = Legend::named("ragen")?;
//! let level = ragen.read_text("######\n#PX_O#\n######")?;
//! let actions = ragen.read_actions("Up || Right || Right")?;
//! let mut oracle = Oracle::new(Measure::Moves);
//! let scores = replay([(&level, &actions[..])], Rules::default(), Some(&mut oracle), Budget::new());
//! assert_eq!((scores[0].success, scores[0].regret()), (true, Some(1)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod answers;
mod boards;
mod episode;
mod error;
mod legend;
mod replay;
#[cfg(test)]
mod tests;
mod vector;

pub use action::Action;
pub use answers::read_actions;
pub use episode::{Episode, Rewards, Rules, Transition};
pub use error::EnvError;
pub use legend::{Legend, Symbols, TILES};
pub use replay::{Score, replay};
pub use vector::{EnvState, VectorEnv};
