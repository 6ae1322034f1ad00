//! The dynamic program over sets of terminals of Erickson, Monma and Veinott, keeping only the
//! partial trees that could be part of a cheapest tree under a ceiling.
//!
//! A set's trees start where two smaller sets' trees share a top, and spread from there. One is
//! dropped when it costs more than its set's [`Tether`], or when its cost and its [`Estimate`]
//! pass the ceiling. Neither rule drops a tie, so neither can take what the other relies on.

use std::collections::{BTreeMap, VecDeque};
use std::mem;

use super::Set;
use super::estimate::{Estimate, Lacking};
use super::graph::{Graph, Node};
use super::labels::{Labels, Pair, Sheet};
use super::meter::{Held, Meter, Spend};
use super::tether::Tether;

/// A step seldom adds more than this to a label's cost and estimate together. So a label with room
/// under the ceiling spreads some way before the estimate, which is slow, is asked again.
const USUAL_RISE: u32 = 2;

/// The nodes of a cheapest tree, if one costs no more than `ceiling`.
pub(super) fn cheapest_tree(
    graph: &Graph,
    estimate: &Estimate,
    ceiling: u32,
    meter: &Meter,
) -> Spend<Option<Vec<Node>>> {
    let mut search = Search {
        graph,
        estimate,
        ceiling,
        meter,
        held: meter.hold::<(Set, u32)>(graph.len())?,
        labels: Labels::new(graph, meter)?,
        groups: Vec::new(),
        waiting: BTreeMap::new(),
        offers: Offers(vec![(0, 0); graph.len()]),
    };
    let mut everyone = 0;
    for &terminal in graph.terminals.iter().filter(|&&terminal| terminal != estimate.root) {
        search.group_of(graph.terminal_at(terminal))?;
        everyone |= graph.terminal_at(terminal);
    }
    // A set is a greater number than any of its parts, so they are all finished before it.
    while let Some((set, group)) = search.waiting.pop_first() {
        let seeds = search.seeds(set, group)?;
        for patch in search.spread(set, group, seeds)? {
            search.merge(patch)?;
        }
    }
    Ok(search.labels.unfold(graph, estimate.root, everyone))
}

struct Search<'a> {
    graph: &'a Graph,
    estimate: &'a Estimate<'a>,
    ceiling: u32,
    meter: &'a Meter<'a>,
    held: Held<'a>,
    labels: Labels<'a>,
    groups: Vec<Group>,
    waiting: BTreeMap<Set, u32>,
    offers: Offers,
}

/// What is known of one set of terminals. Its lists are freed once it has spread.
struct Group {
    tether: Tether,
    lacking: Lacking,
    /// The merges that its trees start from.
    pairs: Vec<Pair>,
    /// The last set that was merged with this one, and the group of their union.
    last_merge: (Set, u32),
}

/// A label that is waiting its turn.
#[derive(Clone, Copy)]
struct Step {
    cost: u32,
    top: Node,
    /// How many more steps go unestimated.
    trusted: u32,
}

impl Search<'_> {
    /// The group of a set that has not spread yet.
    fn group_of(&mut self, set: Set) -> Spend<u32> {
        /// About what a set costs in `waiting` and in the allocator's own records.
        type Overhead = [u8; 48];
        if let Some(&group) = self.waiting.get(&set) {
            return Ok(group);
        }
        let (tether, lacking) = (self.estimate.links.tether(set), self.estimate.lacking(set));
        self.meter.work(self.graph.terminals.len())?;
        self.held.grow::<(Group, Overhead)>(1)?;
        self.held.grow::<u8>(size_of_val(&*lacking.entries))?;
        let group = self.groups.len() as u32;
        self.groups.push(Group { tether, lacking, pairs: Vec::new(), last_merge: (0, 0) });
        self.waiting.insert(set, group);
        Ok(group)
    }

    /// Where a set's trees start, with the cheapest last.
    fn seeds(&mut self, set: Set, group: u32) -> Spend<Vec<Step>> {
        let Group { tether, pairs, .. } = &mut self.groups[group as usize];
        let mut tops = Vec::new();
        if set.is_power_of_two() {
            tops.push(self.graph.terminals[set.ilog2() as usize]);
            self.offers.improve(set, tops[0], 0);
        }
        for &pair in pairs.iter() {
            self.meter.work(1)?;
            for (cost, top) in self.labels.merged(pair, tether.cost) {
                tops.extend(self.offers.get(set, top).is_none().then_some(top));
                self.offers.improve(set, top, cost);
            }
        }
        self.held.free(mem::take(pairs));
        let seed = |top| Some(Step { cost: self.offers.get(set, top)?, top, trusted: 0 });
        let mut seeds: Vec<_> = tops.into_iter().filter_map(seed).collect();
        seeds.sort_by_key(|seed| !seed.cost);
        Ok(seeds)
    }

    /// Moves the tops of a set's trees outward, cheapest first, and keeps those that may matter.
    /// Returns their patches.
    fn spread(&mut self, set: Set, group: u32, mut seeds: Vec<Step>) -> Spend<Vec<u32>> {
        let Group { tether, lacking, .. } = &mut self.groups[group as usize];
        let (mut patches, mut open) = (Vec::new(), VecDeque::<Step>::new());
        while let Some(Step { cost, top, trusted }) = seeds
            .pop_if(|seed| open.front().is_none_or(|step| seed.cost <= step.cost))
            .or_else(|| open.pop_front())
            .filter(|step| step.cost <= tether.cost)
        {
            self.meter.work(1)?;
            if self.offers.get(set, top) != Some(cost) {
                continue;
            }
            let room = || self.ceiling.checked_sub(cost + self.estimate.rest(top, lacking));
            let trusted = trusted.checked_sub(1).or_else(|| Some(room()? / USUAL_RISE));
            let Some(trusted) = trusted else { continue };
            patches.extend(self.labels.keep(set, group, top, cost)?);
            if let anchors @ 1.. = self.graph.terminal_at(top) & !set {
                *tether = Tether { cost, anchors };
            }
            let cost = cost + self.graph.cost(top);
            for &next in self.graph.neighbours(top) {
                if self.offers.improve(set, next, cost) {
                    self.graph.enqueue(&mut open, top, Step { cost, top: next, trusted });
                }
            }
        }
        self.held.free(mem::take(&mut lacking.entries));
        Ok(patches)
    }

    /// Pairs a patch's newest sheet with each earlier one that has other terminals.
    fn merge(&mut self, patch: u32) -> Spend<()> {
        let earlier = self.labels.sheets(patch).len() - 1;
        let newest = self.labels.sheets(patch)[earlier];
        self.meter.work(1 + earlier / 8)?;
        for index in 0..earlier {
            let other = self.labels.sheets(patch)[index];
            if other.set & newest.set != 0 {
                continue;
            }
            let (union, pair) = (self.union(newest, other)?, Pair::new(patch, newest, other));
            let Group { tether, lacking, pairs, .. } = &mut self.groups[union as usize];
            let fits = |(cost, top)| cost + self.estimate.rest(top, lacking) <= self.ceiling;
            if self.labels.merged(pair, tether.cost).any(fits) {
                self.held.push(pairs, pair)?;
            }
            self.meter.work(1)?;
        }
        Ok(())
    }

    /// The group of two sets' union, which also learns what their tethers cost together.
    fn union(&mut self, newest: Sheet, other: Sheet) -> Spend<u32> {
        let (last_set, union) = self.groups[other.group as usize].last_merge;
        if last_set == newest.set {
            return Ok(union);
        }
        let union = self.group_of(newest.set | other.set)?;
        self.groups[other.group as usize].last_merge = (newest.set, union);
        let [a, b] =
            [newest, other].map(|part| (part.set, self.groups[part.group as usize].tether));
        let tether = &mut self.groups[union as usize].tether;
        *tether = Tether::join(a, b).filter(|joint| joint.cost < tether.cost).unwrap_or(*tether);
        Ok(union)
    }
}

/// For each node, the last set that was offered a label there, and the least cost offered.
struct Offers(Vec<(Set, u32)>);

impl Offers {
    #[inline]
    fn get(&self, set: Set, top: Node) -> Option<u32> {
        let (offered_to, cost) = self.0[top as usize];
        (offered_to == set).then_some(cost)
    }

    /// Records an offer, if it is the set's best so far.
    #[inline]
    fn improve(&mut self, set: Set, top: Node, cost: u32) -> bool {
        let better = self.get(set, top).is_none_or(|best| cost < best);
        if better {
            self.0[top as usize] = (set, cost);
        }
        better
    }
}
