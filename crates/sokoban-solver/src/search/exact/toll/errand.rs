//! One box's way to one arrival of a script, with no detour and no other box moved.

use super::script::Phase;
use super::tolls::Tolls;
use crate::analysis::{Bits, Cell, Shift, Way};

/// A depth-first search for that way.
pub(super) struct Errand<'a, const W: usize> {
    tolls: &'a Tolls<'a, W>,
    way: Way,
    now: &'a Phase<W>,
    /// The phase that the arrival begins.
    next: &'a Phase<W>,
    /// The arrival's place among the targets of `now`.
    column: usize,
    others: Bits<W>,
    tried: [Bits<W>; 4],
    /// Last first.
    shifts: Vec<Shift>,
}

impl<'a, const W: usize> Errand<'a, W> {
    pub fn new(
        tolls: &'a Tolls<'a, W>,
        way: Way,
        [now, next]: [&'a Phase<W>; 2],
        column: usize,
    ) -> Self {
        let (others, tried, shifts) = (Bits::EMPTY, [Bits::EMPTY; 4], Vec::new());
        Self { tolls, way, now, next, column, others, tried, shifts }
    }

    /// The shifts that bring the box on `from`, for a `player` who walks `region`.
    pub fn run(
        mut self,
        boxes: Bits<W>,
        from: Cell,
        player: Cell,
        region: Bits<W>,
    ) -> Option<Vec<Shift>> {
        self.others = boxes.without(from);
        self.bring(from, player, Some(region)).then(|| self.shifts.into_iter().rev().collect())
    }

    /// `region` is the player's, if it is known.
    fn bring(&mut self, from: Cell, player: Cell, region: Option<Bits<W>>) -> bool {
        let Self { tolls, way, now, column, .. } = *self;
        if from == now.targets[column] {
            return self.next.region.contains(player);
        }
        let distance = |spot| now.distances.from(spot)[column];
        for step in tolls.moves_from(way, from) {
            let ((here, there), direction) =
                (tolls.spots(way, step.shift), step.shift.direction as usize);
            if distance(there) >= distance(here)
                || self.others.contains(step.needs)
                || self.others.contains(step.stand)
                || self.tried[direction].contains(from)
            {
                continue;
            }
            let walks = || tolls.floor.connects(self.others.with(from), player, step.stand);
            if region.map_or_else(walks, |region| region.contains(step.stand)) {
                self.tried[direction] = self.tried[direction].with(from);
                if self.bring(step.to, step.after, None) {
                    self.shifts.push(step.shift);
                    return true;
                }
            }
        }
        false
    }
}
