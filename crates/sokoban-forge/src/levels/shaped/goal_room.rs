//! A warehouse's goal area: a room with one door, the gate, and an order to pack it in.
//!
//! Every box has to pass the gate, and from there goes to its goal in as few pushes as it could if it
//! were alone. So the fewest pushes of the level are those to the gate plus those of the packing.

use grid_core::{Budget, Direction, Position, Size};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::distances::Distances;
use super::draft::{Draft, Solved};
use super::outline::{roomy, sides};
use super::shapes::any_way;
use crate::cells::{Bitboard, Cells, Push};

/// The best is taken of so many goal rooms that can be packed, or of all in so many attempts.
const CHOICES: usize = 10;
const ATTEMPTS: usize = 200;
/// The floor that a box needs in front of the gate.
const APPROACH: usize = 2;

#[derive(Clone)]
pub(super) struct GoalRoom<const WORDS: usize> {
    /// Without the gate.
    pub floor: Cells<WORDS>,
    pub goals: Cells<WORDS>,
    pub gate: Cells<WORDS>,
    /// The way through the gate.
    pub inward: Direction,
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
    /// `None` if none is found for the pattern drawn, or `budget` stops the attempts.
    pub fn random(board: Size, boxes: usize, rng: &mut impl Rng, budget: Budget) -> Option<Self> {
        use Pattern::{Aisle, Back, Corner, Island, Racks, Side, Stairs, Walls};
        let patterns = [Back, Back, Side, Side, Corner, Stairs, Aisle, Walls, Island, Racks];
        let pattern = *patterns.choose(rng)?;
        let attempts = (0..ATTEMPTS).take_while(|_| !budget.is_stopped());
        let packable =
            attempts.filter_map(|_| Self::laid_out(board, boxes, pattern, rng)?.packed());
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
    pub fn porch(&self) -> Cells<WORDS> {
        self.gate.shifted(self.inward.opposite())
    }

    /// The room and its walls, the gate included.
    pub fn walled(&self) -> Cells<WORDS> {
        self.floor.around()
    }

    /// The whole level, from the rest of the warehouse and a line that takes its boxes to the gate.
    pub fn joined_to(&self, rest: Draft<WORDS>, to_gate: &[Push<WORDS>]) -> Solved<WORDS> {
        let (mut packing, mut line) = (self.packing.iter(), Vec::new());
        for &(from, way) in to_gate {
            line.push((from, way));
            if from.shifted(way) == self.gate {
                line.extend(packing.next().expect("each box has a goal"));
            }
        }
        let (floor, goals) = (rest.floor | self.floor, self.goals);
        Solved { draft: Draft { floor, goals, gate: Cells::EMPTY, ..rest }, line }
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
        let approach = (0..APPROACH).fold(gate, |at, _| at.shifted(inward.opposite()));
        let fits = approach.intersects(&Cells::rectangle(board));
        fits.then_some(Self { floor, goals, gate, inward, packing: Vec::new() })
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
            let home = (!packing.is_empty()).then_some(porch);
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
