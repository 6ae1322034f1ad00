//! The fewest pushes of large levels, by a lower bound that is usually exact and a search that
//! tries to meet it. `docs/reduced-costs.md` explains the method.

mod ascent;
mod cut;
mod deepening;
mod follow;
mod frame;
mod group;
mod packing_plan;
mod penalties;
mod plan_macro;
mod prices;
mod projection;
mod prover;
mod relaxation;
mod set_trie;
mod subproblems;
#[cfg(test)]
mod tests;
mod tuning;
mod whole_level;
mod win;
mod zones;

pub(crate) use follow::Follower;
pub(crate) use packing_plan::PackingPlan;
pub(crate) use prices::Prices;
pub(crate) use projection::project;
pub(crate) use subproblems::{Extent, Subproblems};
pub(crate) use whole_level::WholeLevel;
