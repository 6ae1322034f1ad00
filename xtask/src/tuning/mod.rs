//! Changing the solver by evidence: `compare` and `tune`.

mod compare;
pub(crate) mod cores;
mod knob;
mod levels;
mod table;
mod trial;
mod tune;

pub use compare::Compare;
pub use tune::Tune;
