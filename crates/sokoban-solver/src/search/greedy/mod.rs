//! Greedy best-first search over single pushes and pulls, from both ends of a level.
//!
//! A state costs it a fiftieth of what it costs FESS. That wins on crowded levels, where the
//! way out is a long run of moves that all look alike. `docs/search.md` explains it.

mod configuration;
mod evaluation;
mod search;
#[cfg(test)]
mod tests;

pub(crate) use configuration::Style;
pub(crate) use search::restart;
