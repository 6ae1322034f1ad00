//! The most promising position of the forward searches, for a player to look at if they all fail.

use std::cmp::Reverse;

use grid_core::{Cell, Words};

use crate::board::{Path, Problem, Route};

/// A position, and the packing order that it is judged by.
#[derive(Clone, Default)]
pub(crate) struct ClosestRoute {
    /// `None` until a forward search has begun.
    pub route: Option<Route>,
    /// The goals in the order in which they are filled for good. Empty if none has been planned.
    pub order: Vec<Cell>,
    /// How many of the first of those have boxes.
    pub packed: usize,
    /// The boxes packed, those on any goal, and the regions of the floor. Greater is better.
    merit: (usize, usize, Reverse<usize>),
}

impl ClosestRoute {
    /// Keeps a forward `path` if it ends better. It followed a `plan`, or else is judged by the
    /// order that is kept.
    pub fn offer<W: Words>(
        &mut self,
        forward: &Problem<W>,
        path: &Path<W>,
        plan: Option<&Path<W>>,
    ) {
        let (Some((end, _)), board) = (path.first(), &forward.board) else { return };
        let order = plan.map_or_else(|| self.order.clone(), |plan| packing_order(forward, plan));
        let packed = order.iter().take_while(|&&goal| end.boxes.contains(goal)).count();
        let regions = board.regions(&board.floor - &end.boxes).count();
        let merit = (packed, end.boxes.common(&forward.targets), Reverse(regions));
        if self.route.is_none() || merit > self.merit || self.order.is_empty() && plan.is_some() {
            *self = Self { route: Route::along(path), order, packed, merit };
        }
    }
}

/// A plan is a backward search's path, so its first state is the farthest from the goals.
fn packing_order<W: Words>(forward: &Problem<W>, plan: &Path<W>) -> Vec<Cell> {
    let last_empty = |&goal: &Cell| plan.iter().rposition(|(state, _)| !state.boxes.contains(goal));
    let mut goals: Vec<_> = forward.targets.iter().collect();
    goals.sort_by_cached_key(last_empty);
    goals
}
