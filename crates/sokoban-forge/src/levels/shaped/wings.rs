//! The hardest warehouses: several hard compact levels, the *wings*, each with one door to a hall.
//!
//! A person takes the wings one at a time. A solver meets the product of their positions, and cannot
//! tell that a wing which looks half done is lost. No box that passes a door can reach a goal, so the
//! fewest pushes are the sum of the wings'.

use grid_core::{Budget, Direction, Limit, Position, Size};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::climb::climb;
use super::distances::Distances;
use super::draft::{Draft, MOST_WORDS, Solved, new_floor};
use super::outline::{courtyards, sides};
use super::symmetry::oriented;
use crate::cells::{Bitboard, Cells};
use crate::levels::Style;
use crate::levels::spec::Spec;

/// A wing is made on a board of one word, and placed on the largest.
type Site = Cells<MOST_WORDS>;
type Warehouse = Solved<MOST_WORDS>;

/// With fewer boxes a wing is easy, and with more the forge's own search cannot make it hard.
const LEAST_BOXES: usize = 5;
const MOST_BOXES: usize = 7;
/// The least of the board that a wing needs, with its walls and its share of the hall.
const LEAST_AREA: usize = 48;
/// Attempts at each wing, at the layout, and at a wing's place in one layout.
const WING_ATTEMPTS: usize = 4;
const LAYOUTS: usize = 4000;
const PLACES: usize = 30;

/// A compact level that can have a door.
struct Wing {
    solved: Solved<1>,
    /// Where the player can walk both at the start and at the end.
    lobby: Cells<1>,
}

/// A wing's orientation, and its top left corner on the site.
#[derive(Clone, Copy)]
struct Place {
    orientation: u8,
    corner: Position,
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
    let mut layouts = Vec::new();
    for _ in 0..LAYOUTS {
        budget.check(0, 0)?;
        layouts.extend(lay_out(spec, &wings, rng));
        layouts.sort_by_key(|&(untidiness, _)| untidiness);
        layouts.truncate(1);
    }
    Ok(layouts.pop().map(|(_, warehouse)| warehouse))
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
        let Draft { floor, goals, .. } = solved.draft;
        let lobby = solved.draft.region() & solved.line.last()?.0.flood(floor - goals);
        let (corner, size) = floor.bounds();
        let around = Cells::block(corner, size);
        let inner = Direction::ALL.into_iter().fold(around, |all, way| all & around.shifted(way));
        (!lobby.is_subset(&inner)).then_some(Self { solved, lobby })
    }

    /// Against an edge of the site more often than not.
    fn random_place(&self, site: Size, rng: &mut impl Rng) -> Option<Place> {
        let orientation = rng.random_range(0..8);
        let size = self.solved.draft.floor.bounds().1;
        let size = oriented(Position::new(0, 0), size, orientation).1;
        let mut along = |spare| [0, spare, rng.random_range(0..=spare)][rng.random_range(0..3)];
        let row = along(site.height.checked_sub(size.height)?);
        let corner = Position::new(row, along(site.width.checked_sub(size.width)?));
        Some(Place { orientation, corner })
    }

    /// Some of its cells, on the site.
    fn placed(&self, cells: Cells<1>, Place { orientation, corner }: Place) -> Site {
        let (origin, size) = self.solved.draft.floor.bounds();
        let placed = |cell: Position| {
            let cell = Position::new(cell.row - origin.row, cell.column - origin.column);
            let cell = oriented(cell, size, orientation).0;
            Site::single(Position::new(corner.row + cell.row, corner.column + cell.column))
        };
        cells.singles().fold(Site::EMPTY, |all, cell| all | placed(cell.position()))
    }
}

/// The wings in random places and joined by a hall, with a measure of how untidy that is.
fn lay_out(spec: &Spec, wings: &[Wing], rng: &mut impl Rng) -> Option<(usize, Warehouse)> {
    let size = spec.inside();
    let (mut rooms, mut places) = (Site::EMPTY, Vec::new());
    for wing in wings {
        let floor = |place| wing.placed(wing.solved.draft.floor, place);
        let mut random = (0..PLACES).filter_map(|_| wing.random_place(size, rng));
        let place = random.find(|&place| !floor(place).around().intersects(&rooms))?;
        rooms |= floor(place);
        places.push((wing, place));
    }
    let outside = Site::rectangle(size) - rooms.around();
    let doors = places
        .iter()
        .map(|&(wing, place)| door(wing.placed(wing.lobby, place), rooms, outside, rng));
    let doors: Vec<_> = doors.collect::<Option<_>>()?;
    let hall = hall(doors.iter().map(|&(from, way)| from.shifted(way)), outside)?;

    let all = |cells: fn(&Draft<1>) -> Cells<1>| {
        let placed =
            places.iter().map(|&(wing, place)| wing.placed(cells(&wing.solved.draft), place));
        placed.fold(Site::EMPTY, |all, cells| all | cells)
    };
    let (floor, goals) = (rooms | hall, all(|draft| draft.goals));
    let distances = Distances::new(floor, goals);
    let keeps_boxes_in = doors.iter().all(|&(from, way)| distances.is_dead(from.shifted(way), way));
    (keeps_boxes_in && (!spec.must_fill || floor.bounds().1 == size)).then_some(())?;

    let player = hall.singles().max_by_key(|cell| cell.around().common(&hall))?;
    let draft = Draft { floor, boxes: all(|draft| draft.boxes), player, goals, gate: Site::EMPTY };
    let pushes = places.iter().flat_map(|&(wing, place)| {
        wing.solved.line.iter().map(move |&(from, way)| {
            let [from, to] = [from, from.shifted(way)].map(|cell| wing.placed(cell, place));
            let way = Direction::ALL.into_iter().find(|&way| from.shifted(way) == to);
            (from, way.expect("neighbours stay neighbours"))
        })
    });
    let untidiness = hall.len() + sides(floor) + 4 * courtyards(floor, size).len();
    Some((untidiness, Solved { draft, line: pushes.collect() }))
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
