//! Works out one set's labels from those of smaller sets.
//!
//! The set's trees start where two smaller sets' trees share a top, and spread from there. One is
//! dropped when it costs more than its set's [`Replacement`] or its top's [`PartialReplacements`],
//! or when its cost and its [`FutureCost`] pass the ceiling. No rule drops a tie on the [`Scale`],
//! so none can take what another relies on.

use std::collections::VecDeque;

use grid_core::account::{Held, Meter, Spend};

use super::Set;
use super::future_cost::{FutureCost, Lacking};
use super::graph::{Graph, Node};
use super::labels::{Chunk, Labels, PATCH, lower};
use super::partial::{Partial, PartialReplacements};
use super::replacement::Replacement;
use super::scale::ABSENT;
use super::scale::Scale;
use super::table::{Split, Table};

/// A step seldom adds more than this to a label's cost and future cost together. So a label with
/// room under the ceiling spreads some way before the future cost, which is slow, is asked again.
const USUAL_RISE: u32 = 2;

/// What decides which labels are kept.
#[derive(Clone, Copy)]
pub(super) struct Rules<'a> {
    pub graph: &'a Graph,
    pub future_cost: &'a FutureCost,
    /// The most blocks that a whole tree may have.
    pub ceiling: u32,
    /// By how many blocks a label may pass its replacement or partial replacement. A cheapest tree
    /// needs none.
    pub slack: u32,
}

/// One thread's scratch space.
pub(super) struct Labeller<'a> {
    rules: Rules<'a>,
    scale: Scale,
    /// For each node, the least cost offered to the set at hand.
    offers: Vec<Chunk>,
    partials: PartialReplacements,
    patches: Vec<Patch>,
    /// The patches that the set at hand has changed.
    touched: Vec<u32>,
    seeds: Vec<Step>,
    held: Held,
}

#[derive(Clone, Copy, Default)]
struct Patch {
    is_touched: bool,
    /// A bit for each node whose offer has become a label.
    kept: u16,
    /// A label that costs this much passes the ceiling anywhere in the patch.
    too_much: u32,
}

/// A label that is waiting its turn.
#[derive(Clone, Copy)]
struct Step {
    cost: u32,
    top: Node,
    /// How many more steps go unestimated.
    trusted: u32,
}

impl<'a> Labeller<'a> {
    /// About what one takes at first.
    pub fn bytes(graph: &Graph) -> usize {
        graph.len().div_ceil(PATCH) * size_of::<([Chunk; 2], Patch, u32)>()
    }

    pub fn new(rules: Rules<'a>, meter: &Meter) -> Spend<Self> {
        let (count, mut held) = (rules.graph.len().div_ceil(PATCH), meter.held());
        Ok(Self {
            rules,
            scale: Scale::new(rules.ceiling),
            offers: held.filled([ABSENT; PATCH], count, meter)?,
            partials: PartialReplacements::new(count, meter)?,
            patches: held.filled(Patch::default(), count, meter)?,
            touched: held.room(count)?,
            seeds: Vec::new(),
            held,
        })
    }

    /// The labels of the set that has these splits, if any are worth keeping.
    pub fn grow(
        &mut self,
        splits: &[Split],
        table: &Table,
        meter: &Meter,
    ) -> Spend<Option<Labels>> {
        let Rules { graph, future_cost, ceiling, slack } = self.rules;
        meter.work(graph.terminals.len())?;
        let (set, scale) = (splits[0].set, self.scale);
        let lacking = &future_cost.lacking(set);
        let Some(most) = ceiling.checked_sub(lacking.least) else { return Ok(None) };
        let (most, slack) = (scale.of_blocks(most), scale.of_blocks(slack));
        let splits = || splits.iter().filter_map(|split| table.parts(split));
        let joint =
            |parts: [&Labels; 2]| Replacement::join(parts.map(|part| (part.set, part.replacement)));
        let mut replacement =
            splits().filter_map(joint).fold(future_cost.links.replacement(set, scale), Ord::min);

        self.clear();
        if set.is_power_of_two() {
            let terminal = graph.terminals[set.ilog2() as usize];
            self.touch(terminal / PATCH as u32, lacking);
            self.offers.as_flattened_mut()[terminal as usize] = 0;
        }
        for [a, b] in splits() {
            a.for_each_overlap(
                b,
                most.min(replacement.cost + slack),
                meter,
                |patch, least, [a, b]| {
                    if least < self.touch(patch, lacking) {
                        lower(&mut self.offers[patch as usize], a, b);
                    }
                },
            )?;
        }
        self.list_seeds(replacement.cost + slack, lacking, meter)?;
        if self.seeds.is_empty() {
            return Ok(None);
        }
        let mut partials = Vec::new();
        for [a, b] in table.halves(set, meter)? {
            replacement = joint([a, b]).map_or(replacement, |joint| joint.min(replacement));
            partials.extend([(a, b.replacement.cost), (b, a.replacement.cost)]);
        }
        partials.retain(|&(staying, leaving)| staying.least + leaving < replacement.cost);
        self.spread(set, &mut replacement, &partials, lacking, meter)?;
        self.labels(set, replacement, replacement.cost + slack, meter)
    }

    fn clear(&mut self) {
        for patch in self.touched.drain(..) {
            self.offers[patch as usize] = [ABSENT; PATCH];
            self.patches[patch as usize] = Patch::default();
        }
        self.seeds.clear();
    }

    /// Notes that a patch is about to change, and returns the cost that is too much there.
    #[inline]
    fn touch(&mut self, number: u32, lacking: &Lacking) -> u32 {
        let patch = &mut self.patches[number as usize];
        if !patch.is_touched {
            let rest = self.rules.future_cost.rest_in_patch(number, lacking);
            patch.is_touched = true;
            patch.too_much = self
                .rules
                .ceiling
                .checked_sub(rest)
                .map_or(0, |most| self.scale.of_blocks(most) + 1);
            self.touched.push(number);
        }
        patch.too_much
    }

    /// The blocks that a label and its future cost leave under the ceiling, unless they pass it.
    #[inline]
    fn room(&self, cost: u32, top: Node, lacking: &Lacking) -> Option<u32> {
        let most = self.rules.ceiling.checked_sub(self.rules.future_cost.rest(top, lacking))?;
        Some(self.scale.blocks_in(self.scale.of_blocks(most).checked_sub(cost)?))
    }

    /// Lists the offers that may become labels.
    fn list_seeds(&mut self, most: u32, lacking: &Lacking, meter: &Meter) -> Spend<()> {
        for &patch in &self.touched {
            meter.work(1)?;
            let too_much = self.patches[patch as usize].too_much.min(most + 1);
            for (top, &cost) in (patch * PATCH as Node..).zip(&self.offers[patch as usize]) {
                if cost < too_much && self.room(cost, top, lacking).is_some() {
                    self.held.push(&mut self.seeds, Step { cost, top, trusted: 1 })?;
                }
            }
        }
        Ok(())
    }

    /// Moves the tops of a set's trees outward, fewest blocks first, and keeps those that may
    /// matter. A top is visited again if a tree with as many blocks wins the tie.
    fn spread(
        &mut self,
        set: Set,
        replacement: &mut Replacement,
        partials: &[Partial],
        lacking: &Lacking,
        meter: &Meter,
    ) -> Spend<()> {
        let (graph, slack) = (self.rules.graph, self.scale.of_blocks(self.rules.slack));
        // Most seeds cost more than their partial replacements, and need not be sorted.
        for index in (0..self.seeds.len()).rev() {
            let Step { cost, top, .. } = self.seeds[index];
            if cost > self.partials.at(top, set, partials, replacement.cost, meter)? + slack {
                self.seeds.swap_remove(index);
            }
        }
        self.seeds.sort_unstable_by_key(|seed| !(u64::from(seed.cost) << 32 | u64::from(seed.top)));
        let mut open = VecDeque::<Step>::new();
        while let Some(Step { cost, top, trusted }) = (self.seeds)
            .pop_if(|seed| open.front().is_none_or(|step| seed.cost <= step.cost))
            .or_else(|| open.pop_front())
        {
            meter.work(1)?;
            if self.offers.as_flattened()[top as usize] != cost
                || cost > self.partials.at(top, set, partials, replacement.cost, meter)? + slack
            {
                continue;
            }
            let room = || self.room(cost, top, lacking);
            let trusted = trusted.checked_sub(1).or_else(|| Some(room()? / USUAL_RISE));
            let Some(trusted) = trusted else { continue };
            self.patches[top as usize / PATCH].kept |= 1 << (top as usize % PATCH);
            if let anchors @ 1.. = graph.terminal_at(top) & !set {
                *replacement = Replacement { cost, anchors }.min(*replacement);
            }
            for &next in graph.neighbours(top) {
                let cost = cost + self.scale.of_step(graph, top, next);
                if cost < self.offers.as_flattened()[next as usize]
                    && cost < self.touch(next / PATCH as u32, lacking)
                {
                    self.offers.as_flattened_mut()[next as usize] = cost;
                    graph.enqueue(&mut open, top, Step { cost, top: next, trusted });
                }
            }
        }
        Ok(())
    }

    /// The offers that were kept and cost at most `most`, if any do.
    fn labels(
        &self,
        set: Set,
        replacement: Replacement,
        most: u32,
        meter: &Meter,
    ) -> Spend<Option<Labels>> {
        let kept = |patch: u32| {
            let offers = self.offers[patch as usize].iter().rev();
            let fits = offers.fold(0, |fits, &cost| fits << 1 | u16::from(cost <= most));
            self.patches[patch as usize].kept & fits
        };
        let mut patches: Vec<_> =
            self.touched.iter().copied().filter(|&at| kept(at) != 0).collect();
        patches.sort_unstable();
        let chunk_of = |patch: u32| {
            let (offers, kept) = (&self.offers[patch as usize], kept(patch));
            std::array::from_fn(|lane| if kept >> lane & 1 != 0 { offers[lane] } else { ABSENT })
        };
        let labels =
            || Labels::new((set, replacement), &patches, chunk_of, self.rules.graph, meter);
        (!patches.is_empty()).then(labels).transpose()
    }
}
