//! A set-trie: finds the entries whose cells all lie within a given set.
//!
//! An entry is filed under those of its cells that the queries have had least often, so that most
//! queries never come to it. A node's entries move down to its children once they are too many.

use grid_core::{Cell, CellSet};

use crate::cpu::accelerated;

const ENTRIES_PER_NODE: usize = 24;
/// With its place among its parent's children, and what its lists have to spare.
const BYTES_PER_NODE: usize = 160;
const BYTES_PER_ENTRY: usize = 32;
/// Coming to a node takes as long as passing over this many entries.
const SCANS_PER_NODE: usize = 8;

/// The set of each entry.
type Sets<'a> = dyn Fn(u32) -> CellSet<&'a [u64]> + 'a;

/// The entries are numbered from zero, and the caller keeps their sets.
pub(super) struct SetTrie {
    /// The root first.
    nodes: Vec<Node>,
    /// By entry: the node that has or had it.
    homes: Vec<u32>,
    /// By cell: how many queries have had it.
    asked: Vec<u32>,
    /// The nodes that a query comes to.
    visits: Vec<u32>,
}

#[derive(Default)]
struct Node {
    /// Each with its [folded](CellSet::folded) set.
    entries: Vec<(u64, u32)>,
    /// Every entry below a child has that child's cell.
    children: Vec<(Cell, u32)>,
}

impl SetTrie {
    pub fn new() -> Self {
        Self {
            nodes: vec![Node::default()],
            homes: Vec::new(),
            asked: Vec::new(),
            visits: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.nodes.len() * BYTES_PER_NODE
            + self.homes.len() * BYTES_PER_ENTRY
            + size_of_val(&self.asked[..])
    }

    /// Adds the next entry.
    pub fn push(&mut self, sets: &Sets) {
        self.homes.push(0);
        self.file(self.homes.len() as u32 - 1, 0, &mut Vec::new(), sets);
    }

    /// Does nothing if it is gone already.
    pub fn remove(&mut self, entry: u32) {
        self.nodes[self.homes[entry as usize] as usize].entries.retain(|other| other.1 != entry);
    }

    /// Lists every entry within `cells`, and a few others. Returns how many things it looked at.
    pub fn candidates(&mut self, cells: CellSet<&[u64]>, found: &mut Vec<u32>) -> usize {
        accelerated!(|| {
            let (absent, mut scanned) = (!cells.folded(), 0);
            self.asked.resize(64 * cells.words().len(), 0);
            for cell in cells.iter() {
                self.asked[cell.index()] = self.asked[cell.index()].saturating_add(1);
            }
            // Each is written whether it is wanted or not, since a branch here is seldom foreseen.
            self.visits.resize(self.nodes.len() + 1, 0);
            let (mut next, mut end, mut count) = (0, 1, 0);
            while next < end {
                let Node { entries, children } = &self.nodes[self.visits[next] as usize];
                if found.len() < count + entries.len() {
                    found.resize(2 * (count + entries.len()), 0);
                }
                for &(folded, entry) in entries {
                    found[count] = entry;
                    count += usize::from(folded & absent == 0);
                }
                for &(cell, child) in children {
                    self.visits[end] = child;
                    end += usize::from(cells.contains(cell));
                }
                scanned += SCANS_PER_NODE + entries.len() + children.len();
                next += 1;
            }
            found.truncate(count);
            scanned
        })
    }

    /// Puts `entry` at or below `node`, which the cells of `path` lead to.
    fn file(&mut self, entry: u32, node: usize, path: &mut Vec<Cell>, sets: &Sets) {
        let (set, Node { entries, children }) = (sets(entry), &mut self.nodes[node]);
        let has_room = children.is_empty() && entries.len() < ENTRIES_PER_NODE;
        let rarest = || {
            let unused = set.iter().filter(|cell| !path.contains(cell));
            unused.min_by_key(|cell| self.asked.get(cell.index()))
        };
        let Some(cell) = (!has_room).then(rarest).flatten() else {
            self.homes[entry as usize] = node as u32;
            return entries.push((set.folded(), entry));
        };
        let crowd = if children.is_empty() { std::mem::take(entries) } else { Vec::new() };
        let child = self.child(node, cell);
        path.push(cell);
        self.file(entry, child, path, sets);
        path.pop();
        crowd.into_iter().for_each(|(_, entry)| self.file(entry, node, path, sets));
    }

    fn child(&mut self, node: usize, cell: Cell) -> usize {
        let new = self.nodes.len();
        let children = &mut self.nodes[node].children;
        if let Some(&(_, child)) = children.iter().find(|child| child.0 == cell) {
            return child as usize;
        }
        children.push((cell, new as u32));
        self.nodes.push(Node::default());
        new
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn it_finds_what_a_scan_finds() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let (mut trie, mut sets, mut found) = (SetTrie::new(), Vec::new(), Vec::new());
        let is_kept = |entry: u32| !entry.is_multiple_of(5);
        for entry in 0..2_000 {
            sets.push([(0..4).fold(0, |set, _| set | 1u64 << random.random_range(0..24))]);
            trie.push(&|entry| CellSet(&sets[entry as usize][..]));
            if !is_kept(entry) {
                trie.remove(entry);
            }
            let cells = [random.random::<u64>()];
            let is_within = |&entry: &u32| sets[entry as usize][0] & !cells[0] == 0;
            trie.candidates(CellSet(&cells[..]), &mut found);
            found.retain(is_within);
            found.sort_unstable();
            let expected = (0..=entry).filter(|&entry| is_kept(entry)).filter(is_within);
            assert_eq!(found, expected.collect::<Vec<_>>());
        }
        assert!(trie.nodes.len() > ENTRIES_PER_NODE);
    }
}
