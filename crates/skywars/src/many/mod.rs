//! Any number of players: a Steiner tree with costs on cells.
//!
//! [`greedy`] gives a tree and [`moats`] a lower bound, a few percent apart. [`subsets`] then
//! closes the gap from below, under a ceiling that rises until a tree fits.

mod estimate;
mod graph;
mod greedy;
mod labels;
mod meter;
mod moats;
mod subsets;
mod tether;

use grid_core::Budget;

use crate::{Map, Solution};
use estimate::Estimate;
use graph::{Graph, Node};
use meter::{Meter, Spend};
use moats::Moats;

/// A bit for each of the graph's terminals.
type Set = u32;

/// With this few terminals there are so few sets that one pass under the highest ceiling is
/// cheaper than bounds from every root and several passes.
const FEW_TERMINALS: usize = 13;
/// The first pass tries this fraction of the gap between the bounds.
const FIRST_STEP_DIVISOR: usize = 8;

/// Improves `best` until it is proven or a limit comes, and reports each change.
pub(crate) fn improve(
    map: &Map,
    best: &mut Solution,
    budget: &Budget,
    report: &mut dyn FnMut(&Solution),
) -> Spend<()> {
    let meter = &Meter::new(budget);
    let graph = &Graph::new(map, meter)?;
    let _held = meter.hold::<u8>(graph.bytes())?;
    let mut search = Search { map, graph, meter, best, report };
    let few = graph.terminals.len() <= FEW_TERMINALS;
    // The root is in no set, and one in the middle keeps every set's tether short.
    let moats = search.bracket(graph.central)?;
    for &root in &graph.terminals {
        if !few && root != graph.central && search.gap() > 0 {
            search.bracket(root)?;
        }
    }
    if search.gap() == 0 {
        return Ok(());
    }
    let estimate = &Estimate::new(moats, meter)?;
    let step = if few { search.gap() } else { search.gap().div_ceil(FIRST_STEP_DIVISOR) };
    search.close_gap(estimate, step)
}

struct Search<'a> {
    map: &'a Map,
    graph: &'a Graph,
    meter: &'a Meter<'a>,
    best: &'a mut Solution,
    report: &'a mut dyn FnMut(&Solution),
}

impl<'a> Search<'a> {
    /// Grows trees and digs moats from `root`. Each root gives slightly different bounds.
    fn bracket(&mut self, root: Node) -> Spend<Moats<'a>> {
        let Self { graph, meter, .. } = *self;
        self.offer(&greedy::grow(graph, root, |_, _| true, meter)?);
        let moats = Moats::dig(graph, root, meter)?;
        self.best.raise_bound(moats.lower_bound());
        self.offer(&greedy::grow(graph, root, |from, to| moats.is_paid(from, to), meter)?);
        Ok(moats)
    }

    /// Searches under rising ceilings. The step grows while the work does not double, so that the
    /// early passes together cost about as much as the last.
    fn close_gap(&mut self, estimate: &Estimate, mut step: usize) -> Spend<()> {
        let mut last_work = 0;
        while self.gap() > 0 {
            let ceiling = (self.best.lower_bound() + step.min(self.gap()) - 1) as u32;
            let before = self.meter.work_done();
            if let Some(tree) = subsets::cheapest_tree(self.graph, estimate, ceiling, self.meter)? {
                self.best.raise_bound(tree.iter().map(|&node| self.graph.cost(node)).sum());
                self.offer(&tree);
            } else {
                self.best.raise_bound(ceiling + 1);
                (self.report)(self.best);
            }
            let work = self.meter.work_done() - before;
            step *= if work < 2 * last_work { 2 } else { 1 };
            last_work = work;
        }
        Ok(())
    }

    fn offer(&mut self, tree: &[Node]) {
        self.best.offer(self.graph.placement(self.map, tree));
        (self.report)(self.best);
    }

    fn gap(&self) -> usize {
        self.best.blocks() - self.best.lower_bound()
    }
}
