//! Upper bounds on one set's labels, node by node.
//!
//! Some of a branch's terminals may stay under its top while the rest take their replacement.
//! Everyone is still joined, wherever the replacement's anchors are. If that costs less than the
//! branch, the tree was not cheapest.

use grid_core::account::{Held, Meter, Spend};

use super::Set;
use super::graph::Node;
use super::labels::{Chunk, Labels, PATCH, REGION, lower};
use super::scale::ABSENT;

/// One way to replace part of a set: the labels of the part that stays, and the cost of the other's
/// replacement.
pub(super) type Partial<'a> = (&'a Labels, u32);

/// A set spreads over far fewer regions than its parts did, so each is worked out when first
/// needed.
pub(super) struct PartialReplacements {
    regions: Vec<[Chunk; REGION as usize]>,
    /// For each region, the set whose partial replacements it holds.
    owners: Vec<Set>,
    _held: Held,
}

impl PartialReplacements {
    pub fn new(patches: usize, meter: &Meter) -> Spend<Self> {
        let (count, mut held) = (patches.div_ceil(REGION as usize), meter.held());
        let regions = held.filled([[ABSENT; PATCH]; REGION as usize], count, meter)?;
        Ok(Self { regions, owners: held.filled(0, count, meter)?, _held: held })
    }

    /// The least of a set's `partials` at `top`, or `most` if that is less. For one set, `most`
    /// must never rise.
    #[inline]
    pub fn at(
        &mut self,
        top: Node,
        set: Set,
        partials: &[Partial],
        most: u32,
        meter: &Meter,
    ) -> Spend<u32> {
        let number = top / (REGION * PATCH as u32);
        let chunks = &mut self.regions[number as usize];
        if std::mem::replace(&mut self.owners[number as usize], set) != set {
            chunks.fill([ABSENT; PATCH]);
            for &(staying, replacement) in partials {
                let limit = most.saturating_sub(replacement);
                staying.for_each_below(number, limit, meter, |index, chunk| {
                    lower(&mut chunks[index], chunk, &[replacement; PATCH]);
                })?;
            }
        }
        Ok(chunks.as_flattened()[top as usize % (REGION as usize * PATCH)].min(most))
    }
}
