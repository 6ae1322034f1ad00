//! A stretch of a solution, as a problem of its own.

use std::ops::Range;

use grid_core::CellSet;

use super::scale::{Scale, WalkEnd};
use super::walker::Walker;
use crate::board::{BoxMove, Layout, Push, SearchDirection};
use crate::work::Work;

pub(super) type Boxes = CellSet<Box<[u64]>>;

/// Whatever replaces its moves must fit the same pushes before and after.
pub(crate) struct Window {
    pub search: SearchDirection,
    /// In the order of the search.
    pub moves: Vec<BoxMove>,
    pub origins: Boxes,
    pub targets: Boxes,
    /// The boxes that the search has to leave alone.
    pub fixed: Boxes,
    /// Cells where the player does not walk far from a box that he has strayed with.
    pub passed: Boxes,
    pub(super) entry: WalkEnd,
    pub(super) exit: WalkEnd,
}

impl Window {
    /// For `solution[range]`, with no box fixed.
    pub fn new(
        layout: &Layout,
        solution: &[Push],
        range: Range<usize>,
        search: SearchDirection,
    ) -> Self {
        let played = |mut boxes: Boxes, push: &Push| {
            boxes.remove(push.from);
            boxes.insert(layout.step(push.from, push.direction));
            boxes
        };
        let starts = layout.set(layout.starts.iter().copied());
        let before = solution[..range.start].iter().fold(starts, played);
        let after = solution[range.clone()].iter().fold(before.clone(), played);
        let as_move = |push: &Push| search.moves_of(layout, &[*push])[0];
        let earlier = solution[..range.start].last().map(as_move);
        let (later, start) = (solution.get(range.end).map(as_move), WalkEnd::idle(layout.player));
        let (entry, origins, targets, exit) = match search {
            SearchDirection::Forward => {
                let exit = later.map_or(WalkEnd::ANYWHERE, WalkEnd::before);
                (earlier.map_or(start, WalkEnd::after), before, after, exit)
            }
            SearchDirection::Backward => {
                let entry = later.map_or(WalkEnd::ANYWHERE, WalkEnd::after);
                (entry, after, before, earlier.map_or(start, WalkEnd::before))
            }
        };
        let moves = search.moves_of(layout, &solution[range]);
        Self {
            search,
            moves,
            fixed: origins.emptied(),
            passed: origins.emptied(),
            origins,
            targets,
            entry,
            exit,
        }
    }

    /// For all of a `solution`, which has some pushes.
    pub fn whole(layout: &Layout, solution: &[Push]) -> Self {
        Self::new(layout, solution, 0..solution.len(), SearchDirection::Forward)
    }

    /// The boxes that its own moves leave alone.
    pub fn idle_boxes(&self, layout: &Layout) -> Boxes {
        &self.origins - layout.set(self.moves.iter().map(|step| step.from))
    }

    /// The floor where its own moves leave no box standing.
    pub fn cells_without_a_stop(&self, layout: &Layout) -> Boxes {
        let stops = self.moves.windows(2).filter(|pair| pair[0].to != pair[1].from);
        layout.set(layout.floor().iter().copied())
            - &self.origins
            - &self.targets
            - layout.set(stops.map(|pair| pair[0].to))
    }

    /// The price of its first so many moves, from none to all, and lastly that with the exit.
    pub(super) async fn prices(
        &self,
        scale: &Scale,
        walker: &mut Walker<'_>,
        work: &Work,
    ) -> Vec<u64> {
        let (mut boxes, mut last, mut prices) = (self.origins.clone(), self.entry, vec![0]);
        for index in 0..=self.moves.len() {
            let step = self.moves.get(index);
            let next = step.map_or(self.exit, |&step| WalkEnd::before(step));
            work.spend(1 + walker.explore(boxes.view(), last, next.player, 0));
            let walk = walker.to_end(next).expect("the solution is legal");
            prices.push(prices[index] + scale.price(last, walk, next));
            if let Some(&step) = step {
                boxes.remove(step.from);
                boxes.insert(step.to);
                last = WalkEnd::after(step);
            }
            work.checkpoint().await;
        }
        prices
    }
}
