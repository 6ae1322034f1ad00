//! The neighbourhood of a tree, for local search.
//!
//! Cutting an edge of a tree parts the terminals in two. Allow the subset search only the sets that
//! one or two such cuts part from the rest. It can then move every junction at once, and also cut
//! the tree anywhere and join the halves in another way.

use grid_core::account::{Meter, Spend};

use super::Set;
use super::graph::{Graph, Node};

/// The sets that at most two cuts of a tree part from the rest, in order.
#[derive(Default)]
pub(super) struct Neighbourhood(Vec<Set>);

impl Neighbourhood {
    /// The nodes of `tree` must be connected, and hold every terminal.
    pub fn new(graph: &Graph, tree: &[Node], meter: &Meter) -> Spend<Self> {
        let mut held = meter.held();
        let mut is_unseen = held.filled(false, graph.len(), meter)?;
        tree.iter().for_each(|&node| is_unseen[node as usize] = node != graph.terminals[0]);
        // The nodes in breadth-first order: each with its parent's place, and the terminals under
        // it.
        let mut order: Vec<(Node, u32, Set)> = held.room(tree.len())?;
        order.push((graph.terminals[0], 0, 1));
        for parent in 0..tree.len() {
            meter.work(1)?;
            for &next in graph.neighbours(order[parent].0) {
                if std::mem::take(&mut is_unseen[next as usize]) {
                    order.push((next, parent as u32, graph.terminal_at(next)));
                }
            }
        }
        let mut cuts: Vec<Set> = (0..graph.terminals.len()).map(|index| 1 << index).collect();
        while let Some((_, parent, branch)) = order.pop().filter(|_| !order.is_empty()) {
            // A junction of several branches counts as several junctions of two.
            let under = &mut order[parent as usize].2;
            cuts.extend((*under != 0 && branch != 0).then_some(*under | branch));
            *under |= branch;
        }
        // The last cut has everyone under it, so the pairs include each cut by itself.
        let pairs = cuts.iter().flat_map(|a| cuts.iter().map(move |b| a ^ b));
        let mut sets: Vec<_> = pairs.flat_map(|set| [set, graph.everyone() ^ set]).collect();
        sets.sort_unstable();
        sets.dedup();
        Ok(Self(sets))
    }

    pub fn contains(&self, set: Set) -> bool {
        self.0.binary_search(&set).is_ok()
    }
}
