//! The goal rooms of a warehouse, which share one floor and its boxes.
//!
//! A* finds the fewest pushes that bring every box to some gate, as if each room could hold them all.
//! No solution gets its boxes to their first gates in fewer, nor packs the rooms in fewer than their
//! orders take. So if each room gets just as many boxes as it has goals, the sum is the fewest pushes.

use grid_core::{Budget, Size};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::draft::{Draft, Solved};
use super::goal_room::GoalRoom;
use crate::cells::{Bitboard, Cells, Push};

/// The numbers of rooms that are drawn from.
const COUNTS: [usize; 5] = [1, 2, 2, 2, 3];
/// The least boxes and cells of the board for each of several rooms.
const LEAST_BOXES: usize = 2;
const LEAST_AREA: usize = 50;

/// A level of another style has none.
#[derive(Default)]
pub(super) struct GoalRooms<const WORDS: usize>(Vec<GoalRoom<WORDS>>);

impl<const WORDS: usize> GoalRooms<WORDS> {
    /// `None` if this attempt fails.
    pub fn random(board: Size, boxes: usize, rng: &mut impl Rng, budget: Budget) -> Option<Self> {
        let most = boxes.isqrt().min(board.area() / LEAST_AREA).max(1);
        let count = most.min(*COUNTS.choose(rng)?);
        let (mut rooms, mut left) = (Vec::new(), boxes);
        for later in (0..count).rev() {
            let most = left - LEAST_BOXES * later;
            let goals = rng.random_range(left.div_ceil(later + 1)..=most);
            rooms.push(GoalRoom::random(board, goals, count > 1, &rooms, rng, budget)?);
            left -= goals;
        }
        Some(Self(rooms))
    }

    /// The union of a part of each.
    pub fn all(&self, part: impl Fn(&GoalRoom<WORDS>) -> Cells<WORDS>) -> Cells<WORDS> {
        self.0.iter().fold(Cells::EMPTY, |all, room| all | part(room))
    }

    /// The pushes from the gates on.
    pub fn pushes(&self) -> usize {
        self.0.iter().map(GoalRoom::pushes).sum()
    }

    /// Whether `line` brings no room more boxes than it has goals.
    pub fn hold(&self, line: &[Push<WORDS>]) -> bool {
        self.0.iter().all(|room| {
            let arrivals = line.iter().filter(|&&(from, way)| from.shifted(way) == room.gate);
            arrivals.count() <= room.packing.len()
        })
    }

    /// The whole level, from the `rest` of it and a line that takes its boxes to the gates.
    pub fn joined_to(&self, rest: Draft<WORDS>, to_gates: &[Push<WORDS>]) -> Solved<WORDS> {
        let mut packings: Vec<_> = self.0.iter().map(|room| room.packing.iter()).collect();
        let mut line = Vec::new();
        for &(from, way) in to_gates {
            line.push((from, way));
            if let Some(at) = self.0.iter().position(|room| room.gate == from.shifted(way)) {
                line.extend(packings[at].next().expect("each box has a goal"));
            }
        }
        let floor = rest.floor | self.all(|room| room.floor);
        let goals = rest.goals | self.all(|room| room.goals);
        Solved { draft: Draft { floor, goals, gates: Cells::EMPTY, ..rest }, line }
    }
}
