//! What a feature-space search steers by.

mod candidate;
mod packing;
mod planning;
mod scatter;
mod targeting;

pub(crate) use candidate::{Candidate, Guide};
pub(crate) use packing::Packing;
pub(crate) use planning::{PlanStyle, Planning};
pub(crate) use scatter::Scatter;
pub(crate) use targeting::Targeting;
