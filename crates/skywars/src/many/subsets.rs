//! The dynamic program over sets of terminals of Erickson, Monma and Veinott, keeping only the
//! partial trees that could be part of a cheapest tree under a ceiling.
//!
//! Sets of one size depend only on smaller ones, so threads share them, and the result is the same
//! on any number of threads.

use grid_core::account::{Held, Meter, Spend};
use grid_core::jobs;

use super::future_cost::FutureCost;
use super::graph::{Graph, Node};
use super::labelling::{Labeller, Rules};
use super::labels::Labels;
use super::scale::Scale;
use super::table::{Split, Table};
use super::{Set, members};

/// The sets of one size are dealt into this many batches, each of which is quick to sort.
const BATCHES: usize = 256;
/// A thread is worth starting for each so many nodes.
const NODES_A_THREAD: usize = 128;
/// The further threads' scratch space takes at most this fraction of the spare memory.
const SCRATCH_DIVISOR: usize = 8;

/// The nodes of a cheapest tree, if one costs no more than `ceiling`.
pub(super) fn cheapest_tree(
    graph: &Graph,
    future_cost: &FutureCost,
    ceiling: u32,
    meter: &Meter,
) -> Spend<Option<Vec<Node>>> {
    search(Rules { graph, future_cost, ceiling, slack: 0 }, |_| true, meter)
}

/// The nodes of a tree that keeps to the rules, and whose every branch holds an allowed set.
pub(super) fn search(
    rules: Rules,
    is_allowed: impl Fn(Set) -> bool,
    meter: &Meter,
) -> Spend<Option<Vec<Node>>> {
    let Rules { graph, future_cost, .. } = rules;
    let budget = meter.rest();
    let affordable = 1 + budget.memory() / SCRATCH_DIVISOR / Labeller::bytes(graph);
    let threads = budget.threads().min(affordable).min(graph.len().div_ceil(NODES_A_THREAD));
    let mut labellers =
        (0..threads).map(|_| Labeller::new(rules, meter)).collect::<Spend<Vec<_>>>()?;
    let everyone = graph.everyone() ^ graph.terminal_at(future_cost.root);
    let mut table = Table::new(meter);
    for size in 1..graph.terminals.len() {
        let mut batches: Vec<_> = (0..BATCHES).map(|_| Batch::new(meter)).collect();
        let mut deal = |split: Split| {
            let Batch { splits, held, .. } = &mut batches[batch_of(split.set)];
            if is_allowed(split.set) { held.push(splits, split) } else { Ok(()) }
        };
        if size == 1 {
            members(everyone).try_for_each(|index| deal(Split { set: 1 << index, parts: None }))?;
        } else {
            table.for_each_split(size, meter, deal)?;
        }
        batches.retain(|batch| !batch.splits.is_empty());
        let busy = labellers.iter_mut().take(batches.len().max(1)).map(|it| (it, meter.fork()));
        jobs::for_each(busy, batches.iter_mut(), |(labeller, meter), batch| {
            batch.grow(labeller, &table, meter)
        })?;
        table.extend(batches.into_iter().flat_map(|batch| batch.grown))?;
    }
    table.unfold(graph, Scale::new(rules.ceiling), (future_cost.root, everyone), meter)
}

/// Some sets of one size, each with all its splits.
struct Batch {
    splits: Vec<Split>,
    grown: Vec<Labels>,
    held: Held,
}

impl Batch {
    fn new(meter: &Meter) -> Self {
        Self { splits: Vec::new(), grown: Vec::new(), held: meter.held() }
    }

    fn grow(&mut self, labeller: &mut Labeller, table: &Table, meter: &Meter) -> Spend<()> {
        self.splits.sort_unstable();
        for splits in self.splits.chunk_by(|a, b| a.set == b.set) {
            if let Some(labels) = labeller.grow(splits, table, meter)? {
                self.held.push(&mut self.grown, labels)?;
            }
        }
        Ok(())
    }
}

/// Fibonacci hashing.
fn batch_of(set: Set) -> usize {
    (set.wrapping_mul(0x9e37_79b9) >> (Set::BITS - BATCHES.ilog2())) as usize
}
