//! Shortening a solution. Only [`Tools::new`] is compiled for each storage of the board.

mod anchors;
mod beam;
mod estimate;
mod exhaustive;
mod frontier;
mod line;
mod optimizer;
mod pass;
mod pool;
mod scale;
#[cfg(test)]
mod tests;
mod tidy;
mod tools;
mod walker;
mod window;

pub(crate) use exhaustive::{Exhaustive, WholeLevel};
pub(crate) use optimizer::Optimizer;
pub(crate) use pass::LONGEST_WINDOW;
pub(crate) use scale::MOST_MOVES;
pub(crate) use tidy::Tidy;
pub(crate) use tools::Tools;
pub(crate) use walker::walked;
