//! One number for how much thought a level takes: how far a plain search strays, in each direction.

use std::sync::Arc;

use grid_core::account::Meter;
use grid_core::{Budget, Grid, Position, Size};

use super::plain_search::{Ending, PlainSearch, origins};
use crate::board::{Layout, SearchDirection};
use crate::level::{Game, Level, Tile};

/// Each of the two searches gives up after so many states.
const MOST_STATES: usize = 1 << 14;

/// How much thought `level` takes, from 0 for one that needs no trial and error. Ten points more
/// is about twice the wrong turns. Microban's levels lie around 70, and XSokoban's around 185.
///
/// The number is the same on every machine, in every release, and for levels with the same
/// [`id`](Level::id). It takes at most 32,768 nodes on one thread.
///
/// `None` if `budget` ends, or if the level turns out to be unsolvable. A number is no proof that
/// the level can be solved.
pub fn difficulty(level: &Level, budget: Budget) -> Option<u32> {
    measure(level, &Meter::new(budget, 1))
}

pub(super) fn measure(level: &Level, meter: &Meter) -> Option<u32> {
    if Game::new(level).is_solved() {
        return Some(0);
    }
    let level = canonical(level)?;
    let layout = Arc::new(Layout::new(&level, &level.inside()));
    if layout.starts.len().min(layout.goals.len()) < level.boxes().count() {
        return None;
    }
    let mut product = 1;
    for search in SearchDirection::BOTH {
        let mut plain = PlainSearch::new(layout.clone(), search);
        product *= match plain.run(origins(&layout, search), MOST_STATES, meter)? {
            Ending::Solved { wasted } => 1 + u128::from(wasted),
            Ending::GaveUp { boxes_left } => {
                MOST_STATES as u128 * u128::from(1 + boxes_left).pow(2)
            }
            Ending::Unsolvable => return None,
        };
    }
    Some(five_log2(product))
}

/// The level as its id sees it, so that ties are broken alike in all orientations.
fn canonical(level: &Level) -> Option<Level> {
    let symbols = level.playfield().canonical();
    let (Size { width, height }, mut has_player) = (symbols.size(), false);
    let mut tiles = Grid::filled(Size::new(width + 2, height + 2), Tile::Wall);
    for (Position { row, column }, &symbol) in symbols.iter() {
        let tile = Tile::from_symbol(symbol.into())?;
        let is_spare = tile.has_player() && std::mem::replace(&mut has_player, true);
        tiles[Position::new(row + 1, column + 1)] = if is_spare { tile.emptied() } else { tile };
    }
    Level::new(tiles).ok()
}

/// Five times the binary logarithm, rounded down. It uses whole numbers, which no machine rounds
/// in its own way, and only the first 24 bits of `value`, so that their fifth power fits.
fn five_log2(value: u128) -> u32 {
    let dropped = value.ilog2().saturating_sub(23);
    5 * dropped + (value >> dropped).pow(5).ilog2()
}
