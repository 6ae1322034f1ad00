//! The positions that one search has played, each stored once.

use std::ops::{Index, IndexMut, Range};

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::frontier::NicheId;
use crate::search::quick::board::{Bits, Leg, Route, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct NodeId(u32);

/// How a node came from its parent.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub parent: NodeId,
    pub leg: Leg,
    /// Whether the box left the board where it landed.
    pub vanished: bool,
}

pub(super) struct Node<const N: usize> {
    pub state: State<N>,
    pub link: Option<Link>,
    /// The costs of the moves on its path.
    pub weight: u32,
    pub niche: NicheId,
    /// Its listed moves that have not been played.
    pub untried: Range<u32>,
    /// Whether it has moves that are not listed.
    pub abridged: bool,
    /// How many deadlock patterns it has been held against.
    pub patterns_checked: u32,
}

#[derive(Default)]
pub(super) struct Tree<const N: usize> {
    nodes: Vec<Node<N>>,
    table: HashTable<(u32, NodeId)>,
}

impl<const N: usize> Tree<N> {
    /// `None` if the state is already in the tree.
    pub fn insert(&mut self, state: State<N>, link: Option<Link>) -> Option<NodeId> {
        // Keeping half the hash lets the table grow without visiting the nodes.
        let widen = |short: u32| u64::from(short) << 32 | u64::from(short);
        let (short, nodes) = (state.hash() as u32, &mut self.nodes);
        let same =
            |entry: &(u32, NodeId)| entry.0 == short && nodes[entry.1.0 as usize].state == state;
        let Entry::Vacant(slot) = self.table.entry(widen(short), same, |entry| widen(entry.0))
        else {
            return None;
        };
        let id = NodeId(nodes.len() as u32);
        slot.insert((short, id));
        nodes.push(Node {
            state,
            link,
            weight: 0,
            niche: NicheId::default(),
            untried: 0..0,
            abridged: false,
            patterns_checked: 0,
        });
        Some(id)
    }

    /// The node and its ancestors, up to the root.
    pub fn ancestry(&self, id: NodeId) -> impl Iterator<Item = &Node<N>> {
        std::iter::successors(Some(&self[id]), |node| Some(&self[node.link?.parent]))
    }

    /// The moves that lead back to the root.
    pub fn way_back(&self, id: NodeId) -> Route {
        let links = self.ancestry(id).filter_map(|node| node.link);
        let legs = links.map(|link| link.leg.undone(self[link.parent].state.player)).collect();
        Route { player: self[id].state.player, legs }
    }

    /// The cells on which boxes vanished on the way here.
    pub fn used_sinks(&self, id: NodeId) -> Bits<N> {
        let links = self.ancestry(id).filter_map(|node| node.link);
        links.filter(|link| link.vanished).map(|link| link.leg.to).collect()
    }

    pub fn bytes(&self) -> usize {
        // Each node may also have an entry in the frontier, and the table may be about to double.
        self.nodes.len() * (size_of::<Node<N>>() + 24) + 3 * self.table.allocation_size()
    }
}

impl<const N: usize> Index<NodeId> for Tree<N> {
    type Output = Node<N>;

    fn index(&self, id: NodeId) -> &Node<N> {
        &self.nodes[id.0 as usize]
    }
}

impl<const N: usize> IndexMut<NodeId> for Tree<N> {
    fn index_mut(&mut self, id: NodeId) -> &mut Node<N> {
        &mut self.nodes[id.0 as usize]
    }
}
