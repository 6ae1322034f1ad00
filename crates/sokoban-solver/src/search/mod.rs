//! The search methods. They know nothing of each other, nor of the scheduler.

mod answer;
mod astar;
mod bae;
mod delivery;
mod exact;
pub(crate) mod fess;
pub(crate) mod greedy;
pub(crate) mod lns;
mod move_queue;
mod pruning;
pub(crate) mod reduced_cost;
mod restarts;
#[cfg(test)]
mod tests;

pub(crate) use answer::Answer;
pub(crate) use delivery::deliver;
pub(crate) use exact::{ExactMethod, ExactSearch};
pub(crate) use pruning::Pruning;
