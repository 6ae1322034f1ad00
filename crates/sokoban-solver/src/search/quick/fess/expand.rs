//! Listing the moves of a node, best first.

use grid_core::Limit;

use super::frontier::NicheId;
use super::tree::NodeId;
use super::{Fess, Listed, Tools, advisors};
use crate::analysis::Way;
use crate::search::quick::board::{Bits, Leg, Sides, State};
use crate::search::quick::deadlock::pi_corral;
use crate::search::quick::guide::{Candidate, Features, Ranking};

/// Few nodes ever play more moves than this, so no more are kept until they are needed.
const SHORT_LIST: usize = 8;
/// Random low bits of a move's rank, which break ties.
const NOISE_BITS: u32 = 6;
const EFFORT_PER_NODE: usize = 16;
const EFFORT_PER_BOX: usize = 4;

/// How many of a node's moves are kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Listing {
    Short,
    Whole,
}

impl<const N: usize> Fess<'_, '_, N> {
    pub(super) fn list_again(&mut self, id: NodeId, listing: Listing) -> Result<(), Limit> {
        let State { boxes, player } = self.tree[id].state;
        let reach = self.tools.course.floor.reach(player, boxes);
        self.expand(id, reach, Bits::EMPTY, listing).map(drop)
    }

    /// Lists a node's moves and queues it. False if it is dead.
    pub(super) fn expand(
        &mut self,
        id: NodeId,
        reach: Bits<N>,
        moved: Bits<N>,
        listing: Listing,
    ) -> Result<bool, Limit> {
        let (State { boxes, player }, targets) = (self.tree[id].state, self.targets_left(id));
        let Tools { course, deadlocks, effort, traffic, .. } = &mut self.tools;
        let floor = &course.floor;
        effort.spend(EFFORT_PER_NODE)?;
        let Some(live) = deadlocks.examine(boxes, reach, moved, targets, effort)? else {
            return Ok(false);
        };
        let mut now = Features::of_floor(floor, boxes, reach);
        now.traffic = boxes.cells().map(|cell| traffic[cell.index()]).sum();
        self.guide.enter(&boxes, player, &targets, &mut now, effort)?;
        let niche = self.tree[id].niche.unwrap_or_else(|| self.file(id, &now, reach));
        let shunned = self.guide.shunned();
        self.is_complete &= shunned.is_empty();
        self.generate(id, niche, reach, live - shunned, targets, &now)?;
        advisors::price(&now, &mut self.candidates);
        self.list(id, if listing == Listing::Whole { usize::MAX } else { SHORT_LIST });
        self.queue(id);
        Ok(true)
    }

    /// A node joins the best niche on its path, so that setbacks make no new niches.
    fn file(&mut self, id: NodeId, now: &Features, reach: Bits<N>) -> NicheId {
        let (rank, key) = (self.manner.ranking.rank(now), self.manner.ranking.niche(now));
        if self.best.is_none_or(|(best, _)| Ranking::outclasses(rank, best)) {
            self.last_gain = self.tools.effort.spent();
        }
        if self.best.is_none_or(|(best, _)| rank < best) {
            self.best = Some((rank, id));
        }
        let inherited = self.tree[id].link.and_then(|link| self.tree[link.parent].niche);
        let niche = match inherited {
            Some(niche) if self.frontier.niche(niche).key <= key => niche,
            _ => self.frontier.niche_for(key),
        };
        self.tree[id].niche = Some(niche);
        self.frontier.niche(niche).explored |= reach;
        self.frontier.niche(niche).occupied |= self.tree[id].state.boxes;
        niche
    }

    /// Fills `candidates` with the node's macro moves, rated and grouped by box.
    fn generate(
        &mut self,
        id: NodeId,
        niche: NicheId,
        reach: Bits<N>,
        live: Bits<N>,
        targets: Bits<N>,
        now: &Features,
    ) -> Result<(), Limit> {
        let room = self.tools.bytes.saturating_sub(self.bytes());
        let Tools { course, deadlocks, mover, effort, traffic, .. } = &mut self.tools;
        let (floor, boxes) = (&course.floor, self.tree[id].state.boxes);
        let free = floor.all - boxes;
        let niche = self.frontier.niche(niche);
        let unexplored = free - niche.explored;
        let urgent = match course.way {
            Way::Push => pi_corral::urgent_boxes(course, boxes, reach, targets),
            Way::Pull => boxes,
        };
        let mut noise = self.tree[id].state.boxes.salted_hash(self.manner.seed);
        self.candidates.clear();
        for from in course.movable_any_way(urgent - self.fixed, reach, free).cells() {
            let (others, sides) = (boxes.without(from), Sides::of(floor, from, &reach));
            let mut open = reach.with(from);
            if sides != Sides::of(floor, from, &free) {
                open = floor.flood(open, free.with(from));
            }
            mover.lift(open, unexplored);
            let landings = mover.travel(course.way, from, sides, &live, effort)?;
            effort.spend(EFFORT_PER_BOX)?;
            if 2 * (self.candidates.len() + landings.len()) * size_of::<Candidate>() > room {
                return Err(Limit::Memory);
            }
            let first = self.candidates.len();
            for landing in &landings[1..] {
                if !deadlocks.rejects_move(&others, landing.to, landing.player) {
                    self.candidates.push(Candidate {
                        leg: Leg { from, to: landing.to, player: landing.player },
                        steps: landing.steps,
                        features: now.after(&landings[0], landing, traffic),
                        explores: landing.explores,
                        novel: !niche.occupied.contains(landing.to),
                        vanishes: false,
                        rank: 0,
                        cost: 1,
                    });
                }
            }
            self.guide.rate(from, &mut self.candidates[first..]);
            for candidate in &mut self.candidates[first..] {
                noise = noise.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
                if candidate.vanishes {
                    candidate.features = candidate.features.lifted(now, &landings[0]);
                }
                candidate.rank = self.manner.ranking.rank(&candidate.features) << NOISE_BITS
                    | noise >> (64 - NOISE_BITS);
            }
        }
        Ok(())
    }

    /// Keeps the first `most` candidates as the node's untried moves.
    fn list(&mut self, id: NodeId, most: usize) {
        let order = |c: &Candidate| (c.cost, c.rank, c.leg.from, c.leg.to, c.leg.player);
        let abridged = self.candidates.len() > most;
        if abridged {
            self.candidates.select_nth_unstable_by_key(most, order);
            self.candidates.truncate(most + 1);
        }
        self.candidates.sort_unstable_by_key(order);
        let start = self.listed.len() as u32;
        let listed =
            |&Candidate { rank, leg, cost, vanishes, .. }| Listed { rank, leg, cost, vanishes };
        self.listed.extend(self.candidates.iter().map(listed));
        let node = &mut self.tree[id];
        (node.untried, node.abridged) =
            (start..self.listed.len() as u32 - u32::from(abridged), abridged);
    }
}
