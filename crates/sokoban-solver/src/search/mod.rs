//! The searches, and the parts that they share.

mod cost;
pub(crate) mod exact;
mod frontier;
mod meter;
mod tree;

pub(crate) use cost::Cost;
pub(crate) use frontier::{Edge, Frontier};
pub(crate) use meter::Meter;
pub(crate) use tree::{NodeId, Tree};
