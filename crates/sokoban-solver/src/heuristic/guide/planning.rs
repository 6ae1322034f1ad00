//! Finds a packing plan: an order in which the targets of the opposite search can be filled. It
//! does so by emptying them, as Festival does.
//!
//! The game is relaxed: a box that reaches a sink, which is a target that is not also an origin,
//! vanishes with it. Far sinks go first, because a box that can get far has really got out.

use grid_core::{Cell, CellSet, Words};

use super::candidate::{Candidate, Guide};
use crate::heuristic::Features;
use crate::work::Work;

/// Distances beyond this are all alike.
const HORIZON: u16 = 63;

/// Which of several plans is found.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlanStyle {
    /// A sink nearer than this waits until no farther one is left.
    pub far_enough: u16,
    /// Whether the box with the shortest way out goes first.
    pub nearest_first: bool,
}

pub(crate) struct Planning<W> {
    origins: CellSet<W>,
    /// Each cell's distance from the origins.
    remoteness: Vec<u16>,
    style: PlanStyle,
    /// The sinks in use in the state entered.
    sinks: CellSet<W>,
}

impl<W: Words> Planning<W> {
    pub fn new(origins: CellSet<W>, remoteness: Vec<u16>, style: PlanStyle) -> Self {
        Self { sinks: origins.emptied(), origins, remoteness, style }
    }
}

impl<W: Words> Guide<W> for Planning<W> {
    fn enter(
        &mut self,
        boxes: &CellSet<W>,
        _: Cell,
        targets_left: &CellSet<W>,
        features: &mut Features,
        _: &Work,
    ) {
        let sinks = targets_left - &self.origins;
        let remoteness = |cell: Cell| self.remoteness[cell.index()];
        let enough = sinks.iter().map(remoteness).max().unwrap_or(0).min(self.style.far_enough);
        self.sinks.clone_from(&sinks);
        sinks.iter().filter(|&sink| remoteness(sink) < enough).for_each(|c| self.sinks.remove(c));
        features.remaining = sinks.len() as i32;
        features.out_of_plan =
            if sinks.is_empty() { 0 } else { boxes.common(&self.origins) as i32 };
    }

    fn rate(&mut self, from: Cell, moves: &mut [Candidate]) {
        let way_out = moves.iter().find(|candidate| self.sinks.contains(candidate.macro_move.to));
        let way_out = way_out.map_or(0, |candidate| candidate.steps.min(HORIZON));
        for Candidate { macro_move, features, vanishes, .. } in moves {
            let to = macro_move.to;
            features.out_of_plan +=
                i32::from(self.origins.contains(to)) - i32::from(self.origins.contains(from));
            features.distance = (HORIZON - self.remoteness[to.index()].min(HORIZON)).into();
            if self.sinks.contains(to) {
                *vanishes = true;
                features.remaining -= 1;
                if self.style.nearest_first {
                    features.distance += i32::from(way_out * (HORIZON + 1));
                }
            }
        }
    }

    fn is_relaxed(&self) -> bool {
        true
    }

    fn is_content(&self) -> bool {
        self.sinks.is_empty()
    }
}
