//! The partial trees that the subset search has kept.
//!
//! A *label* is the cost of a tree that joins one node, its *top*, to a set of terminals. It leaves
//! out the top's own cost, so that trees with the same top just add up. A set's tops lie close
//! together, so labels are filed by *patch*, a run of consecutive nodes, and added a patch at a time.

use super::Set;
use super::graph::{Graph, Node};
use super::meter::{Held, Meter, Spend};

/// The nodes in a patch: their labels fill one cache line.
const PATCH: usize = 16;
/// Stands for no label. It is more than any tree costs, and two of them add up without overflow.
const ABSENT: u32 = 1 << 29;

/// One set's labels in one patch.
#[derive(Clone, Copy)]
pub(super) struct Sheet {
    pub set: Set,
    /// Where the search keeps what it knows of the set.
    pub group: u32,
    costs: u32,
}

/// Two sheets of one patch, whose sets are disjoint.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    patch: u32,
    costs: [u32; 2],
}

impl Pair {
    pub fn new(patch: u32, a: Sheet, b: Sheet) -> Self {
        Self { patch, costs: [a.costs, b.costs] }
    }
}

pub(super) struct Labels<'a> {
    /// Each patch's sheets, in order of their sets.
    patches: Vec<Vec<Sheet>>,
    costs: Vec<[u32; PATCH]>,
    held: Held<'a>,
}

impl<'a> Labels<'a> {
    pub fn new(graph: &Graph, meter: &'a Meter) -> Spend<Self> {
        let patches = graph.len().div_ceil(PATCH);
        let held = meter.hold::<Vec<Sheet>>(patches)?;
        Ok(Self { patches: vec![Vec::new(); patches], costs: Vec::new(), held })
    }

    /// Keeps a label, whose set must be no smaller a number than those before it. Returns its patch
    /// if the set is new there.
    #[inline]
    pub fn keep(&mut self, set: Set, group: u32, top: Node, cost: u32) -> Spend<Option<u32>> {
        let (patch, lane) = (top as usize / PATCH, top as usize % PATCH);
        let sheets = &mut self.patches[patch];
        if let Some(sheet) = sheets.last().filter(|sheet| sheet.set == set) {
            self.costs[sheet.costs as usize][lane] = cost;
            return Ok(None);
        }
        let index = u32::try_from(self.costs.len()).map_err(|_| grid_core::Limit::Memory)?;
        self.held.push(sheets, Sheet { set, group, costs: index })?;
        self.held.grow::<[u32; PATCH]>(1)?;
        self.costs.push([ABSENT; PATCH]);
        self.costs[index as usize][lane] = cost;
        Ok(Some(patch as u32))
    }

    #[inline]
    pub fn sheets(&self, patch: u32) -> &[Sheet] {
        &self.patches[patch as usize]
    }

    /// The costs and tops of the trees that a pair makes, where they cost at most `most`.
    #[inline]
    pub fn merged(&self, pair: Pair, most: u32) -> impl Iterator<Item = (u32, Node)> {
        let [a, b] = pair.costs.map(|index| &self.costs[index as usize]);
        let sums: [u32; PATCH] = std::array::from_fn(|lane| a[lane].wrapping_add(b[lane]));
        let mut lanes =
            sums.iter().rev().fold(0u32, |lanes, &sum| lanes << 1 | u32::from(sum <= most));
        std::iter::from_fn(move || {
            let lane = (lanes != 0).then(|| lanes.trailing_zeros())?;
            lanes &= lanes - 1;
            Some((sums[lane as usize], pair.patch * PATCH as u32 + lane))
        })
    }

    fn cost(&self, top: Node, set: Set) -> Option<u32> {
        let sheets = &self.patches[top as usize / PATCH];
        let sheet = sheets[sheets.binary_search_by_key(&set, |sheet| sheet.set).ok()?];
        Some(self.costs[sheet.costs as usize][top as usize % PATCH]).filter(|&cost| cost != ABSENT)
    }

    /// The nodes of a label's tree, if it was kept, found by asking where it could have come from.
    pub fn unfold(&self, graph: &Graph, top: Node, set: Set) -> Option<Vec<Node>> {
        self.cost(top, set)?;
        let mut tree = Vec::new();
        let mut open = vec![(top, set)];
        while let Some((top, set)) = open.pop() {
            tree.push(top);
            if graph.terminal_at(top) == set {
                continue;
            }
            let cost = self.cost(top, set);
            let sum = |part: Set| Some(self.cost(top, part)? + self.cost(top, set ^ part)?);
            let step = |below: Node| Some(self.cost(below, set)? + graph.cost(below));
            let mut parts = self.patches[top as usize / PATCH].iter().map(|sheet| sheet.set);
            if let Some(part) = parts.find(|&part| part & !set == 0 && sum(part) == cost) {
                open.extend([(top, part), (top, set ^ part)]);
            } else {
                let below = graph.neighbours(top).iter().find(|&&below| step(below) == cost);
                open.push((*below.expect("a label is a merge or a step"), set));
            }
        }
        tree.sort_unstable();
        tree.dedup();
        Some(tree)
    }
}
