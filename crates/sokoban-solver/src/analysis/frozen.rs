//! The frozen boxes that a cause rests on.

use grid_core::{Grid, Position, flood};

use crate::board::{frozen_among, frozen_on_goals};
use crate::level::{Level, Tile};

/// Each box costs a pass over the board, so more than these are all named, needed or not.
const MOST_TRIED: usize = 256;

/// Boxes that hold each other and the box `at` in place.
pub(super) fn holding(level: &Level, at: Position) -> Vec<Position> {
    let frozen = frozen_among(level, level.tiles().map(|tile| tile.has_box()));
    fewest(level, flood(level.size(), at, |cell| frozen[cell]), |frozen| frozen[at])
}

/// Boxes that are frozen on goals, and stand between the player and the cell `at`.
pub(super) fn shutting_off(level: &Level, at: Position) -> Vec<Position> {
    fewest(level, frozen_on_goals(level), |frozen| {
        let is_open = |cell| level.tiles()[cell] != Tile::Wall && !frozen[cell];
        !flood(level.size(), level.player(), is_open)[at]
    })
}

/// Takes away each of the `frozen` boxes without which the rest still `suffice`.
fn fewest(
    level: &Level,
    mut frozen: Grid<bool>,
    suffice: impl Fn(&Grid<bool>) -> bool,
) -> Vec<Position> {
    let mut boxes: Vec<_> = level.boxes().filter(|&cell| frozen[cell]).collect();
    for &cell in boxes.iter().filter(|_| boxes.len() <= MOST_TRIED) {
        let mut others = frozen.clone();
        others[cell] = false;
        let others = frozen_among(level, others);
        if suffice(&others) {
            frozen = others;
        }
    }
    boxes.retain(|&cell| frozen[cell]);
    boxes
}
