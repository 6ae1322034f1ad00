//! The order of the steps, and the best tree and bound that they have found.

use std::cmp::Reverse;

use grid_core::account::{Meter, Spend};
use grid_core::{Budget, Limit};

use super::future_cost::FutureCost;
use super::graph::{Graph, Node};
use super::labelling::Rules;
use super::moats::Moats;
use super::neighbourhood::Neighbourhood;
use super::{greedy, islands, reduce, subsets};
use crate::solution::WRONG_BOUND;
use crate::{Map, Solution};

/// Units of work between two looks at the stop condition. One is about a visit to a node.
const STOP_INTERVAL: u64 = 1 << 12;
/// With this few terminals, the exact search is quicker than reductions and local search.
const FEW_TERMINALS: usize = 13;
/// Reductions are worth a new graph once they have deleted one node in this many.
const WORTH_REBUILDING: usize = 10;
/// Until then other roots are tried, while their graphs add up to fewer nodes than this.
const IDLE_NODES: usize = 100_000;
/// Local search's slack is this fraction of the blocks that the tree has for each terminal.
const SLACK_DIVISOR: usize = 5;
/// Where memory is short, further exact passes would add little to the bound.
const MOST_PASSES: usize = 4;

/// Improves `best` until it is proven or a limit comes, and reports each change.
pub(crate) fn improve(
    map: &Map,
    best: &mut Solution,
    budget: &Budget,
    report: &mut dyn FnMut(&Solution),
) -> Spend<()> {
    let meter = &Meter::new(*budget, STOP_INTERVAL);
    let mut search = Search::new(best, meter, report);
    let mut graph = islands::contract(map, meter)?;
    search.offer(&graph, &greedy::grow(&graph, graph.terminals[0], |_, _| true, meter)?)?;
    if graph.terminals.len() <= FEW_TERMINALS {
        let future_cost = FutureCost::new(search.bracket(&graph, 0)?, meter)?;
        return search.close_gap(&graph, &future_cost);
    }
    let Some(mut future_cost) = search.reduce(&mut graph)? else { return Ok(()) };
    if search.search_locally(&graph, &future_cost)? {
        drop(future_cost);
        let Some(tighter) = search.reduce(&mut graph)? else { return Ok(()) };
        future_cost = tighter;
    }
    search.close_gap(&graph, &future_cost)
}

pub(super) struct Search<'a> {
    best: &'a mut Solution,
    meter: &'a Meter<'a>,
    report: &'a mut dyn FnMut(&Solution),
    /// The cheapest tree that was found in a graph: its cost, and its neighbourhood.
    tree: (usize, Neighbourhood),
    is_reduced: bool,
}

impl<'a> Search<'a> {
    pub fn new(
        best: &'a mut Solution,
        meter: &'a Meter<'a>,
        report: &'a mut dyn FnMut(&Solution),
    ) -> Self {
        Self {
            best,
            meter,
            report,
            tree: (usize::MAX, Neighbourhood::default()),
            is_reduced: false,
        }
    }

    /// Shrinks the graph to what a tree better than the best could use, with moats from one root
    /// after another. Returns the bounds for what is left, or `None` if the best is proven.
    pub fn reduce(&mut self, graph: &mut Graph) -> Spend<Option<FutureCost>> {
        let (meter, count) = (self.meter, graph.terminals.len());
        let mut held = meter.held();
        let mut kept = held.filled(true, graph.len(), meter)?;
        // The roots that were tried on this graph, by their bounds and then by how central they
        // are.
        let mut tried = Vec::new();
        for root in (0..count).cycle() {
            let mut moats = self.bracket(graph, root)?;
            if self.gap() == 0 {
                break;
            }
            reduce::by_bound(&moats, self.ceiling(), &mut kept, meter)?;
            reduce::by_distance(graph, &mut kept, meter)?;
            tried.push((moats.lower_bound(), Reverse(root)));
            if kept.iter().filter(|&&kept| !kept).count() * WORTH_REBUILDING >= graph.len() {
                drop(moats);
                let Some(smaller) = graph.subgraph(&kept, meter)? else { break };
                (*graph, self.is_reduced) = (smaller, true);
                kept.truncate(graph.len());
                kept.fill(true);
                tried.clear();
            } else if tried.len() == count || tried.len() * graph.len() >= IDLE_NODES {
                let (_, Reverse(strongest)) = *tried.iter().max().expect("a root was tried");
                if strongest != root {
                    moats = Moats::dig(graph, graph.terminals[strongest], meter)?;
                }
                return FutureCost::new(moats, meter).map(Some);
            }
        }
        // No tree that is better than the best is left.
        self.raise_bound(self.best.blocks() as u32);
        Ok(None)
    }

    /// Digs moats from a terminal, and grows a tree along the edges that they pay for.
    fn bracket<'g>(&mut self, graph: &'g Graph, terminal: usize) -> Spend<Moats<'g>> {
        let root = graph.terminals[terminal];
        let moats = Moats::dig(graph, root, self.meter)?;
        let tree = greedy::grow(graph, root, |from, to| moats.is_paid(from, to), self.meter)?;
        assert!(moats.lower_bound() <= graph.cost_of(&tree), "{WRONG_BOUND}");
        self.offer(graph, &tree)?;
        // Reductions keep only the better trees, so this graph's may all be worse than the best.
        let best = self.best.blocks() as u32;
        self.raise_bound(if self.is_reduced {
            moats.lower_bound().min(best)
        } else {
            moats.lower_bound()
        });
        Ok(moats)
    }

    /// Moves to the cheapest tree in the last one's neighbourhood, until none is better. Says
    /// whether it moved.
    pub fn search_locally(&mut self, graph: &Graph, future_cost: &FutureCost) -> Spend<bool> {
        let (mut has_moved, mut slack) = (false, 0);
        while self.gap() > 0 {
            let rules = Rules { graph, future_cost, ceiling: self.ceiling(), slack };
            match subsets::search(rules, |set| self.tree.1.contains(set), self.meter)? {
                Some(tree) => {
                    self.offer(graph, &tree)?;
                    (has_moved, slack) = (true, 0);
                }
                // A greedy tree may be so poor that the replacements rule out all of its
                // neighbourhood.
                None if !has_moved && slack == 0 => {
                    let terminals = graph.terminals.len();
                    slack = self.best.blocks().div_ceil(SLACK_DIVISOR * terminals) as u32;
                }
                None => break,
            }
        }
        Ok(has_moved)
    }

    /// One exact pass settles it. If that does not fit in memory, bisects for a ceiling that does.
    fn close_gap(&mut self, graph: &Graph, future_cost: &FutureCost) -> Spend<()> {
        let mut too_high = None;
        for _ in 0..MOST_PASSES {
            let bound = self.best.lower_bound() as u32;
            if self.gap() == 0 || too_high == Some(bound) {
                break;
            }
            let ceiling = too_high.map_or(self.ceiling(), |too_high| bound.midpoint(too_high));
            match subsets::cheapest_tree(graph, future_cost, ceiling, self.meter) {
                Err(Limit::Memory) => too_high = Some(ceiling),
                found => match found? {
                    Some(tree) => {
                        self.offer(graph, &tree)?;
                        self.raise_bound(graph.cost_of(&tree));
                    }
                    None => self.raise_bound(ceiling + 1),
                },
            }
        }
        if self.gap() == 0 { Ok(()) } else { Err(Limit::Memory) }
    }

    pub fn offer(&mut self, graph: &Graph, tree: &[Node]) -> Spend<()> {
        let cost = graph.cost_of(tree) as usize;
        if cost < self.best.blocks() {
            self.best.offer(graph.placement(tree));
            (self.report)(self.best);
        }
        if cost < self.tree.0 {
            self.tree = (cost, Neighbourhood::new(graph, tree, self.meter)?);
        }
        Ok(())
    }

    fn raise_bound(&mut self, bound: u32) {
        self.best.raise_bound(bound);
        (self.report)(self.best);
    }

    /// The most that a tree better than the best can cost.
    fn ceiling(&self) -> u32 {
        self.best.blocks() as u32 - 1
    }

    fn gap(&self) -> usize {
        self.best.blocks() - self.best.lower_bound()
    }
}
