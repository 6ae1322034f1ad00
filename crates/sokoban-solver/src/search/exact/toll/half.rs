//! Easier games that every solution also wins, in which boxes vanish.
//!
//! Cut a level at the edge of a zone around its goals. Going forward, a box vanishes when it first
//! enters the zone. Going backward from the solved board, it vanishes when it is first pulled out.
//! No push pays toll in both games, so their least tolls add up to a lower bound.

use super::tolls::{ENDLESS, Move, Toll, Tolls};
use crate::analysis::{Bits, Cell, Floor, Square, Way};

/// A game that is won when all boxes that are left are at rest. A box more never makes it cheaper.
pub(super) struct Half<const W: usize> {
    pub way: Way,
    pub floor: Floor<W>,
    /// A box vanishes on reaching one of these cells.
    pub exits: Bits<W>,
    /// A box may end on one of these.
    pub rests: Bits<W>,
    /// By the cell of the box, cheapest first.
    moves: Vec<Vec<Move>>,
    /// By spot: what a lone box has to pay. That is taken out of the moves' tolls, so that a lone
    /// box always has a free way out.
    lone: Vec<Toll>,
}

impl<const W: usize> Half<W> {
    pub fn new(tolls: &Tolls<W>, way: Way, zone: Bits<W>) -> Self {
        let (board, floor) = (tolls.board, tolls.floor.clone());
        let (exits, rests) = match way {
            Way::Push => (zone, floor.set(&board.goals) - zone),
            Way::Pull => (floor.all - zone, floor.set(&board.boxes) & zone),
        };
        let mut all: Vec<Move> =
            tolls.moves(way).filter(|step| !exits.contains(step.from)).collect();
        for step in all.iter_mut().filter(|step| exits.contains(step.to)) {
            step.leaves = true;
            // The push into the zone is the forward game's to pay for.
            step.toll = if way == Way::Pull { 0 } else { step.toll };
        }
        let through = |step: &Move, lone: &[Toll]| {
            let (from, to) = tolls.spots(way, step.shift);
            (from.index(), step.toll + lone[to.index()])
        };
        let mut lone = vec![ENDLESS; tolls.sides.table_len()];
        let ends = (exits | rests).cells().flat_map(|cell| tolls.sides.spots(floor.square(cell)));
        ends.for_each(|spot| lone[spot.index()] = 0);
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for step in &all {
                let (from, toll) = through(step, &lone);
                changed |= toll < lone[from];
                lone[from] = toll.min(lone[from]);
            }
        }
        let mut moves = vec![Vec::new(); Bits::<W>::CELLS];
        for step in all {
            let (from, toll) = through(&step, &lone);
            if toll < ENDLESS {
                moves[step.from.index()].push(Move { toll: toll - lone[from], ..step });
            }
        }
        moves.iter_mut().for_each(|moves| moves.sort_by_key(|step| step.toll));
        Self { way, floor, exits, rests, moves, lone }
    }

    #[inline]
    pub fn moves(&self, from: Cell) -> &[Move] {
        &self.moves[from.index()]
    }

    /// What the boxes would pay if each were alone.
    pub fn lone_tolls(&self, tolls: &Tolls<W>, boxes: Bits<W>, player: Square) -> Toll {
        let spots = boxes.cells().map(|cell| tolls.sides.spot(self.floor.square(cell), player));
        spots.map(|spot| self.lone[spot.index()]).fold(0, |sum, toll| ENDLESS.min(sum + toll))
    }

    /// Whether the box on `start` can vanish for free while the others stand still.
    pub fn can_clear(&self, boxes: Bits<W>, region: Bits<W>, start: Cell) -> bool {
        let others = boxes.without(start);
        let mut tried = Bits::EMPTY;
        self.free_moves(others, start)
            .any(|step| region.contains(step.stand) && self.goes_on(others, step, &mut tried))
    }

    fn free_moves(&self, others: Bits<W>, from: Cell) -> impl Iterator<Item = &Move> {
        let free = self.moves(from).iter().take_while(|step| step.toll == 0);
        free.filter(move |step| !others.contains(step.stand) && !others.contains(step.needs))
    }

    /// Tries each cell once, whichever side the player is on. The rare miss costs only time.
    fn goes_on(&self, others: Bits<W>, last: &Move, tried: &mut Bits<W>) -> bool {
        if last.leaves {
            return true;
        }
        if tried.contains(last.to) {
            return false;
        }
        *tried = tried.with(last.to);
        self.free_moves(others, last.to).any(|step| {
            (step.stand == last.after
                || self.floor.connects(others.with(last.to), last.after, step.stand))
                && self.goes_on(others, step, tried)
        })
    }
}
