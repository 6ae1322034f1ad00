//! Lower bounds on what a partial tree still needs.
//!
//! The rest of the tree leads from the root to the partial tree's top node, and to the terminals
//! that it lacks. Two bounds follow, one strong while many are lacking and the other while few are.
//!
//! - The rest enters every moat around any of those nodes, and also pays for the unpaid edges on
//!   its way to the top.
//! - It joins the top to any two of those terminals. The three ways between them pass each cell
//!   twice, and one junction three times, so it costs at least half their sum, rounded down.

use super::Set;
use super::graph::{Graph, Node};
use super::meter::{Held, Meter, Spend};
use super::moats::Moats;
use super::tether::Links;

/// A number for each node and terminal. One that does not fit is cut down, which only weakens the
/// bounds, and narrow numbers let the processor take eight at a time.
type Entry = i16;
const LARGEST: u32 = Entry::MAX as u32 / 2;
const LANES: usize = 8;
type Lanes = [Entry; LANES];

pub(super) struct Estimate<'a> {
    pub root: Node,
    pub links: Links,
    terminals: &'a [Node],
    /// For each node, the fewest unpaid edges on a way from the root.
    surcharges: Vec<u32>,
    /// For each node, how many of each terminal's moats are around it, and then its distance from
    /// each terminal. Both halves are padded to whole [`Lanes`].
    table: Vec<Lanes>,
    half: usize,
    _held: Held<'a>,
}

/// What the terminals outside one set contribute to its bounds, laid out like a node's entries.
#[derive(Default)]
pub(super) struct Lacking {
    /// The moats around any of them, and then their distances from `pivot`.
    pub entries: Vec<Lanes>,
    pivot: usize,
}

impl<'a> Estimate<'a> {
    pub fn new(moats: Moats<'a>, meter: &'a Meter) -> Spend<Self> {
        let Moats { graph, root, .. } = moats;
        let half = graph.terminals.len().div_ceil(LANES);
        let mut _held = meter.hold::<Lanes>(graph.len() * 2 * half)?;
        _held.grow::<u32>(graph.len())?;
        let mut table = vec![[0; LANES]; graph.len() * 2 * half];
        let mut set = |node: usize, column: usize, value: u32| {
            table.as_flattened_mut()[node * 2 * half * LANES + column] =
                value.min(LARGEST) as Entry;
            meter.work(1)
        };
        for (terminal, node, depth) in moats.depths() {
            set(node as usize, terminal, depth)?;
        }
        let surcharges = distances(graph, root, |from, to| moats.is_paid(from, to), meter)?;
        drop(moats);
        let mut links = Vec::new();
        for (index, &terminal) in graph.terminals.iter().enumerate() {
            let distances = distances(graph, terminal, |_, to| graph.cost(to) == 0, meter)?;
            links.push(graph.terminals.iter().map(|&other| distances[other as usize]).collect());
            for (node, &distance) in distances.iter().enumerate() {
                set(node, half * LANES + index, distance)?;
            }
        }
        let (links, terminals) = (Links(links), &graph.terminals);
        Ok(Self { root, links, terminals, surcharges, table, half, _held })
    }

    pub fn lacking(&self, set: Set) -> Lacking {
        let outside = || (0..self.terminals.len()).filter(|index| set >> index & 1 == 0);
        let farthest = |&from: &usize| outside().map(|to| self.links.0[from][to]).max();
        let pivot = outside().max_by_key(farthest).expect("the root is in no set");
        let mut entries = vec![[0; LANES]; 2 * self.half];
        let (moats, distances) = entries.as_flattened_mut().split_at_mut(self.half * LANES);
        distances.fill(Entry::MIN);
        for index in outside() {
            let depths = self.entries(self.terminals[index]).as_flattened();
            moats.iter_mut().zip(depths).for_each(|(moats, &depth)| *moats = depth.max(*moats));
            distances[index] = self.links.0[pivot][index].min(LARGEST) as Entry;
        }
        Lacking { entries, pivot }
    }

    /// The bound for a partial tree under `top`, the top's own cost included.
    #[inline]
    pub fn rest(&self, top: Node, lacking: &Lacking) -> u32 {
        let (depths, distances) = self.entries(top).split_at(self.half);
        let (owed, from_pivot) = lacking.entries.split_at(self.half);
        let (mut moats, mut detours) = ([0u16; LANES], [0; LANES]);
        for group in 0..self.half {
            // Four entries fit in a `u16`, and two in an `Entry`.
            for lane in 0..LANES {
                let around = depths[group][lane].max(owed[group][lane]);
                moats[lane] = moats[lane].wrapping_add(around as u16);
                let detour = distances[group][lane].wrapping_add(from_pivot[group][lane]);
                detours[lane] = detours[lane].max(detour);
            }
        }
        let by_moats = moats.map(u32::from).into_iter().fold(0, u32::wrapping_add);
        let detour = detours.into_iter().fold(0, Entry::max) as u32;
        let by_triangle = (distances.as_flattened()[lacking.pivot] as u32 + detour) / 2;
        by_triangle.max(by_moats + self.surcharges[top as usize])
    }

    #[inline]
    fn entries(&self, node: Node) -> &[Lanes] {
        &self.table[node as usize * 2 * self.half..][..2 * self.half]
    }
}

/// For each node, the fewest edges on a way from `start` that `is_free(from, to)` does not excuse.
fn distances(
    graph: &Graph,
    start: Node,
    is_free: impl Fn(Node, Node) -> bool,
    meter: &Meter,
) -> Spend<Vec<u32>> {
    let _held = meter.hold::<u32>(graph.len())?;
    let mut distances = vec![u32::MAX; graph.len()];
    distances[start as usize] = 0;
    let mut open = std::collections::VecDeque::from([start]);
    while let Some(node) = open.pop_front() {
        meter.work(1)?;
        let here = distances[node as usize];
        for &next in graph.neighbours(node) {
            if distances[next as usize] <= here {
                continue;
            }
            if is_free(node, next) {
                distances[next as usize] = here;
                open.push_front(next);
            } else if distances[next as usize] > here + 1 {
                distances[next as usize] = here + 1;
                open.push_back(next);
            }
        }
    }
    Ok(distances)
}
