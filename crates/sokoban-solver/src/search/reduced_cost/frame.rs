//! One level of the [prover](super::prover)'s depth-first search.

use grid_core::{Cell, CellSet, Words};

use super::group::Group;
use super::penalties::{Claim, PatternId, PatternSum, Penalties};
use super::prices::PricedMove;
use super::relaxation::Relaxation;
use crate::board::Board;

/// A claim that is being proven.
pub(super) struct Frame<W> {
    pub claim: Claim<W>,
    pub region: CellSet<W>,
    /// Where its entries begin in the search's lists of cleared boxes and of patterns met.
    pub first_cleared: usize,
    pub first_met: usize,
    /// How many states the prover had searched before it.
    pub first_state: u64,
    pub group: Group<W>,
    /// Patterns beside the group that count in the proof of each of its moves. They need not be
    /// moved, and stay out of the pattern that is learned.
    pub bystanders: PatternSum<W>,
    /// Whether no move's proof has named the group's boxes yet.
    pub is_guess: bool,
    /// The player's region among the group alone, unless the group has changed.
    pub alone: Option<CellSet<W>>,
    /// The move that is being searched.
    pub pending: Option<PricedMove>,
}

impl<W: Words> Frame<W> {
    /// Whether the real state allows `step`, a move of the group.
    #[inline]
    pub fn allows(&self, step: &PricedMove) -> bool {
        self.region.contains(step.stand) && !self.claim.boxes.contains(step.needs)
    }

    /// The next move of the group to refute. `salt` orders those that look equally good.
    #[inline(always)]
    pub fn next_move(
        &mut self,
        relaxation: &Relaxation<W>,
        penalties: &Penalties<W>,
        salt: u32,
    ) -> Option<PricedMove> {
        let alone = self.alone.take().unwrap_or_else(|| {
            if self.group.boxes.is_subset(&relaxation.rests) {
                // With all at rest, it takes all to keep the player from where he has to end.
                match self.restless_box(relaxation, salt) {
                    Some(cell) => self.group.boxes.insert(cell),
                    None => self.group.boxes = self.claim.boxes.clone(),
                }
            }
            let is_apart = |_: PatternId, boxes: &CellSet<W>| !boxes.intersects(&self.group.boxes);
            let drawn_in = penalties.retain(&mut self.bystanders, is_apart);
            self.group.boxes |= drawn_in;
            relaxation.board.widened(&self.region, &self.group.boxes)
        });
        let (mut first, mut least) = (None, u64::MAX);
        for from in self.group.boxes.iter() {
            for step in relaxation.moves.from(from) {
                if self.group.is_open(step, &alone) {
                    let lot = (4 * u32::from(from.0) + step.direction as u32).wrapping_mul(salt);
                    let rank = u64::from(!self.allows(step)) << 63
                        | u64::from(step.reduced_cost) << 33
                        | u64::from(from != self.claim.moved) << 32
                        | u64::from(lot);
                    if rank < least {
                        (first, least) = (Some(*step), rank);
                    }
                }
            }
        }
        (self.alone, self.pending) = (Some(alone), first);
        first
    }

    /// What is left to prove after `step`: of all boxes if they allow it, or else of the group,
    /// which is tried only until `last_state`.
    #[inline(always)]
    pub fn claim_after(&self, step: &PricedMove, board: &Board<W>, last_state: u64) -> Claim<W> {
        let mut claim = Claim {
            boxes: step.played(&self.group.boxes),
            player: step.after,
            allowed: self.claim.allowed - step.reduced_cost,
            given: PatternSum::empty(board),
            welcome: step.played(&self.group.boxes),
            moved: step.to,
            last_state: self.claim.last_state,
        };
        if self.allows(step) {
            (claim.boxes, claim.given) = (step.played(&self.claim.boxes), self.bystanders.clone());
        } else {
            claim.allowed -= self.bystanders.reduced_cost;
            claim.last_state = claim.last_state.min(last_state);
        }
        claim
    }

    /// Takes in the proof of a move that the real state allows: the `needed` boxes of the part that
    /// it moved, and the `other` parts. Those that not all proofs share join the group.
    #[inline]
    pub fn take_in(
        &mut self,
        mut needed: CellSet<W>,
        other: PatternSum<W>,
        penalties: &Penalties<W>,
    ) {
        if std::mem::take(&mut self.is_guess) {
            (self.group, self.bystanders, self.alone) = (Group::of(needed), other, None);
            return;
        }
        needed |= penalties.retain(&mut self.bystanders, |id, _| other.parts.contains(&id));
        needed |= other.boxes - &self.bystanders.boxes;
        if !needed.is_subset(&self.group.boxes) {
            self.group.boxes |= needed;
            self.alone = None;
        }
    }

    pub fn add_obstacles(&mut self, board: &Board<W>, step: &PricedMove) {
        self.group.add_obstacles(board, &self.claim.boxes, &self.region, step);
        self.alone = None;
    }

    /// The box just moved, or else one within reach, or else any, that is not at rest.
    fn restless_box(&self, relaxation: &Relaxation<W>, salt: u32) -> Option<Cell> {
        let (board, restless) = (relaxation.board, &self.claim.boxes - &relaxation.rests);
        let choices =
            [board.single(self.claim.moved), board.beside(&self.region), restless.clone()];
        let lot = |cell: &Cell| u32::from(cell.0).wrapping_mul(salt);
        choices.into_iter().find_map(|cells| (cells & &restless).into_iter().min_by_key(lot))
    }
}
