//! Runs the searches side by side, and keeps the best solution and bound that any of them finds.
//!
//! `docs/portfolio.md` shows how to add a strategy, test a change and tune.

mod class;
mod context;
mod forecast;
mod incumbent;
mod policy;
mod queue;
mod scheduler;
mod settings;
mod state;
mod statistics;
mod strategies;
mod strategy;

pub(crate) use incumbent::Incumbent;
pub(crate) use scheduler::Scheduler;
pub(crate) use settings::Settings;
pub use settings::Tuning;
