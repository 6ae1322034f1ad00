//! The open nodes of a search, filed by their features.
//!
//! A niche is what the FESS paper calls a cell. Taking turns among the niches keeps a promising
//! dead end from soaking up all the time.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::tree::NodeId;
use crate::search::quick::board::Bits;

/// One turn in this many goes to the best niche.
const TURNS_PER_BEST: u64 = 3;

/// Lower is served sooner: the weight of a node's next move, then the rank that it leads to.
pub(super) type Priority = (u32, u64);

pub(super) struct Niche<const N: usize> {
    pub key: u64,
    /// Where the player has been able to walk in this niche.
    pub explored: Bits<N>,
    /// Where boxes have stood in this niche.
    pub occupied: Bits<N>,
    open: BinaryHeap<Reverse<(Priority, NodeId)>>,
    /// Whether the rota has yet to serve it.
    is_new: bool,
    queued: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct NicheId(u32);

#[derive(Default)]
pub(super) struct Frontier<const N: usize> {
    niches: Vec<Niche<N>>,
    by_key: BTreeMap<u64, NicheId>,
    /// Niches that may have open nodes, the best first.
    best: BinaryHeap<Reverse<(u64, NicheId)>>,
    /// The same niches, in the order of their next turn.
    rota: BinaryHeap<Reverse<(u64, u64, NicheId)>>,
    served: u64,
}

impl<const N: usize> Frontier<N> {
    pub fn niche_for(&mut self, key: u64) -> NicheId {
        *self.by_key.entry(key).or_insert_with(|| {
            let (explored, occupied, open) = (Bits::EMPTY, Bits::EMPTY, BinaryHeap::new());
            self.niches.push(Niche { key, explored, occupied, open, is_new: true, queued: false });
            NicheId(self.niches.len() as u32 - 1)
        })
    }

    pub fn niche(&mut self, id: NicheId) -> &mut Niche<N> {
        &mut self.niches[id.0 as usize]
    }

    pub fn push(&mut self, id: NicheId, priority: Priority, node: NodeId) {
        let niche = &mut self.niches[id.0 as usize];
        if niche.open.is_empty() {
            self.best.push(Reverse((niche.key, id)));
        }
        niche.open.push(Reverse((priority, node)));
        if !niche.queued {
            niche.queued = true;
            let when = if niche.is_new { 0 } else { self.served };
            self.rota.push(Reverse((when, niche.key, id)));
        }
    }

    /// The best niche and the next in the rota are served by turns.
    pub fn pop(&mut self) -> Option<NodeId> {
        self.served += 1;
        if self.served.is_multiple_of(TURNS_PER_BEST) { self.pop_best() } else { self.pop_next() }
    }

    pub fn bytes(&self) -> usize {
        self.niches.len() * (size_of::<Niche<N>>() + 128)
    }

    fn pop_best(&mut self) -> Option<NodeId> {
        loop {
            let Reverse((_, id)) = *self.best.peek()?;
            if let Some(Reverse((_, node))) = self.niche(id).open.pop() {
                if self.niche(id).open.is_empty() {
                    self.best.pop();
                }
                return Some(node);
            }
            self.best.pop();
        }
    }

    fn pop_next(&mut self) -> Option<NodeId> {
        loop {
            let Reverse((_, key, id)) = self.rota.pop()?;
            let niche = &mut self.niches[id.0 as usize];
            let Some(Reverse((_, node))) = niche.open.pop() else {
                niche.queued = false;
                continue;
            };
            niche.is_new = false;
            self.rota.push(Reverse((self.served, key, id)));
            return Some(node);
        }
    }
}
