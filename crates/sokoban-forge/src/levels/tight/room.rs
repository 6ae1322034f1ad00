//! A level's floor and goals: made at random, then changed a cell or two at a time.

use grid_core::Direction;
use rand::Rng;

use crate::cells::{Bitboard, Board, Cells};

/// The floor cells of a new room, by its number of boxes. More would give so many positions that a
/// search by pulls ended long before it reached the far ones.
const FLOOR_BY_BOXES: [usize; 8] = [90, 60, 40, 30, 30, 32, 34, 36];
/// The most of its board that a new room covers, in percent.
const MOST_COVER: usize = 80;
/// How often the walk that carves a room turns, and how often it carves a square of four.
const TURN_CHANCE: f64 = 0.3;
const WIDEN_CHANCE: f64 = 0.3;

impl<const WORDS: usize> Board<WORDS> {
    /// A room within `board`, which must have more cells than there are `boxes`.
    pub(super) fn random(board: Cells<WORDS>, boxes: usize, rng: &mut impl Rng) -> Self {
        let cells = FLOOR_BY_BOXES[boxes - 1].min((board.len() * MOST_COVER).div_ceil(100));
        let mut room = Self { floor: carve(board, cells, rng), goals: Cells::EMPTY };
        for _ in 0..boxes {
            room.goals |= room.new_goal(rng);
        }
        room
    }

    /// A room that differs by one goal, or by a floor cell added, taken away or moved.
    pub(super) fn edited(self, board: Cells<WORDS>, rng: &mut impl Rng) -> Self {
        loop {
            let Self { mut floor, mut goals } = self;
            let added = ((floor.neighbours() & board) - floor).pick(rng);
            let removed = (floor - goals).pick(rng);
            let goal = goals.pick(rng);
            let nearby = goal.neighbours() | goal.neighbours().neighbours();
            // Moving a goal gains about twice as much as changing the floor.
            match rng.random_range(0..8u32) {
                0..3 => goals = goals ^ goal ^ self.new_goal(rng),
                3..5 => goals = goals ^ goal ^ ((nearby & floor) - goals).pick(rng),
                5 => floor |= added,
                6 => floor ^= removed,
                _ => floor = (floor | added) ^ removed,
            }
            let room = Self { floor, goals };
            let is_whole = goals.len() == self.goals.len() && goals.pick(rng).flood(floor) == floor;
            if room != self && is_whole {
                return room;
            }
        }
    }

    /// A free cell, and if possible one that a box can be pushed to.
    fn new_goal(self, rng: &mut impl Rng) -> Cells<WORDS> {
        let free = self.floor - self.goals;
        let behind = |way| (self.floor.shifted(way) & self.floor).shifted(way);
        let approachable = Direction::ALL.iter().fold(Cells::EMPTY, |all, &way| all | behind(way));
        if free.intersects(&approachable) { free & approachable } else { free }.pick(rng)
    }
}

/// At least `count` cells of `board`, along a random walk.
fn carve<const WORDS: usize>(
    board: Cells<WORDS>,
    count: usize,
    rng: &mut impl Rng,
) -> Cells<WORDS> {
    let mut at = board.pick(rng);
    let (mut floor, mut way) = (at, Direction::Left);
    while floor.len() < count {
        if rng.random_bool(TURN_CHANCE) || !at.shifted(way).intersects(&board) {
            way = Direction::ALL[rng.random_range(0..4u32) as usize];
            continue;
        }
        let stride = at | at.shifted(way);
        at = at.shifted(way);
        floor |= at;
        if rng.random_bool(WIDEN_CHANCE) {
            floor |= stride.shifted(way.clockwise()) & board;
        }
    }
    floor
}
