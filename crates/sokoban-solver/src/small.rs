//! The way from a [`Level`] to the judge's search, which knows nothing of the rest of the crate.

use crate::Level;
use crate::judge::{PushCount, Puzzle, SIDE};

/// The judge's levels stay below this. A search that reaches it has spent some hundredths of a
/// second and under 32 MiB.
const MOST_STATES: usize = 1 << 19;

/// The fewest pushes of a level that fits 8x8, usually within microseconds and with no solution.
///
/// It gives [`PushCount::Unknown`] for a larger level, and for one with so many boxes that the
/// general search will do better.
pub fn count_pushes_8x8(level: &Level) -> PushCount {
    if level.size().width > SIDE || level.size().height > SIDE {
        return PushCount::Unknown;
    }
    let mut puzzle = Puzzle::default();
    for (row, tiles) in level.tiles().rows().enumerate() {
        for (column, tile) in tiles.iter().enumerate() {
            puzzle.place(row, column, tile.symbol() as u8);
        }
    }
    puzzle.fewest_pushes(MOST_STATES)
}

#[cfg(test)]
mod tests {
    use std::collections::{HashSet, VecDeque};

    use grid_core::{Direction, Grid, Size};
    use rand::seq::{IndexedRandom, SliceRandom};
    use rand::{Rng, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::{Game, Tile};

    /// Tries every step by the plain rules, pushes last, and prunes nothing.
    fn brute_force(level: &Level) -> PushCount {
        let mut seen = HashSet::new();
        let mut queue = VecDeque::from([(Game::new(level), 0)]);
        while let Some((game, pushes)) = queue.pop_front() {
            if game.is_solved() {
                return PushCount::Fewest(pushes);
            }
            if !seen.insert(game.level().clone()) {
                continue;
            }
            for direction in Direction::ALL {
                let mut next = game.clone();
                match next.step(direction) {
                    Ok(step) if step.pushes => queue.push_back((next, pushes + 1)),
                    Ok(_) => queue.push_front((next, pushes)),
                    Err(_) => {}
                }
            }
        }
        PushCount::Unsolvable
    }

    /// Pulls the boxes off their goals at random. Then the player or a box may jump, which
    /// often leaves the level unsolvable.
    fn random_level(boxes: usize, random: &mut impl Rng) -> Option<Level> {
        let size = Size::new(random.random_range(4..=SIDE), random.random_range(4..=SIDE));
        let mut tiles = Grid::from_fn(size, |cell| {
            let on_edge = Direction::ALL.iter().any(|&way| size.step(cell, way).is_none());
            if on_edge || random.random_bool(0.15) { Tile::Wall } else { Tile::Floor }
        });
        let mut floor: Vec<_> = size.positions().filter(|&at| tiles[at] == Tile::Floor).collect();
        // More room than this would make the brute force slow.
        if floor.len() < boxes + 2 || (boxes > 2 && floor.len() > 17) {
            return None;
        }
        floor.shuffle(random);
        floor[..boxes].iter().for_each(|&goal| tiles[goal] = Tile::BoxOnGoal);
        let is_free = |tile: Tile| matches!(tile, Tile::Floor | Tile::Goal);
        let mut player = floor[boxes];
        for _ in 0..200 {
            let way = *Direction::ALL.choose(random)?;
            let (ahead, behind) = (size.step(player, way)?, size.step(player, way.opposite())?);
            if is_free(tiles[ahead]) {
                if tiles[behind].has_box() && random.random_bool(0.7) {
                    tiles[behind] = tiles[behind].emptied();
                    tiles[player] = tiles[player].with_box();
                }
                player = ahead;
            }
        }
        let (from, to) = (*floor.choose(random)?, *floor.choose(random)?);
        if is_free(tiles[to]) && to != player && random.random_bool(0.7) {
            if tiles[from].has_box() {
                (tiles[from], tiles[to]) = (tiles[from].emptied(), tiles[to].with_box());
            } else {
                player = to;
            }
        }
        tiles[player] = tiles[player].with_player();
        Level::new(tiles).ok()
    }

    #[test]
    fn agrees_with_a_brute_force() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(26200);
        for boxes in 1..=6 {
            let levels = std::iter::repeat_with(|| random_level(boxes, &mut random)).flatten();
            let (mut long, mut unsolvable) = (0, 0);
            for level in levels.take(500) {
                let expected = brute_force(&level);
                assert_eq!(count_pushes_8x8(&level), expected, "\n{level}");
                long += usize::from(matches!(expected, PushCount::Fewest(3..)));
                unsolvable += usize::from(expected == PushCount::Unsolvable);
            }
            assert!(
                long.min(unsolvable) >= 20,
                "{boxes} boxes: {long} long, {unsolvable} unsolvable"
            );
        }
    }

    #[test]
    fn gives_up_rather_than_guess() {
        let mut puzzle = Puzzle::default();
        let rows = ["#######", "#@$  .#", "#######"];
        for (row, text) in rows.iter().enumerate() {
            text.bytes().enumerate().for_each(|(column, byte)| puzzle.place(row, column, byte));
        }
        assert_eq!(puzzle.fewest_pushes(1), PushCount::Unknown);
        assert_eq!(puzzle.fewest_pushes(4), PushCount::Fewest(3));
    }
}
