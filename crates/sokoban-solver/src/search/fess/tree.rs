//! The states that one search has played, each stored once.

use std::ops::{IndexMut, Range};

use grid_core::{Cell, Words};

use super::feature_space::{FeatureCellId, NodeId};
use crate::board::{MacroMove, Path, Route, State};
use crate::table::Index;

/// What a node's entry in the feature space takes.
const OPEN_BYTES: usize = 32;

/// How a node came from its parent.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub parent: NodeId,
    pub macro_move: MacroMove,
    /// Whether the box left the board where it landed.
    pub vanished: bool,
}

pub(super) struct Node<W: Words> {
    pub state: State<W>,
    pub link: Option<Link>,
    /// What its moves inherit of the weights of those on its path.
    pub weight: u32,
    /// `None` if it is dead.
    pub feature_cell: Option<FeatureCellId>,
    /// Its listed moves that have not been played.
    pub untried: Range<u32>,
    /// If it has more moves than were listed, how many those were.
    pub abridged_to: Option<u32>,
    pub had_deep_search: bool,
    /// How many deadlock patterns it has been held against.
    pub patterns_checked: u32,
}

pub(super) struct Tree<W: Words> {
    nodes: Vec<Node<W>>,
    index: Index,
}

impl<W: Words> Tree<W> {
    pub fn new() -> Self {
        Self { nodes: Vec::new(), index: Index::new() }
    }

    /// `None` if the state is already in the tree.
    pub fn insert(&mut self, state: State<W>, link: Option<Link>) -> Option<NodeId> {
        if self.find(&state).is_some() {
            return None;
        }
        let id = NodeId(self.nodes.len() as u32);
        self.index.insert(state.key(), id.0);
        self.nodes.push(Node {
            state,
            link,
            weight: 0,
            feature_cell: None,
            untried: 0..0,
            abridged_to: None,
            had_deep_search: false,
            patterns_checked: 0,
        });
        Some(id)
    }

    pub fn find(&self, state: &State<W>) -> Option<NodeId> {
        self.index.candidates(state.key()).map(NodeId).find(|&id| self[id].state == *state)
    }

    /// With each run of moves of one box made one move.
    pub fn path(&self, id: NodeId) -> Path<W> {
        let step = |node: &Node<W>| (node.state.clone(), node.link.map(|link| link.macro_move));
        let mut path: Path<W> = self.ancestry(id).map(step).collect();
        path.dedup_by(|(_, earlier), (_, later)| match (earlier, later) {
            (Some(earlier), Some(later)) if earlier.to == later.from => {
                later.from = earlier.from;
                true
            }
            _ => false,
        });
        path
    }

    /// The moves that lead back to the root.
    pub fn route_back(&self, id: NodeId) -> Route {
        let undo = |link: Link| link.macro_move.undone(self[link.parent].state.player);
        let moves = self.ancestry(id).filter_map(|node| node.link).map(undo).collect();
        Route { player: self[id].state.player, moves }
    }

    /// The cells on which boxes vanished on the way here.
    pub fn used_sinks(&self, id: NodeId) -> impl Iterator<Item = Cell> {
        let links = self.ancestry(id).filter_map(|node| node.link);
        links.filter(|link| link.vanished).map(|link| link.macro_move.to)
    }

    /// If each set of boxes holds `heap_bytes`.
    pub fn bytes(&self, heap_bytes: usize) -> usize {
        self.nodes.len() * (size_of::<Node<W>>() + heap_bytes + OPEN_BYTES) + self.index.bytes()
    }

    /// The node and its ancestors, up to the root.
    fn ancestry(&self, id: NodeId) -> impl Iterator<Item = &Node<W>> {
        std::iter::successors(Some(&self[id]), |node| Some(&self[node.link?.parent]))
    }
}

impl<W: Words> std::ops::Index<NodeId> for Tree<W> {
    type Output = Node<W>;

    fn index(&self, id: NodeId) -> &Node<W> {
        &self.nodes[id.0 as usize]
    }
}

impl<W: Words> IndexMut<NodeId> for Tree<W> {
    fn index_mut(&mut self, id: NodeId) -> &mut Node<W> {
        &mut self.nodes[id.0 as usize]
    }
}
