//! Exact distances for many positions, and for each step from them.
//!
//! Two methods take turns, with more work in each round. A [`retrograde`] analysis settles all the
//! positions of a room at once, if the room is small. The solver [`searches`] those that are left.

mod answer;
mod cache;
mod distances;
mod oracle;
mod retrograde;
mod room;
mod rounds;
mod searches;
#[cfg(test)]
mod tests;

pub use answer::{Distance, Label, Measure};
pub use oracle::{Oracle, label};
