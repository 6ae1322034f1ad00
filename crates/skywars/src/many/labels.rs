//! The partial trees that the subset search has kept for one set of terminals.
//!
//! A *label* is the cost of a tree that joins one node, its *top*, to a set of terminals. It leaves
//! out the top's own cost, so that trees with the same top just add up. Costs are on a
//! [`Scale`](super::scale::Scale).
//!
//! A set's tops lie close together, so labels are filed by *patch*, a run of consecutive nodes, and
//! added a patch at a time.

use grid_core::account::{Held, Meter, Spend};

use super::graph::{Graph, Node};
use super::replacement::Replacement;
use super::scale::ABSENT;
use super::{Set, members};

/// The nodes in a patch: their labels fill one cache line.
pub(super) const PATCH: usize = 16;
/// The patches in a region: a bit for each fills a word.
pub(super) const REGION: u32 = u64::BITS;

/// One set's labels in one patch.
pub(super) type Chunk = [u32; PATCH];

/// Lowers each cost in `chunk` to the sum of those in `a` and `b`.
#[inline]
pub(super) fn lower(chunk: &mut Chunk, a: &Chunk, b: &Chunk) {
    // Every x86-64 processor compares signed numbers four at a time, but not unsigned ones.
    let sum = |lane: usize| a[lane].wrapping_add(b[lane]) as i32;
    *chunk = std::array::from_fn(|lane| sum(lane).min(chunk[lane] as i32) as u32);
}

/// A bit for each 128th of the nodes. Sets whose footprints do not meet share no top.
pub(super) type Footprint = u128;

pub(super) struct Labels {
    pub set: Set,
    pub replacement: Replacement,
    pub footprint: Footprint,
    /// The cheapest label.
    pub least: u32,
    regions: Vec<Region>,
    chunks: Vec<Chunk>,
    /// The cheapest label of each chunk.
    minima: Vec<u32>,
    _held: Held,
}

struct Region {
    number: u32,
    /// The index of its first chunk.
    first: u32,
    /// A bit for each patch that has a chunk.
    patches: u64,
    least: u32,
}

impl Region {
    #[inline]
    fn chunk(&self, bit: usize) -> usize {
        (self.first + (self.patches & ((1 << bit) - 1)).count_ones()) as usize
    }
}

impl Labels {
    /// Files the chunks of `patches`, which must be in order.
    pub fn new(
        (set, replacement): (Set, Replacement),
        patches: &[u32],
        chunk_of: impl Fn(u32) -> Chunk,
        graph: &Graph,
        meter: &Meter,
    ) -> Spend<Self> {
        /// About what the allocator keeps beside three lists.
        type Overhead = [u8; 48];
        let mut held = meter.held();
        held.grow::<Overhead>(1)?;
        let by_region = || patches.chunk_by(|a, b| a / REGION == b / REGION);
        let (mut chunks, mut minima) = (held.room(patches.len())?, held.room(patches.len())?);
        let (mut regions, mut footprint) = (held.room(by_region().count())?, 0);
        let patches_a_bit = graph.len().div_ceil(PATCH * Footprint::BITS as usize) as u32;
        for patches in by_region() {
            meter.work(patches.len())?;
            let (number, first) = (patches[0] / REGION, chunks.len() as u32);
            let mut region = Region { number, first, patches: 0, least: ABSENT };
            for &patch in patches {
                let chunk = chunk_of(patch);
                let least = chunk.into_iter().fold(ABSENT, u32::min);
                chunks.push(chunk);
                minima.push(least);
                region.patches |= 1 << (patch % REGION);
                region.least = region.least.min(least);
                footprint |= 1 << (patch / patches_a_bit);
            }
            regions.push(region);
        }
        let least = regions.iter().map(|region| region.least).fold(ABSENT, u32::min);
        Ok(Self { set, replacement, footprint, least, regions, chunks, minima, _held: held })
    }

    fn region(&self, number: u32) -> Option<&Region> {
        Some(&self.regions[self.regions.binary_search_by_key(&number, |it| it.number).ok()?])
    }

    pub fn get(&self, top: Node) -> Option<u32> {
        let patch = top / PATCH as u32;
        let (region, bit) = (self.region(patch / REGION)?, patch % REGION);
        let chunk = (region.patches >> bit & 1 != 0).then(|| region.chunk(bit as usize))?;
        Some(self.chunks[chunk][top as usize % PATCH]).filter(|&cost| cost != ABSENT)
    }

    /// Visits a region's chunks that have a label below `limit`, each with its place in the region.
    #[inline]
    pub fn for_each_below(
        &self,
        region: u32,
        limit: u32,
        meter: &Meter,
        mut visit: impl FnMut(usize, &Chunk),
    ) -> Spend<()> {
        let Some(region) = self.region(region).filter(|region| region.least < limit) else {
            return meter.work(1);
        };
        for (bit, index) in members(region.patches).zip(region.first as usize..) {
            if self.minima[index] < limit {
                visit(bit, &self.chunks[index]);
            }
        }
        meter.work(1 + region.patches.count_ones() as usize / 2)
    }

    /// Visits the patches where both sets have labels, and two might add up to at most `most`. The
    /// visitor gets the patch, a lower bound on those sums, and the chunks.
    #[inline]
    pub fn for_each_overlap(
        &self,
        other: &Self,
        most: u32,
        meter: &Meter,
        mut visit: impl FnMut(u32, u32, [&Chunk; 2]),
    ) -> Spend<()> {
        meter.work(1)?;
        if self.least + other.least > most {
            return Ok(());
        }
        let mut theirs = other.regions.iter().peekable();
        for ours in &self.regions {
            while theirs.next_if(|region| region.number < ours.number).is_some() {}
            let Some(theirs) = theirs.peek() else { break };
            if theirs.number != ours.number || ours.least + theirs.least > most {
                continue;
            }
            let shared = ours.patches & theirs.patches;
            meter.work(1 + shared.count_ones() as usize / 2)?;
            for bit in members(shared) {
                let (a, b) = (ours.chunk(bit), theirs.chunk(bit));
                let least = self.minima[a] + other.minima[b];
                if least <= most {
                    let patch = ours.number * REGION + bit as u32;
                    visit(patch, least, [&self.chunks[a], &other.chunks[b]]);
                }
            }
        }
        Ok(())
    }
}
