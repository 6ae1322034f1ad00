//! The price of a walk and the push after it, by all of an objective's measures in one number.

use grid_core::{Cell, Direction};

use crate::board::{BoxMove, WALL};
use crate::cost::{Cost, Metric};
use crate::outcome::Objective;

/// The bit at which each measure starts, from the first. The last four may run into each other,
/// which at worst misjudges a tie: the incumbent compares true counts.
const SHIFTS: [u32; 6] = [44, 20, 8, 4, 0, 0];

/// The longest solution whose price fits, with room for one more walk.
pub(crate) const MOST_MOVES: u32 = 1 << (u64::BITS - SHIFTS[0] - 1);

/// The player at one end of a walk, with the push or pull that he has just made or is about to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct WalkEnd {
    pub player: Cell,
    pub held_box: Cell,
    pub direction: Option<Direction>,
}

impl WalkEnd {
    /// At the end of a solution, where he may be anywhere.
    pub const ANYWHERE: Self = Self::idle(WALL);

    pub const fn idle(player: Cell) -> Self {
        Self { player, held_box: WALL, direction: None }
    }

    #[inline]
    pub fn before(step: BoxMove) -> Self {
        Self { player: step.stand, held_box: step.from, direction: Some(step.direction) }
    }

    #[inline]
    pub fn after(step: BoxMove) -> Self {
        Self { player: step.after, held_box: step.to, direction: Some(step.direction) }
    }
}

/// The length of a walk. Its lines include that of the push after it, if they are counted at all.
#[derive(Clone, Copy, Default)]
pub(super) struct WalkLength {
    pub steps: u32,
    pub lines: u32,
}

/// Weights that make a sum of measures compare as the objective does. Every measure is the same
/// for a solution's pulls as for its pushes, so one scale serves both search directions.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub objective: Objective,
    weights: [u64; 6],
    /// The bits by which one price is lower than another.
    deciding: u64,
}

impl Scale {
    /// Only what the objective asks for decides, so that ties stay ties.
    pub fn new(objective: Objective) -> Self {
        let last = usize::from(objective.has_second());
        Self { deciding: u64::MAX << SHIFTS[last], ..Self::with_tie_breaks(objective) }
    }

    pub fn with_tie_breaks(objective: Objective) -> Self {
        let mut weights = [0; 6];
        for (metric, shift) in objective.order().into_iter().zip(SHIFTS) {
            weights[metric as usize] = 1 << shift;
        }
        Self { objective, weights, deciding: u64::MAX }
    }

    /// Like [`Self::new`], with no tie-break that could run into the second measure.
    pub fn exact(objective: Objective) -> Self {
        let scale = Self::new(objective);
        Self { weights: scale.weights.map(|weight| weight & scale.deciding), ..scale }
    }

    /// Of the `walk` from `last` to `next`, and of the push that is made there.
    #[inline]
    pub fn price(&self, last: WalkEnd, walk: WalkLength, next: WalkEnd) -> u64 {
        let walked = self.of(Metric::Moves, walk.steps) + self.of(Metric::PlayerLines, walk.lines);
        if next.direction.is_none() {
            return walked;
        }
        let starts_session = walk.steps > 0 || last.direction.is_none();
        let starts_line = starts_session || last.direction != next.direction;
        walked
            + self.of_pushes(1)
            + self.of(Metric::PushingSessions, starts_session.into())
            + self.of(Metric::BoxLines, starts_line.into())
            + self.of(Metric::BoxChanges, (last.held_box != next.held_box).into())
    }

    /// The least that so many pushes cost.
    #[inline]
    pub fn of_pushes(&self, pushes: u32) -> u64 {
        self.of(Metric::Pushes, pushes) + self.of(Metric::Moves, pushes)
    }

    /// The least that it costs to take up so many boxes, besides their pushes.
    #[inline]
    pub fn of_boxes(&self, boxes: u32) -> u64 {
        let lines = if self.objective == Objective::PlayerLines { boxes } else { 0 };
        self.of(Metric::PlayerLines, lines)
            + self.of(Metric::BoxLines, boxes)
            + self.of(Metric::BoxChanges, boxes)
    }

    /// The most that a player loses who is so many `steps` away from a walk end, and not in it.
    #[inline]
    pub fn of_catching_up(&self, steps: u32) -> u64 {
        let turns = if self.objective.is_additive() { 0 } else { steps + 1 };
        self.of(Metric::Moves, steps)
            + self.of(Metric::PlayerLines, turns)
            + self.of(Metric::PushingSessions, 1)
            + self.of_boxes(1)
    }

    #[inline]
    pub fn is_below(&self, price: u64, other: u64) -> bool {
        price & self.deciding < other & self.deciding
    }

    /// The least price that is not [below](Self::is_below) `price`, nor equal to it.
    pub fn just_above(&self, price: u64) -> u64 {
        (price | !self.deciding) + 1
    }

    /// What the objective asks for, of `price`.
    pub fn cost(&self, price: u64) -> Cost {
        Self::split(price & self.deciding)
    }

    /// The price of a `cost`, with no tie-break.
    pub fn joined(cost: Cost) -> u64 {
        u64::from(cost.first) << SHIFTS[0] | u64::from(cost.second) << SHIFTS[1]
    }

    /// The first two measures in `price`.
    #[inline]
    pub fn split(price: u64) -> Cost {
        let (first, rest) = (price >> SHIFTS[0], price % (1 << SHIFTS[0]));
        Cost { first: first as u32, second: (rest >> SHIFTS[1]) as u32 }
    }

    #[inline]
    fn of(&self, metric: Metric, count: u32) -> u64 {
        self.weights[metric as usize] * u64::from(count)
    }
}
