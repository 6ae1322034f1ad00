//! Lower bounds on what a partial tree still needs.
//!
//! The rest of the tree leads from the root to the partial tree's top node, and to the terminals
//! that it lacks. So it enters every moat around any of those nodes, and also pays for the unpaid
//! edges on its way to the top.

use grid_core::account::{Held, Meter, Spend};

use super::graph::{FAR, Node};
use super::labels::PATCH;
use super::moats::Moats;
use super::replacement::Links;
use super::{Set, members};

/// How many of a terminal's moats are around a node. A number that does not fit is cut down, which
/// only weakens the bound, and narrow numbers let the processor take eight at a time.
type Depth = i16;
const LANES: usize = 8;
type Lanes = [Depth; LANES];
/// The most groups of [`Lanes`] that a node needs. So many depths still add up in a `u16`.
const GROUPS: usize = Set::BITS as usize / LANES;
const DEEPEST: u32 = u16::MAX as u32 / GROUPS as u32;

pub(super) struct FutureCost {
    pub root: Node,
    pub links: Links,
    terminals: Vec<Node>,
    everyone: Set,
    nodes: Rows,
    /// The least of each patch's rows.
    patches: Rows,
    _held: Held,
}

/// A row for each node or patch.
struct Rows {
    /// The fewest unpaid edges on a way from the root.
    surcharges: Vec<u32>,
    /// A depth for each terminal, padded to whole [`Lanes`].
    depths: Vec<Lanes>,
    groups: usize,
}

/// The moats around any of the terminals outside one set.
pub(super) struct Lacking {
    depths: [Lanes; GROUPS],
    /// How many those are: a bound for every top.
    pub least: u32,
}

impl FutureCost {
    pub fn new(moats: Moats, meter: &Meter) -> Spend<Self> {
        let Moats { graph, root, .. } = moats;
        let groups = graph.terminals.len().div_ceil(LANES);
        let mut held = meter.held();
        let surcharges = moats.surcharges(&mut held, meter)?;
        let depths = held.filled([0; LANES], graph.len() * groups, meter)?;
        let mut nodes = Rows { surcharges, depths, groups };
        for (terminal, node, depth) in moats.depths() {
            meter.work(1)?;
            nodes.depths.as_flattened_mut()[node as usize * groups * LANES + terminal] =
                depth.min(DEEPEST) as Depth;
        }
        drop(moats);

        let count = graph.len().div_ceil(PATCH);
        let depths = held.filled([Depth::MAX; LANES], count * groups, meter)?;
        let mut patches = Rows { surcharges: held.filled(FAR, count, meter)?, depths, groups };
        for node in 0..graph.len() {
            meter.work(1)?;
            let patch = node / PATCH;
            patches.surcharges[patch] = patches.surcharges[patch].min(nodes.surcharges[node]);
            let least = patches.depths[patch * groups..][..groups].as_flattened_mut();
            for (least, &depth) in least.iter_mut().zip(nodes.depths(node).as_flattened()) {
                *least = depth.min(*least);
            }
        }
        let (links, terminals) = (Links::new(graph, meter)?, graph.terminals.clone());
        Ok(Self { root, links, terminals, everyone: graph.everyone(), nodes, patches, _held: held })
    }

    pub fn lacking(&self, set: Set) -> Lacking {
        let mut depths = [[0; LANES]; GROUPS];
        for index in members(self.everyone ^ set) {
            let around = self.nodes.depths(self.terminals[index] as usize);
            for (most, around) in depths.iter_mut().zip(around) {
                *most = std::array::from_fn(|lane| most[lane].max(around[lane]));
            }
        }
        Lacking { depths, least: depths.as_flattened().iter().map(|&depth| depth as u32).sum() }
    }

    /// The bound for a partial tree under `top`, the top's own cost included.
    #[inline]
    pub fn rest(&self, top: Node, lacking: &Lacking) -> u32 {
        self.nodes.rest(top as usize, lacking)
    }

    /// A bound for every top in a patch.
    #[inline]
    pub fn rest_in_patch(&self, patch: u32, lacking: &Lacking) -> u32 {
        self.patches.rest(patch as usize, lacking)
    }
}

impl Rows {
    #[inline]
    fn depths(&self, row: usize) -> &[Lanes] {
        &self.depths[row * self.groups..][..self.groups]
    }

    #[inline]
    fn rest(&self, row: usize, lacking: &Lacking) -> u32 {
        let mut moats = [0u16; LANES];
        for (around, owed) in self.depths(row).iter().zip(&lacking.depths) {
            for lane in 0..LANES {
                moats[lane] = moats[lane].wrapping_add(around[lane].max(owed[lane]) as u16);
            }
        }
        moats.map(u32::from).into_iter().fold(self.surcharges[row], u32::wrapping_add)
    }
}
