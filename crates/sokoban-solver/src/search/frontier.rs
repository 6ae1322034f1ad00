//! The shifts that a best-first search has seen and not yet played.

use std::collections::BTreeMap;

use grid_core::Direction;

use super::{Cost, NodeId};
use crate::analysis::Square;

/// A shift from an expanded position. Most are never played, so they get no position of their own.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub parent: NodeId,
    pub from: Square,
    pub direction: Direction,
    /// The steps to get in place for it.
    pub walk: u16,
}

/// Edges by the least cost of a solution through them. Among equals the newest comes first, which
/// makes the search depth-first where its bound is exact.
#[derive(Default)]
pub(crate) struct Frontier {
    stacks: BTreeMap<Cost, Vec<Edge>>,
    /// An emptied stack keeps its memory for the next new cost.
    spare: Vec<Edge>,
    len: usize,
    most: usize,
}

impl Frontier {
    #[inline]
    pub fn push(&mut self, cost: Cost, edge: Edge) {
        self.stacks.entry(cost).or_insert_with(|| std::mem::take(&mut self.spare)).push(edge);
        self.len += 1;
        self.most = self.most.max(self.len);
    }

    /// The cheapest edge, if it is cheaper than `ceiling`.
    #[inline]
    pub fn pop(&mut self, ceiling: Cost) -> Option<(Cost, Edge)> {
        let mut stack = self.stacks.first_entry().filter(|stack| *stack.key() < ceiling)?;
        let (cost, edge) = (*stack.key(), stack.get_mut().pop()?);
        if stack.get().is_empty() {
            self.spare = stack.remove();
        }
        self.len -= 1;
        Some((cost, edge))
    }

    pub fn least(&self) -> Cost {
        self.stacks.first_key_value().map_or(Cost::ENDLESS, |(&cost, _)| cost)
    }

    /// Drained stacks hold their pages for a while, hence the half as much again.
    pub fn bytes(&self) -> usize {
        self.most * size_of::<Edge>() * 3 / 2
    }
}
