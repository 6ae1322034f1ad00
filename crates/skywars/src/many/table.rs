//! The sets of terminals that have labels.

use std::ops::Range;

use grid_core::account::{Held, Meter, Spend};

use super::Set;
use super::graph::{Graph, Node};
use super::labels::{Footprint, Labels};
use super::scale::Scale;

/// Sets that can be compared in one unit of work.
const SETS_A_UNIT: usize = 16;

/// The sets in order of size, and then of number.
pub(super) struct Table {
    labels: Vec<Labels>,
    /// What a scan reads of each, kept close together.
    keys: Vec<(Set, Footprint)>,
    /// For each size from 0, where its sets end.
    ends: Vec<usize>,
    held: Held,
}

/// A set, and two parts of it by their places in the [`Table`]. A single terminal has none.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Split {
    pub set: Set,
    pub parts: Option<[u32; 2]>,
}

impl Table {
    pub fn new(meter: &Meter) -> Self {
        Self { labels: Vec::new(), keys: Vec::new(), ends: vec![0], held: meter.held() }
    }

    /// Adds the sets of the next size.
    pub fn extend(&mut self, mut sets: impl Iterator<Item = Labels>) -> Spend<()> {
        let start = self.labels.len();
        sets.try_for_each(|labels| self.held.push(&mut self.labels, labels))?;
        self.labels[start..].sort_unstable_by_key(|labels| labels.set);
        for labels in &self.labels[start..] {
            self.held.push(&mut self.keys, (labels.set, labels.footprint))?;
        }
        self.ends.push(self.labels.len());
        Ok(())
    }

    fn of_size(&self, size: usize) -> Range<usize> {
        self.ends[size - 1]..self.ends[size]
    }

    fn get(&self, set: Set) -> Option<&Labels> {
        let range = self.of_size(set.count_ones() as usize);
        let index = self.keys[range.clone()].binary_search_by_key(&set, |&(set, _)| set).ok()?;
        Some(&self.labels[range.start + index])
    }

    pub fn parts(&self, split: &Split) -> Option<[&Labels; 2]> {
        Some(split.parts?.map(|index| &self.labels[index as usize]))
    }

    /// Visits each two disjoint sets that have `size` terminals between them, and may share a top.
    pub fn for_each_split(
        &self,
        size: usize,
        meter: &Meter,
        mut visit: impl FnMut(Split) -> Spend<()>,
    ) -> Spend<()> {
        for smaller in 1..=size / 2 {
            let larger = self.of_size(size - smaller);
            for a in self.of_size(smaller) {
                let (set, footprint) = self.keys[a];
                let partners = larger.start.max(a + 1)..larger.end;
                meter.work(1 + partners.len() / SETS_A_UNIT)?;
                for (b, other) in partners.clone().zip(&self.keys[partners]) {
                    if set & other.0 == 0 && footprint & other.1 != 0 {
                        visit(Split { set: set | other.0, parts: Some([a as u32, b as u32]) })?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Each two sets that make up `set`, whether they share a top or not.
    pub fn halves(&self, set: Set, meter: &Meter) -> Spend<impl Iterator<Item = [&Labels; 2]>> {
        let smaller = &self.keys[..self.ends[set.count_ones() as usize / 2]];
        meter.work(smaller.len() / SETS_A_UNIT)?;
        let within = smaller.iter().zip(&self.labels).filter(move |(key, _)| key.0 & !set == 0);
        let pairs = within.filter_map(move |(key, a)| Some([a, self.get(set ^ key.0)?]));
        // Two of the same size are found from both.
        Ok(pairs.filter(|[a, b]| (a.set.count_ones(), a.set) < (b.set.count_ones(), b.set)))
    }

    /// The nodes of a label's tree, if it was kept, found by asking where it could have come from.
    pub fn unfold(
        &self,
        graph: &Graph,
        scale: Scale,
        (top, set): (Node, Set),
        meter: &Meter,
    ) -> Spend<Option<Vec<Node>>> {
        let Some(whole) = self.get(set).filter(|labels| labels.get(top).is_some()) else {
            return Ok(None);
        };
        let mut tree = Vec::new();
        let mut open = vec![(top, whole)];
        while let Some((top, labels)) = open.pop() {
            meter.work(graph.neighbours(top).len())?;
            tree.push(top);
            let cost = labels.get(top);
            let step = |below: Node| Some(labels.get(below)? + scale.of_step(graph, below, top));
            let sum = |[a, b]: &[&Labels; 2]| Some(a.get(top)? + b.get(top)?);
            if let Some(&below) = graph.neighbours(top).iter().find(|&&below| step(below) == cost) {
                open.push((below, labels));
            } else if graph.terminal_at(top) != labels.set {
                let parts = self.halves(labels.set, meter)?.find(|parts| sum(parts) == cost);
                open.extend(parts.expect("a label is a step or a merge").map(|part| (top, part)));
            }
        }
        tree.sort_unstable();
        tree.dedup();
        Ok(Some(tree))
    }
}
