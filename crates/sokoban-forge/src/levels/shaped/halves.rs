//! A warehouse in two halves, side by side, with a door for the player between them. One has a goal
//! room. The other has a second, or is a compact puzzle with its goals in the open.

use grid_core::{Budget, Direction, Limit, Size};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::climb::climb;
use super::draft::MOST_WORDS;
use super::part::{Part, Warehouse, joined, tidiest};
use crate::cells::Bitboard;
use crate::levels::Style;
use crate::levels::spec::Spec;

/// The share of warehouses that are tried in halves.
const CHANCE: f64 = 0.4;
const LEAST_BOXES: usize = 6;
/// The least side of a half with a goal room, and the most of a compact puzzle, without borders.
const LEAST_SIDE: usize = 6;
const PUZZLE_SIDE: usize = 7;
const PUZZLE_BOXES: usize = 4;

/// `None` if this level is to be whole, or its halves do not join.
pub(super) fn make(spec: &Spec, budget: Budget) -> Result<Option<Warehouse>, Limit> {
    let rng = &mut spec.rng.clone();
    // A whole warehouse draws from the same generator.
    rng.jump();
    let Size { width, height } = spec.inside();
    let is_large = spec.boxes >= LEAST_BOXES && width > 2 * LEAST_SIDE && height >= LEAST_SIDE;
    if !is_large || !rng.random_bool(CHANCE) {
        return Ok(None);
    }
    let (style, size, boxes) = if rng.random_bool(0.5) {
        let size = Size::new(LEAST_SIDE, PUZZLE_SIDE.min(height));
        (Style::Compact, size, PUZZLE_BOXES.min(spec.boxes / 2))
    } else {
        (Style::Warehouse, Size::new((width - 1) / 2, height), spec.boxes / 2)
    };
    let rest = Size::new(width - 1 - size.width, height);
    let halves = [(Style::Warehouse, rest, spec.boxes - boxes), (style, size, boxes)];
    let mut parts = Vec::new();
    for (style, size, boxes) in halves {
        let share = |all: &u32| (u64::from(*all) * boxes as u64 / spec.boxes as u64) as u32;
        let least = |all: &u32| share(all) + u32::from(*all > 0);
        let most = |all: &u32| if *all == u32::MAX { *all } else { share(all) };
        let (pushes, moves) = (&spec.pushes, &spec.moves);
        let half = Spec {
            style,
            size: Size::new(size.width + 2, size.height + 2),
            must_fill: true,
            boxes,
            pushes: least(pushes.start()).min(most(pushes.end()))..=most(pushes.end()),
            moves: least(moves.start()).min(most(moves.end()))..=most(moves.end()),
            rng: Xoshiro256PlusPlus::from_rng(rng),
            ..spec.clone()
        };
        let part = match (half.fits::<1>(), half.fits::<4>()) {
            (true, _) => climb::<1>(&half, budget)?.last().map(Part::new),
            (_, true) => climb::<4>(&half, budget)?.last().map(Part::new),
            _ => climb::<MOST_WORDS>(&half, budget)?.last().map(Part::new),
        };
        let Some(part) = part else { return Ok(None) };
        parts.push(part);
    }
    let whole = tidiest(spec, budget, || {
        let first = rng.random_range(0..2);
        lay_out(spec, [&parts[first], &parts[1 - first]], rng)
    })?;
    Ok(whole.filter(|whole| spec.pushes.contains(&(whole.line.len() as u32))))
}

/// The door leads from where the first half ends to where the second starts.
fn lay_out(spec: &Spec, [first, second]: [&Part; 2], rng: &mut impl Rng) -> Option<Warehouse> {
    let (here, there) =
        (first.random_place(spec.inside(), rng)?, second.random_place(spec.inside(), rng)?);
    let floors = [first.placed(first.draft.floor, here), second.placed(second.draft.floor, there)];
    (!floors[0].around().intersects(&floors[1])).then_some(())?;
    let exits = first.placed(first.last_region()? - first.draft.boxes, here);
    let entries = second.placed(second.draft.region(), there);
    let doors = Direction::ALL.into_iter().flat_map(|way| {
        (exits.shifted(way) & entries.shifted(way.opposite()))
            .singles()
            .map(move |door| (door, way))
    });
    let doors = doors.filter(|(door, _)| door.neighbours().common(&(floors[0] | floors[1])) == 2);
    let &(door, way) = Vec::from_iter(doors).choose(rng)?;
    let ends = [(door.shifted(way.opposite()), way), (door.shifted(way), way.opposite())];
    let player = first.placed(first.draft.player, here);
    joined(&[(first, here), (second, there)], door, &ends, player)
}
