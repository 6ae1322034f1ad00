//! The open nodes of a search, filed in feature cells.
//!
//! Taking turns among the cells keeps a promising dead end from soaking up all the time.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use grid_core::{CellSet, Words};

use crate::parameters::{Parameters, named};

/// A feature cell waits no longer for more better ones than this.
const MOST_BETTER_CELLS: usize = 32;

/// Lower is served sooner: the weight of a node's next move, then the rank that it leads to.
pub(super) type Priority = (u32, u64);

/// Names a node of the search's tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct NodeId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FeatureCellId(u32);

pub(super) struct FeatureCell<W> {
    pub key: u64,
    /// Where the player has been able to walk in its states, and where boxes have stood.
    pub explored: CellSet<W>,
    pub occupied: CellSet<W>,
    open: BinaryHeap<Reverse<(Priority, NodeId)>>,
    /// Whether the round robin has yet to serve it.
    is_new: bool,
    is_queued: bool,
}

pub(super) struct FeatureSpace<W> {
    empty: CellSet<W>,
    cells: Vec<FeatureCell<W>>,
    by_key: BTreeMap<u64, FeatureCellId>,
    /// Cells that may have open nodes, the best first.
    best: BinaryHeap<Reverse<(u64, FeatureCellId)>>,
    /// The same cells, in the order of their next turn.
    round_robin: BinaryHeap<Reverse<(u64, u64, FeatureCellId)>>,
    served: u64,
    turns_per_best: u64,
    wait_per_better_cell: u64,
}

impl<W: Words> FeatureSpace<W> {
    pub fn new(empty: CellSet<W>, parameters: &Parameters) -> Self {
        let (cells, by_key, best, round_robin) = Default::default();
        Self {
            empty,
            cells,
            by_key,
            best,
            round_robin,
            served: 0,
            turns_per_best: parameters.wide(named!("fess.turns_per_best")),
            wait_per_better_cell: parameters.wide(named!("fess.wait_per_better_cell")),
        }
    }

    pub fn cell_for(&mut self, key: u64) -> FeatureCellId {
        *self.by_key.entry(key).or_insert_with(|| {
            let (explored, occupied, open) =
                (self.empty.clone(), self.empty.clone(), BinaryHeap::new());
            self.cells.push(FeatureCell {
                key,
                explored,
                occupied,
                open,
                is_new: true,
                is_queued: false,
            });
            FeatureCellId(self.cells.len() as u32 - 1)
        })
    }

    pub fn cell(&mut self, id: FeatureCellId) -> &mut FeatureCell<W> {
        &mut self.cells[id.0 as usize]
    }

    pub fn push(&mut self, id: FeatureCellId, priority: Priority, node: NodeId) {
        let cell = &mut self.cells[id.0 as usize];
        if cell.open.is_empty() {
            self.best.push(Reverse((cell.key, id)));
        }
        cell.open.push(Reverse((priority, node)));
        if !std::mem::replace(&mut cell.is_queued, true) {
            let when = if cell.is_new { 0 } else { self.served };
            self.round_robin.push(Reverse((when, cell.key, id)));
        }
    }

    /// The best cell and the next in the round robin are served by turns.
    pub fn pop(&mut self) -> Option<NodeId> {
        self.served += 1;
        if self.served.is_multiple_of(self.turns_per_best) {
            self.pop_best()
        } else {
            self.pop_next()
        }
    }

    /// If each set of cells holds `heap_bytes`. The open nodes are counted with the tree.
    pub fn bytes(&self, heap_bytes: usize) -> usize {
        self.cells.len() * (size_of::<FeatureCell<W>>() + 2 * heap_bytes + 128)
    }

    fn pop_best(&mut self) -> Option<NodeId> {
        loop {
            let Reverse((_, id)) = *self.best.peek()?;
            let node = self.cell(id).open.pop();
            if self.cell(id).open.is_empty() {
                self.best.pop();
            }
            if let Some(Reverse((_, node))) = node {
                return Some(node);
            }
        }
    }

    fn pop_next(&mut self) -> Option<NodeId> {
        loop {
            let Reverse((_, key, id)) = self.round_robin.pop()?;
            let cell = self.cell(id);
            let Some(Reverse((_, node))) = cell.open.pop() else {
                cell.is_queued = false;
                continue;
            };
            cell.is_new = false;
            let better = self.by_key.range(..key).take(MOST_BETTER_CELLS).count() as u64;
            self.round_robin.push(Reverse((
                self.served + self.wait_per_better_cell * better,
                key,
                id,
            )));
            return Some(node);
        }
    }
}
