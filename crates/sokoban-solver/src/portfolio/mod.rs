//! Runs the searches side by side, and keeps the best solution and bound that any of them finds.

mod exact;
mod exhaustive;
mod family;
mod forecast;
mod incumbent;
mod optimizer;
mod pattern_learning;
mod quick;
mod reduced_cost;
mod reseeding;
mod scheduler;
mod strategies;
mod strategy;
mod tidying;
mod whole_level;

pub(crate) use incumbent::Incumbent;
pub(crate) use scheduler::Scheduler;
pub(crate) use strategies::{Strategies, strategies};
