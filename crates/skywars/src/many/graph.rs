//! A graph of empty cells, which cost a block each, and islands, which cost nothing.

use std::collections::VecDeque;

use grid_core::Position;
use grid_core::account::{Held, Meter, Spend};

use super::Set;

/// An empty cell or an island. Nodes with close numbers lie close together.
pub(super) type Node = u32;

/// The distance of a node that cannot be reached.
pub(super) const FAR: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Empty,
    Island,
    /// An island with a player on it, and its bit in a [`Set`].
    Terminal(u8),
}

/// Islands never touch each other, and an empty cell has at most four neighbours.
pub(super) struct Graph {
    pub kinds: Vec<Kind>,
    /// A cell of each node, as an offset in reading order.
    pub cells: Vec<u32>,
    /// The map's width.
    pub width: usize,
    /// Where each node's neighbours start in `edges`, and where the last one's end.
    pub starts: Vec<u32>,
    pub edges: Vec<Node>,
    /// The most central come first. As a root, such a one keeps every set's replacement short.
    pub terminals: Vec<Node>,
    pub held: Held,
}

impl Graph {
    pub fn len(&self) -> usize {
        self.kinds.len()
    }

    pub fn nodes(&self) -> std::ops::Range<Node> {
        0..self.len() as Node
    }

    /// The blocks that it takes to use `node`: 1 or 0.
    #[inline]
    pub fn cost(&self, node: Node) -> u32 {
        u32::from(self.kinds[node as usize] == Kind::Empty)
    }

    pub fn cost_of(&self, tree: &[Node]) -> u32 {
        tree.iter().map(|&node| self.cost(node)).sum()
    }

    #[inline]
    pub fn neighbours(&self, node: Node) -> &[Node] {
        let node = node as usize;
        &self.edges[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    /// The set that holds only `node` if it is a terminal, or else the empty set.
    #[inline]
    pub fn terminal_at(&self, node: Node) -> Set {
        if let Kind::Terminal(index) = self.kinds[node as usize] { 1 << index } else { 0 }
    }

    /// The set of all the terminals.
    pub fn everyone(&self) -> Set {
        Set::MAX >> (Set::BITS as usize - self.terminals.len())
    }

    /// Queues the result of a step that paid for `node`, so that the queue stays in order of cost.
    #[inline]
    pub fn enqueue<T>(&self, queue: &mut VecDeque<T>, node: Node, step: T) {
        if self.cost(node) == 0 { queue.push_front(step) } else { queue.push_back(step) }
    }

    /// The empty cells among `nodes`.
    pub fn placement(&self, nodes: &[Node]) -> Vec<Position> {
        let empty = nodes.iter().filter(|&&node| self.cost(node) > 0);
        empty.map(|&node| self.cell(node)).collect()
    }

    #[inline]
    pub fn cell(&self, node: Node) -> Position {
        let (offset, width) = (self.cells[node as usize], self.width as u32);
        Position::new((offset / width) as usize, (offset % width) as usize)
    }

    /// For each node, the fewest edges on a way from `starts` that `is_free(from, to)` does not
    /// excuse. `held` counts the result.
    pub fn distances(
        &self,
        starts: &[Node],
        is_free: impl Fn(Node, Node) -> bool,
        held: &mut Held,
        meter: &Meter,
    ) -> Spend<Vec<u32>> {
        let mut distances = held.filled(FAR, self.len(), meter)?;
        starts.iter().for_each(|&start| distances[start as usize] = 0);
        let mut open: VecDeque<_> = starts.iter().copied().collect();
        while let Some(node) = open.pop_front() {
            meter.work(1)?;
            let here = distances[node as usize];
            for &next in self.neighbours(node) {
                if distances[next as usize] <= here {
                    continue;
                }
                if is_free(node, next) {
                    distances[next as usize] = here;
                    open.push_front(next);
                } else if distances[next as usize] > here + 1 {
                    distances[next as usize] = here + 1;
                    open.push_back(next);
                }
            }
        }
        Ok(distances)
    }

    /// The part that the terminals reach through `kept` nodes, or `None` if those do not join them.
    pub fn subgraph(&self, kept: &[bool], meter: &Meter) -> Spend<Option<Self>> {
        const UNREACHED: Node = Node::MAX;
        let mut scratch = meter.held();
        let mut renamed = scratch.filled(UNREACHED, self.len(), meter)?;
        let (mut open, mut nodes, mut edges) = (VecDeque::from([self.terminals[0]]), 0, 0);
        renamed[self.terminals[0] as usize] = 0;
        while let Some(node) = open.pop_front() {
            meter.work(1)?;
            nodes += 1;
            for &next in self.neighbours(node).iter().filter(|&&next| kept[next as usize]) {
                edges += 1;
                if std::mem::replace(&mut renamed[next as usize], 0) == UNREACHED {
                    open.push_back(next);
                }
            }
        }
        for (name, slot) in (0..).zip(renamed.iter_mut().filter(|slot| **slot != UNREACHED)) {
            meter.work(1)?;
            *slot = name;
        }
        let rename = |&node: &Node| Some(renamed[node as usize]).filter(|&new| new != UNREACHED);
        let Some(terminals) = self.terminals.iter().map(rename).collect() else { return Ok(None) };

        let mut held = meter.held();
        let (mut kinds, mut cells) = (held.room(nodes)?, held.room(nodes)?);
        let (mut starts, mut edges) = (held.room(nodes + 1)?, held.room(edges)?);
        for node in self.nodes().filter(|node| rename(node).is_some()) {
            meter.work(1)?;
            kinds.push(self.kinds[node as usize]);
            cells.push(self.cells[node as usize]);
            starts.push(edges.len() as u32);
            edges.extend(self.neighbours(node).iter().filter_map(rename));
        }
        starts.push(edges.len() as u32);
        Ok(Some(Self { kinds, cells, width: self.width, starts, edges, terminals, held }))
    }
}
