//! The searches, and the parts that they share.

mod cost;
pub(crate) mod exact;
mod frontier;
mod index;
mod lane;
mod meter;
pub(crate) mod quick;
mod record;
mod tree;

pub(crate) use cost::Cost;
pub(crate) use frontier::{Edge, Frontier};
pub(crate) use index::Index;
pub(crate) use lane::{Lane, Turn};
pub(crate) use meter::Meter;
pub(crate) use record::Record;
pub(crate) use tree::{NodeId, Tree};
