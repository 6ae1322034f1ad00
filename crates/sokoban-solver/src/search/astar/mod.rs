//! A* over single pushes or single pulls. It is complete, so it proves optima and unsolvability.

mod search;
mod tree;

pub(crate) use search::AStar;
