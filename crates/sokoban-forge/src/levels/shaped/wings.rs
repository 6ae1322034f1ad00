//! The hardest warehouses: several hard compact levels, the *wings*, each with one door to a hall.
//!
//! A person takes the wings one at a time. A best-first solver meets the product of their positions,
//! and cannot tell that a wing which looks half done is lost. No box that passes a door can reach a
//! goal, so the fewest pushes are the sum of the wings'.

use grid_core::{Budget, Direction, Limit, Size};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::climb::climb;
use super::draft::{Solved, new_floor};
use super::part::{Part, Site, Warehouse, joined, tidiest};
use crate::cells::{Bitboard, Cells};
use crate::levels::Style;
use crate::levels::spec::Spec;

/// With fewer boxes a wing is easy, and with more the forge's own search cannot make it hard.
const LEAST_BOXES: usize = 5;
const MOST_BOXES: usize = 7;
/// The least of the board that a wing needs, with its walls and its share of the hall.
const LEAST_AREA: usize = 48;
/// Attempts at each wing, and at a wing's place in one layout.
const WING_ATTEMPTS: usize = 4;
const PLACES: usize = 30;

/// A compact level that can have a door.
struct Wing {
    part: Part,
    /// Where the player can walk both at the start and at the end.
    lobby: Site,
}

/// `None` if the board or the boxes are too few for wings, or no layout was found.
pub(super) fn make(spec: &Spec, budget: Budget) -> Result<Option<Warehouse>, Limit> {
    let rng = &mut spec.rng.clone();
    let fewest = spec.boxes.div_ceil(MOST_BOXES).max(2);
    let most = (spec.boxes / LEAST_BOXES).min(spec.inside().area() / LEAST_AREA);
    if fewest > most {
        return Ok(None);
    }
    let count = rng.random_range(fewest..=most);
    let mut wings = Vec::new();
    for index in 0..count {
        let Some(wing) = Wing::make(spec, index, count, rng, budget)? else { return Ok(None) };
        wings.push(wing);
    }
    tidiest(spec, budget, || lay_out(spec, &wings, rng))
}

impl Wing {
    /// One of `count`, with its share of the boxes, the pushes and the board.
    fn make(
        whole: &Spec,
        index: usize,
        count: usize,
        rng: &mut impl Rng,
        budget: Budget,
    ) -> Result<Option<Self>, Limit> {
        let area = whole.inside().area() * 2 / 3 / count;
        let share = |pushes: &u32| pushes.saturating_add(index as u32) / count as u32;
        for _ in 0..WING_ATTEMPTS {
            let width = rng.random_range(7..=8);
            let height = (area / width).clamp(4, width).min(whole.inside().height);
            let spec = Spec {
                style: Style::Compact,
                size: Size::new(width + 2, height + 2),
                must_fill: false,
                off_goals: true,
                boxes: (whole.boxes + index) / count,
                pushes: share(whole.pushes.start())..=share(whole.pushes.end()),
                moves: share(whole.moves.start())..=share(whole.moves.end()),
                rng: Xoshiro256PlusPlus::from_rng(rng),
                ..whole.clone()
            };
            let wing = climb::<1>(&spec, budget)?.into_iter().rev().find_map(Self::new);
            if wing.is_some() {
                return Ok(wing);
            }
        }
        Ok(None)
    }

    /// `None` if no cell of its lobby is on its outside.
    fn new(solved: Solved<1>) -> Option<Self> {
        let part = Part::new(&solved);
        let (floor, lobby) = (part.draft.floor, part.draft.region() & part.last_region()?);
        let (corner, size) = floor.bounds();
        let around = Cells::block(corner, size);
        let inner = Direction::ALL.into_iter().fold(around, |all, way| all & around.shifted(way));
        (!lobby.is_subset(&inner)).then_some(Self { part, lobby })
    }
}

/// The wings in random places, joined by a hall.
fn lay_out(spec: &Spec, wings: &[Wing], rng: &mut impl Rng) -> Option<Warehouse> {
    let size = spec.inside();
    let (mut rooms, mut places) = (Site::EMPTY, Vec::new());
    for Wing { part, .. } in wings {
        let floor = |place| part.placed(part.draft.floor, place);
        let mut random = (0..PLACES).filter_map(|_| part.random_place(size, rng));
        let place = random.find(|&place| !floor(place).around().intersects(&rooms))?;
        rooms |= floor(place);
        places.push((part, place));
    }
    let outside = Site::rectangle(size) - rooms.around();
    let lobbies = wings.iter().zip(&places).map(|(wing, &(part, at))| part.placed(wing.lobby, at));
    let doors = lobbies.map(|lobby| door(lobby, rooms, outside, rng));
    let doors: Vec<_> = doors.collect::<Option<_>>()?;
    let hall = hall(doors.iter().map(|&(from, way)| from.shifted(way)), outside)?;

    let player = hall.singles().max_by_key(|cell| cell.around().common(&hall))?;
    joined(&places, hall, &doors, player)
}

/// A cell of `lobby`, and a way from it through a wall that touches no other floor.
fn door(lobby: Site, rooms: Site, outside: Site, rng: &mut impl Rng) -> Option<(Site, Direction)> {
    let ways = lobby.singles().flat_map(|from| Direction::ALL.map(|way| (from, way)));
    let leads_out = |&(from, way): &(Site, Direction)| {
        let beside = from.shifted(way).neighbours();
        beside.common(&rooms) == 1 && beside.intersects(&outside)
    };
    ways.filter(leads_out).collect::<Vec<_>>().choose(rng).copied()
}

/// The doors, and the shortest way from each to those before it.
fn hall(doors: impl Iterator<Item = Site> + Clone, outside: Site) -> Option<Site> {
    let free = doors.clone().fold(outside, |free, door| free | door);
    doors.into_iter().try_fold(Site::EMPTY, |hall, door| match hall.is_empty() {
        true => Some(door),
        false => hall.reaches(door, free).then(|| hall | new_floor(hall, door, hall, free)),
    })
}
