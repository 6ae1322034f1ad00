//! What is settled for a level before the climb starts, and makes it unlike the others of its set.

use std::ops::RangeInclusive;

use grid_core::{Budget, Position, Size};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::draft::Draft;
use super::given::Given;
use super::goal_room::GoalRoom;
use super::goal_rooms::GoalRooms;
use super::outline::between;
use super::shapes::{figure, obstacle, partitions, patch};
use super::symmetry::Symmetry;
use super::weights::Weights;
use crate::cells::{Bitboard, Cells};
use crate::levels::Style;
use crate::levels::spec::{MOVES_A_PUSH, Spec};

/// The percent of the board that a level would like as floor.
const FLOOR_SHARE: RangeInclusive<usize> = 55..=75;
const WAREHOUSE_FLOOR_SHARE: RangeInclusive<usize> = 50..=60;
/// A first draft has a pillar for so many cells, and a warehouse's a door that closes a loop.
const CELLS_PER_PILLAR: usize = 12;
const CELLS_PER_SPARE_DOOR: usize = 25;
/// With each further gate the boxes are nearer to one, so pushes weigh this much more.
const PUSHES_FOR_A_GATE: i64 = 28;
/// One design in so many would have boxes that start on goals.
const ON_GOAL_ODDS: u32 = 5;

pub(super) struct Design<const WORDS: usize> {
    /// Inside the border.
    pub size: Size,
    /// Where there may be floor.
    pub site: Cells<WORDS>,
    /// Where rooms may be. The rest of the site is for doors and short passages.
    pub rooms: Cells<WORDS>,
    pub symmetry: Symmetry,
    pub goal_rooms: GoalRooms<WORDS>,
    /// Whether the goals form a figure, and move only together.
    pub has_figure: bool,
    pub weights: Weights,
    /// The floor that the level should have.
    pub floor: usize,
    /// The most boxes that may start on goals, besides those that are given there.
    pub most_on_goals: usize,
    pub given: Given<WORDS>,
}

impl<const WORDS: usize> Design<WORDS> {
    /// A design and its first draft, in which no box has to move yet. `None` if this attempt fails.
    pub fn random(spec: &Spec, rng: &mut impl Rng, budget: Budget) -> Option<(Self, Draft<WORDS>)> {
        let size = spec.inside();
        let site = Cells::rectangle(size);
        let mut plain = Self {
            size,
            site,
            rooms: site,
            symmetry: Symmetry::none(size),
            goal_rooms: GoalRooms::default(),
            has_figure: false,
            weights: Weights::random(spec, rng),
            floor: size.area() * rng.random_range(FLOOR_SHARE) / 100,
            most_on_goals: 0,
            given: Given::of(spec.room.as_deref()),
        };
        if !spec.off_goals && spec.style != Style::Warehouse && rng.random_ratio(1, ON_GOAL_ODDS) {
            plain.most_on_goals = spec.boxes / 2;
        }
        match spec.style {
            _ if plain.given.is_room() => plain.in_room(spec, rng),
            Style::Warehouse => {
                plain.goal_rooms = GoalRooms::random(size, spec.boxes, rng, budget)?;
                let moves = plain.goal_rooms.pushes() * MOVES_A_PUSH;
                (moves <= *spec.moves.end() as usize).then(|| plain.warehouse(rng))?
            }
            Style::Symmetric => plain.symmetric(spec.boxes, rng),
            _ => plain.compact(spec.boxes, rng),
        }
    }

    /// The first draft has every choice as floor, but for some pillars. The given boxes and player
    /// get to their places as it is edited.
    fn in_room(mut self, spec: &Spec, rng: &mut impl Rng) -> Option<(Self, Draft<WORDS>)> {
        let Given { site, floor: kept, mut goals, boxes, .. } = self.given;
        (self.site, self.rooms, self.floor) = (site, site, site.len());
        // A crowded room may have no other level.
        self.most_on_goals = if spec.off_goals { 0 } else { spec.boxes };
        if spec.style == Style::Symmetric {
            self.symmetry = *Vec::from_iter(self.given.symmetries()).choose(rng)?;
        }
        let middle = if (goals | boxes).is_empty() { site } else { goals | boxes }.pick(rng);
        let mut near = middle;
        for _ in 0..40 * spec.boxes {
            near |= (near.neighbours() & site).pick(rng);
            let more = goals | self.symmetry.closure(near.pick(rng));
            if more.len() <= spec.boxes && near.len() > spec.boxes.min(site.len() - 1) {
                goals = more;
            }
        }
        let mut floor = site;
        for _ in 0..(site - kept).len() / CELLS_PER_PILLAR {
            floor -= self.symmetry.closure((floor - kept - goals).pick(rng));
        }
        (goals.len() == spec.boxes).then_some(())?;
        self.with_goals(floor, goals, rng).filter(|(_, draft)| kept.is_subset(&draft.floor))
    }

    fn compact(mut self, boxes: usize, rng: &mut impl Rng) -> Option<(Self, Draft<WORDS>)> {
        self.rooms -= obstacle(self.size, rng);
        self.has_figure = rng.random_ratio(4, 5);
        let goals =
            if self.has_figure { figure(self.rooms, boxes, rng) } else { self.orbits(boxes, rng)? };
        (goals.len() == boxes).then_some(())?;
        let floor = self.grown(goals, self.floor.min(24 + 2 * boxes), rng);
        self.with_goals(floor, goals, rng)
    }

    fn symmetric(mut self, boxes: usize, rng: &mut impl Rng) -> Option<(Self, Draft<WORDS>)> {
        self.symmetry = Symmetry::random(self.size, boxes, rng)?;
        let goals = self.orbits(boxes, rng)?;
        let mut floor = self.grown(goals, self.floor.min(30 + 5 * boxes), rng);
        for _ in 0..floor.len() / CELLS_PER_PILLAR / self.symmetry.order() {
            floor -= self.symmetry.closure((floor - goals).pick(rng));
        }
        self.with_goals(floor, goals, rng)
    }

    fn warehouse(mut self, rng: &mut impl Rng) -> Option<(Self, Draft<WORDS>)> {
        self.site -= self.goal_rooms.all(|room| room.floor).around();
        let gates = self.goal_rooms.all(|room| room.gate);
        let porches = gates.neighbours() & self.site;
        let player = porches.lowest();
        self.weights.pushes += PUSHES_FOR_A_GATE * (gates.len() as i64 - 1);
        self.rooms = self.site - partitions(Position::new(0, 0), self.size, rng);
        self.rooms |= self.goal_rooms.all(GoalRoom::approach);
        let mut floor = self.rooms;
        for _ in 0..floor.len() / CELLS_PER_PILLAR {
            floor -= (floor - porches.around()).pick(rng);
        }
        // Doors until every room is reached, and then some that close loops.
        loop {
            let reached = player.flood(floor);
            let door = (between(reached, floor - reached) & self.site).pick(rng);
            if door.is_empty() {
                break;
            }
            floor |= door;
        }
        for _ in 0..self.size.area() / CELLS_PER_SPARE_DOOR {
            floor |= (between(floor, floor) & (self.site - self.rooms)).pick(rng);
        }
        self.rooms |= floor;
        self.floor = self.size.area() * rng.random_range(WAREHOUSE_FLOOR_SHARE) / 100;
        let (boxes, goals) = (Cells::EMPTY, Cells::EMPTY);
        Some((self, Draft { floor: floor | gates, boxes, player, goals, gates }.connected()?))
    }

    fn with_goals(
        self,
        floor: Cells<WORDS>,
        goals: Cells<WORDS>,
        rng: &mut impl Rng,
    ) -> Option<(Self, Draft<WORDS>)> {
        let player = (floor - goals).pick(rng);
        let draft =
            Draft { floor, boxes: goals, player, goals, gates: Cells::EMPTY }.connected()?;
        Some((self, draft))
    }

    /// Cells near the middle or near each other, with their images.
    fn orbits(&self, count: usize, rng: &mut impl Rng) -> Option<Cells<WORDS>> {
        let middle = Cells::single(Position::new(self.size.height / 2, self.size.width / 2));
        let mut cells = Cells::EMPTY;
        for _ in 0..20 * count {
            let near = (cells | middle).around().around() & self.rooms;
            let more = cells | self.symmetry.closure(near.pick(rng));
            if more.len() <= count {
                cells = more;
            }
        }
        (cells.len() == count).then_some(cells)
    }

    /// Floor around `goals`, grown by small rectangles to `count` cells. More would be too much for a
    /// search by pulls.
    fn grown(&self, goals: Cells<WORDS>, count: usize, rng: &mut impl Rng) -> Cells<WORDS> {
        let mut floor = goals | goals.neighbours() & self.rooms;
        for _ in 0..4 * count {
            if floor.len() < count {
                floor |= self.symmetry.closure(patch(floor.pick(rng), 3, rng) & self.rooms);
            }
        }
        floor
    }
}
