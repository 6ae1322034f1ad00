//! A goal area of a warehouse: a room with one door, the gate, and an order to pack it in.
//!
//! From the gate each box goes to its goal in as few pushes as it could if it were alone.

use grid_core::{Budget, Direction, Position, Size};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::distances::Distances;
use super::outline::{roomy, sides};
use super::shapes::any_way;
use crate::cells::{Bitboard, Cells, Push};

/// The best is taken of so many goal rooms that can be packed, or of all in so many attempts.
const CHOICES: usize = 10;
const ATTEMPTS: usize = 200;

#[derive(Clone)]
pub(super) struct GoalRoom<const WORDS: usize> {
    /// Without the gate.
    pub floor: Cells<WORDS>,
    pub goals: Cells<WORDS>,
    pub gate: Cells<WORDS>,
    /// The way through the gate.
    inward: Direction,
    /// Whether the player has to get out once it is full, to fill another.
    must_leave: bool,
    /// For each box in turn, its pushes from the gate on.
    pub packing: Vec<Vec<Push<WORDS>>>,
}

/// Where in the room the goals are.
#[derive(Clone, Copy)]
enum Pattern {
    Back,
    Side,
    Corner,
    Stairs,
    Aisle,
    Walls,
    Island,
    Racks,
}

impl<const WORDS: usize> GoalRoom<WORDS> {
    /// One that is clear of `others`. `None` if none is found for the
    /// pattern drawn, or `budget` stops the attempts.
    pub fn random(
        board: Size,
        boxes: usize,
        must_leave: bool,
        others: &[Self],
        rng: &mut impl Rng,
        budget: Budget,
    ) -> Option<Self> {
        use Pattern::{Aisle, Back, Corner, Island, Racks, Side, Stairs, Walls};
        let patterns = [Back, Back, Side, Side, Corner, Stairs, Aisle, Walls, Island, Racks];
        let pattern = *patterns.choose(rng)?;
        let attempts = (0..ATTEMPTS).take_while(|_| !budget.is_stopped());
        let packable = attempts
            .filter_map(|_| Self::laid_out(board, boxes, pattern, rng))
            .filter(|room| others.iter().all(|other| room.avoids(other) && other.avoids(room)))
            .filter_map(|room| Self { must_leave, ..room }.packed());
        let untidiness = |goal_room: &Self| {
            let corridors = goal_room.floor - roomy(goal_room.floor);
            sides(goal_room.floor) + 2 * sides(goal_room.goals) + corridors.len()
        };
        packable.take(CHOICES).map(Self::trimmed).min_by_key(untidiness)
    }

    pub fn pushes(&self) -> usize {
        self.packing.iter().map(Vec::len).sum()
    }

    /// The cell outside the gate.
    fn porch(&self) -> Cells<WORDS> {
        self.gate.shifted(self.inward.opposite())
    }

    /// The porch, and the cell that a box is pushed through the gate from.
    pub fn approach(&self) -> Cells<WORDS> {
        self.porch() | self.porch().shifted(self.inward.opposite())
    }

    /// Whether it and its walls keep off `other` and the way into that.
    fn avoids(&self, other: &Self) -> bool {
        !self.floor.around().intersects(&(other.floor | other.gate | other.approach()))
    }

    fn laid_out(board: Size, boxes: usize, pattern: Pattern, rng: &mut impl Rng) -> Option<Self> {
        let inward = any_way(rng);
        let breadth = rng.random_range(2..=3 + boxes.isqrt());
        let depth = rng.random_range(boxes + 3..=3 * boxes + 6).div_ceil(breadth);
        let is_level = matches!(inward, Direction::Left | Direction::Right);
        let size = if is_level { Size::new(depth, breadth) } else { Size::new(breadth, depth) };
        let row = place(board.height.checked_sub(size.height)?, rng);
        let corner = Position::new(row, place(board.width.checked_sub(size.width)?, rng));
        let floor = Cells::<WORDS>::block(corner, size);

        // A cell by how deep in the room it is, and how far across.
        let cell = |(deep, across): (usize, usize)| {
            let is_reversed = matches!(inward, Direction::Left | Direction::Up);
            let deep = if is_reversed { depth - 1 - deep } else { deep };
            let (row, column) = if is_level { (across, deep) } else { (deep, across) };
            Cells::single(Position::new(corner.row + row, corner.column + column))
        };
        let (lane, is_flipped) = (rng.random_range(0..breadth), rng.random_bool(0.5));
        let mut places: Vec<_> =
            Size::new(breadth, depth).positions().map(|at| (at.row, at.column)).collect();
        places.sort_by_key(|&(deep, across)| {
            let (back, side) =
                (depth - 1 - deep, if is_flipped { breadth - 1 - across } else { across });
            let off_middle = |at: usize, length: usize| (2 * at).abs_diff(length - 1);
            let rank = match pattern {
                Pattern::Back => 0,
                Pattern::Side => side + breadth * usize::from(deep == 0),
                Pattern::Corner => back.max(side),
                Pattern::Stairs => back + side,
                Pattern::Aisle => usize::from(across == lane),
                Pattern::Walls => back.min(side).min(breadth - 1 - side).min(1),
                Pattern::Island => off_middle(deep, depth).max(off_middle(across, breadth)),
                Pattern::Racks => back % 2 + 2 * usize::from(across == lane),
            };
            (rank, back, side)
        });
        let goals = places[..boxes].iter().fold(Cells::EMPTY, |all, &at| all | cell(at));
        let gate = cell((0, lane)).shifted(inward.opposite());
        let room = Self { floor, goals, gate, inward, must_leave: false, packing: Vec::new() };
        (room.approach().common(&Cells::rectangle(board)) == 2).then_some(room)
    }

    /// Finds the order backward. Emptying a goal never hinders, so any that can be filled last will do.
    fn packed(self) -> Option<Self> {
        let (porch, gate) = (self.porch(), self.gate.first()?);
        let floor = self.floor | self.gate | porch;
        if porch.flood(floor) != floor {
            return None;
        }
        let mut left: Vec<_> =
            self.goals.singles().map(|goal| (goal, Distances::new(floor, goal))).collect();
        let (mut filled, mut packing) = (self.goals, Vec::new());
        while !left.is_empty() {
            let home = (self.must_leave || !packing.is_empty()).then_some(porch);
            let (index, route) =
                left.iter().enumerate().find_map(|(index, (goal, distances))| {
                    Some((index, distances.route(gate, porch, floor - (filled - goal), home)?))
                })?;
            filled -= left.remove(index).0;
            packing.push(route);
        }
        packing.reverse();
        Some(Self { packing, ..self })
    }

    /// Without the floor that the packing can do without. Corners go first.
    fn trimmed(mut self) -> Self {
        let mut spare: Vec<_> = (self.floor - self.goals).singles().collect();
        spare.sort_by_key(|cell| cell.neighbours().common(&(self.floor | self.gate)));
        for cell in spare {
            let floor = self.gate.flood(self.floor - cell) - self.gate;
            if self.goals.is_subset(&floor) {
                let less = Self { floor, packing: Vec::new(), ..self }.packed();
                self = less.filter(|less| less.pushes() == self.pushes()).unwrap_or(self);
            }
        }
        self
    }
}

/// Against an edge of the board, or far enough from both for a room to fit between.
fn place(spare: usize, rng: &mut impl Rng) -> usize {
    match rng.random_range(0..=spare) {
        at if at < 4 && 2 * at <= spare => 0,
        at if spare - at < 4 => spare,
        at => at,
    }
}
