//! Reductions: tests that delete nodes, and leave a cheapest tree among the rest.

use grid_core::account::{Meter, Spend};

use super::graph::{Graph, Kind, Node};
use super::moats::Moats;

/// A cell is not tested if each of its neighbours has more neighbours than this.
const MOST_SUBSTITUTES: usize = 256;

/// The bound test. A tree through a node pays for every moat, and also for the unpaid edges on its
/// ways from the root to the node and from there to a terminal. Clears `kept` where that passes the
/// ceiling.
pub(super) fn by_bound(moats: &Moats, ceiling: u32, kept: &mut [bool], meter: &Meter) -> Spend<()> {
    let Moats { graph, root, .. } = *moats;
    let held = &mut meter.held();
    let leaves: Vec<_> = graph.terminals.iter().copied().filter(|&leaf| leaf != root).collect();
    let above = moats.surcharges(held, meter)?;
    let below = graph.distances(&leaves, |to, from| moats.is_paid(from, to), held, meter)?;
    let spare = ceiling.saturating_sub(moats.lower_bound());
    for (kept, (above, below)) in kept.iter_mut().zip(above.into_iter().zip(below)) {
        *kept &= above + below <= spare;
    }
    Ok(())
}

/// The distance tests, repeated until neither applies. They clear `kept` for a dead end, and for an
/// empty cell that has a substitute: another that joins the same neighbours for the same one block.
///
/// ```text
/// #a#    b touches both of a's islands, and more, so a can go.
/// #b#
/// ...
/// ```
pub(super) fn by_distance(graph: &Graph, kept: &mut [bool], meter: &Meter) -> Spend<()> {
    let mut held = meter.held();
    let mut is_open = held.filled(true, graph.len(), meter)?;
    let mut open = Vec::new();
    for first in graph.nodes() {
        held.push(&mut open, first)?;
        while let Some(node) = open.pop() {
            meter.work(1)?;
            is_open[node as usize] = false;
            if !kept[node as usize] || !(Remainder { graph, kept }).can_spare(node, meter)? {
                continue;
            }
            kept[node as usize] = false;
            for &next in graph.neighbours(node) {
                if !std::mem::replace(&mut is_open[next as usize], true) {
                    held.push(&mut open, next)?;
                }
            }
        }
    }
    Ok(())
}

/// A graph without the nodes deleted so far.
#[derive(Clone, Copy)]
struct Remainder<'a> {
    graph: &'a Graph,
    kept: &'a [bool],
}

impl Remainder<'_> {
    fn neighbours(self, node: Node) -> impl Iterator<Item = Node> {
        self.graph.neighbours(node).iter().copied().filter(move |&next| self.kept[next as usize])
    }

    fn can_spare(self, node: Node, meter: &Meter) -> Spend<bool> {
        let degree = |node: &Node| self.graph.neighbours(*node).len();
        let is_dead_end = || self.neighbours(node).nth(1).is_none();
        match self.graph.kinds[node as usize] {
            Kind::Terminal(_) => Ok(false),
            // An island is tested after each of its neighbours goes, so a long shore is left alone.
            Kind::Island => Ok(degree(&node) <= MOST_SUBSTITUTES && is_dead_end()),
            Kind::Empty if is_dead_end() => Ok(true),
            Kind::Empty => {
                // A substitute must touch each island, so an island has all the candidates.
                let by_kind = |next: &Node| (self.graph.cost(*next), degree(next));
                let side = self.neighbours(node).min_by_key(by_kind);
                let Some(side) = side.filter(|side| degree(side) <= MOST_SUBSTITUTES) else {
                    return Ok(false);
                };
                meter.work(degree(&side))?;
                let mut others = self.neighbours(side).chain([side]);
                Ok(others.any(|other| {
                    other != node && self.neighbours(node).all(|next| self.joins(other, next))
                }))
            }
        }
    }

    /// Whether a tree that has both nodes can join them for nothing.
    fn joins(self, a: Node, b: Node) -> bool {
        let touches = |cell: Node, node: Node| self.graph.neighbours(cell).contains(&node);
        match (self.graph.cost(a), self.graph.cost(b)) {
            _ if a == b => true,
            (0, 0) => false,
            (0, _) => touches(b, a),
            (_, 0) => touches(a, b),
            _ => self
                .neighbours(a)
                .any(|next| next == b || self.graph.cost(next) == 0 && touches(b, next)),
        }
    }
}
