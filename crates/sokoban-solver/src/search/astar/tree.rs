//! The states that A* has expanded, each with the way there.

use grid_core::{Cell, CellSet, Direction, Words};

use crate::board::{BoxMove, Problem};
use crate::cost::Cost;
use crate::table::Index;

/// Names a [`Node`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct NodeId(u32);

/// A move from an expanded state. Most are never played, so they get no node of their own.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub parent: NodeId,
    pub from: Cell,
    pub direction: Direction,
    /// The steps to get in place for it.
    pub walk: u16,
}

pub(super) struct Node<W> {
    pub boxes: CellSet<W>,
    pub player: Cell,
    pub cost: Cost,
    /// A root is its own parent.
    parent: NodeId,
    from: Cell,
    direction: Direction,
}

pub(super) struct Tree<W> {
    nodes: Vec<Node<W>>,
    index: Index,
}

impl<W: Words> Tree<W> {
    pub fn new() -> Self {
        Self { nodes: Vec::new(), index: Index::new() }
    }

    #[inline]
    pub fn node(&self, id: NodeId) -> &Node<W> {
        &self.nodes[id.0 as usize]
    }

    /// The nodes that have exactly these boxes of this hash, and were reached for `cost` or less.
    #[inline]
    pub fn rivals<'a>(
        &'a self,
        boxes: &'a CellSet<W>,
        hash: u64,
        cost: Cost,
    ) -> impl Iterator<Item = &'a Node<W>> {
        let alike = self.index.candidates(hash).map(|id| self.node(NodeId(id)));
        alike.filter(move |node| node.boxes == *boxes && node.cost <= cost)
    }

    /// Stores a state that is reached by `edge`, unless it is a root.
    pub fn insert(
        &mut self,
        boxes: CellSet<W>,
        hash: u64,
        player: Cell,
        cost: Cost,
        edge: Option<Edge>,
    ) -> NodeId {
        let id = NodeId(self.nodes.len() as u32);
        let (parent, from, direction) =
            edge.map_or((id, player, Direction::Left), |e| (e.parent, e.from, e.direction));
        self.index.insert(hash, id.0);
        self.nodes.push(Node { boxes, player, cost, parent, from, direction });
        id
    }

    /// The moves from a root to `id`.
    pub fn path(&self, problem: &Problem<W>, mut id: NodeId) -> Vec<BoxMove> {
        let mut moves = Vec::new();
        while self.node(id).parent != id {
            let node = self.node(id);
            moves.push(problem.box_move(node.from, node.direction));
            id = node.parent;
        }
        moves.reverse();
        moves
    }

    /// If each set of boxes holds `heap_bytes`.
    pub fn bytes(&self, heap_bytes: usize) -> usize {
        self.nodes.len() * (size_of::<Node<W>>() + heap_bytes) + self.index.bytes()
    }
}
