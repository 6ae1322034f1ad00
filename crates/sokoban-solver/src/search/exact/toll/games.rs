//! The games of one level, and the bound that they add up to.

use grid_core::Limit;

use super::climb::Climb;
use super::half::Half;
use super::tolls::{ENDLESS, Tolls};
use super::zones;
use crate::analysis::{Bits, Way};
use crate::search::Meter;

/// The margins around the goals that the main cut is tried with, and the work that each gets.
const MARGINS: [u32; 5] = [0, 1, 2, 3, 4];
const MARGIN_NODES: u64 = 10_000;

/// Where a level is cut. A game of one cut can guide or script a search with a game of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cut {
    /// The smallest zone that shows all that packing the goals costs.
    Main,
    /// Forward to the deepest goals, and backward a few steps further than the goal room.
    Deep,
    /// Forward the whole level, and backward all the empty floor around the goals.
    Far,
}

/// A forward and a backward game.
struct Pair<const W: usize> {
    /// By way.
    climbs: [Climb<W>; 2],
    /// Whether both end at the same edge, so that no push pays in both.
    adds_up: bool,
}

/// A pair of games for each [`Cut`].
pub(super) struct Games<const W: usize> {
    pairs: Vec<Pair<W>>,
    /// The pushes of a solution that pays no toll.
    free: u32,
}

impl<const W: usize> Games<W> {
    pub fn new(tolls: &Tolls<W>, meter: &mut Meter) -> Result<Self, Limit> {
        let climb = |way, zone| Climb::new(tolls, Half::new(tolls, way, zone));
        let mut margins = MARGINS.map(|margin| zones::near_goals(tolls, margin)).to_vec();
        margins.dedup();
        let mut best: Option<(Bits<W>, Climb<W>)> = None;
        for zone in margins {
            let mut packing = climb(Way::Pull, zone);
            meter.attempt(MARGIN_NODES, |meter| packing.run(u32::MAX, meter))?;
            if best.as_ref().is_none_or(|(_, best)| packing.bound() > best.bound()) {
                best = Some((zone, packing));
            }
        }
        let (zone, packing) = best.expect("there is a margin");
        let mut pairs = vec![Pair { climbs: [climb(Way::Push, zone), packing], adds_up: true }];
        for (exits, margin) in [(zones::deepest_goals(tolls), 3), (Bits::EMPTY, 8)] {
            let backward = climb(Way::Pull, zones::near_goals(tolls, margin));
            pairs.push(Pair { climbs: [climb(Way::Push, exits), backward], adds_up: false });
        }
        let finishes =
            tolls.starts(Way::Pull).into_iter().map(|end| tolls.floor.square(end.player));
        let free = finishes.filter_map(|finish| tolls.free_pushes(finish)).min().unwrap_or(0);
        Ok(Self { pairs, free })
    }

    /// No solution has fewer pushes. `None` if there is none.
    pub fn bound(&self) -> Option<u32> {
        let bounds = self.pairs.iter().map(|pair| {
            let [forward, backward] = [Way::Push, Way::Pull]
                .map(|way| pair.climbs[way as usize].bound() + pair.rest(way, self.free));
            forward.max(backward)
        });
        bounds.max().filter(|&bound| bound < ENDLESS)
    }

    /// Raises one game's bound until it is won, or proves `enough` pushes.
    pub fn climb(
        &mut self,
        way: Way,
        cut: Cut,
        enough: u32,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let pair = &mut self.pairs[cut as usize];
        let enough = enough.saturating_sub(pair.rest(way, self.free));
        pair.climbs[way as usize].run(enough, meter)
    }

    /// The forward game of one cut, and the backward game of another or the same.
    pub fn both(&mut self, forward: Cut, backward: Cut) -> [&mut Climb<W>; 2] {
        let mut chosen = [None, None];
        for (cut, Pair { climbs: [push, pull], .. }) in self.pairs.iter_mut().enumerate() {
            if cut == forward as usize {
                chosen[0] = Some(push);
            }
            if cut == backward as usize {
                chosen[1] = Some(pull);
            }
        }
        chosen.map(|climb| climb.expect("each cut has a pair"))
    }

    pub fn bytes(&self) -> usize {
        let climbs = self.pairs.iter().flat_map(|pair| &pair.climbs);
        climbs.map(|climb| climb.prover.patterns.bytes()).sum()
    }
}

impl<const W: usize> Pair<W> {
    /// The pushes that are proven apart from this way's game.
    fn rest(&self, way: Way, free: u32) -> u32 {
        match way {
            _ if self.adds_up => self.climbs[way.reversed() as usize].bound(),
            Way::Push => free,
            Way::Pull => 0,
        }
    }
}
