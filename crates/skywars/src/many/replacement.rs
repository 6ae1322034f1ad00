//! Upper bounds on what a set of terminals is worth, after Hougardy, Silvanus and Vygen.
//!
//! Cut a branch off a tree, and the rest still joins all the other terminals. If the branch's own
//! terminals can be tied to any of those for less than the branch cost, the tree was not cheapest.

use grid_core::account::{Meter, Spend};

use super::graph::{FAR, Graph};
use super::scale::Scale;
use std::collections::VecDeque;

use super::Set;

/// Blocks that join every terminal of some set to a terminal outside it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Replacement {
    pub cost: u32,
    /// The outside terminals that it ties them to.
    pub anchors: Set,
}

impl Replacement {
    /// A replacement for two sets together, unless each may be anchored only in the other.
    pub fn join([(a, of_a), (b, of_b)]: [(Set, Self); 2]) -> Option<Self> {
        (of_a.anchors & b == 0 || of_b.anchors & a == 0).then_some(Self {
            cost: of_a.cost + of_b.cost,
            anchors: (of_a.anchors | of_b.anchors) & !(a | b),
        })
    }
}

/// The blocks and the two ends of each way in a minimum spanning tree of the terminals, in order.
pub(super) struct Links(Vec<(u32, Set)>);

impl Links {
    /// Such a tree needs only ways between neighbouring Voronoi regions (Mehlhorn).
    pub fn new(graph: &Graph, meter: &Meter) -> Spend<Self> {
        let count = graph.terminals.len();
        let mut held = meter.held();
        // For each node, the cost of its way to the nearest terminal, and that terminal.
        let mut nearest = held.filled((FAR, 0u8), graph.len(), meter)?;
        for (index, &terminal) in graph.terminals.iter().enumerate() {
            nearest[terminal as usize] = (0, index as u8);
        }
        let mut costs = vec![vec![FAR; count]; count];
        let mut open: VecDeque<_> = graph.terminals.iter().copied().collect();
        while let Some(node) = open.pop_front() {
            meter.work(1)?;
            let (here, ours) = nearest[node as usize];
            for &next in graph.neighbours(node) {
                let (there, theirs) = nearest[next as usize];
                if there == FAR {
                    nearest[next as usize] = (here + graph.cost(next), ours);
                    graph.enqueue(&mut open, next, next);
                } else {
                    let cost = &mut costs[usize::from(ours)][usize::from(theirs)];
                    *cost = (here + there).min(*cost);
                }
            }
        }
        let pairs = (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
        let mut links: Vec<_> =
            pairs.map(|(a, b)| (costs[a][b].min(costs[b][a]), 1 << a | 1 << b)).collect();
        links.sort_unstable();
        let mut forest = Forest::new(0);
        links.retain(|&(_, ends)| forest.join(ends));
        Ok(Self(links))
    }

    /// The cheapest replacement made of links, by Kruskal's rule with the outside terminals as one.
    pub fn replacement(&self, set: Set, scale: Scale) -> Replacement {
        let mut forest = Forest::new(!set);
        let (mut blocks, mut anchors) = (0, 0);
        let links = self.0.iter().filter(|(_, ends)| ends & set != 0);
        for &(cost, ends) in links.filter(|(_, ends)| forest.join(*ends)) {
            blocks += cost;
            anchors |= ends & !set;
        }
        Replacement { cost: scale.of_forest(blocks, set.count_ones()), anchors }
    }
}

/// For each terminal, those that it has been joined to.
struct Forest([Set; Set::BITS as usize]);

impl Forest {
    fn new(joined: Set) -> Self {
        Self(std::array::from_fn(
            |index| if joined >> index & 1 != 0 { joined } else { 1 << index },
        ))
    }

    /// Joins two terminals, and says whether they were apart.
    fn join(&mut self, ends: Set) -> bool {
        let [a, b] = [ends.trailing_zeros(), ends.ilog2()].map(|end| self.0[end as usize]);
        self.0 = self.0.map(|tree| if tree & ends != 0 { a | b } else { tree });
        a != b
    }
}
