//! The part of a level's floor that a solution can use.

use grid_core::{Direction, Grid, Position};

use crate::level::{Level, Tile};
use crate::outcome::Unsolvable;

/// The floor inside the walls, less the boxes that are frozen on goals and the dead ends.
///
/// # Errors
/// If a box off a goal, or an empty goal, is walled off from the player.
pub(crate) fn playable_floor(level: &Level) -> Result<Grid<bool>, Unsolvable> {
    let mut floor = reachable_floor(level)?;
    fill_dead_ends(level, &mut floor);
    Ok(floor)
}

/// The same with its dead ends.
pub(crate) fn reachable_floor(level: &Level) -> Result<Grid<bool>, Unsolvable> {
    let (tiles, frozen) = (level.tiles(), frozen_on_goals(level));
    let is_open = |cell| tiles[cell] != Tile::Wall && !frozen[cell];
    let floor = grid_core::flood(level.size(), level.player(), is_open);
    for (position, &tile) in tiles.iter().filter(|&(position, _)| !floor[position]) {
        match tile {
            Tile::Box | Tile::Goal if level.inside()[position] => {
                return Err(Unsolvable::ShutOff(position));
            }
            Tile::Box => return Err(Unsolvable::BoxOutside(position)),
            Tile::Goal => return Err(Unsolvable::GoalOutside(position)),
            _ => {}
        }
    }
    Ok(floor)
}

pub(crate) fn frozen_on_goals(level: &Level) -> Grid<bool> {
    frozen_among(level, level.tiles().map(|&tile| tile == Tile::BoxOnGoal))
}

/// Those of some boxes that walls and each other hold in place on both axes.
pub(crate) fn frozen_among(level: &Level, mut frozen: Grid<bool>) -> Grid<bool> {
    let (tiles, size) = (level.tiles(), level.size());
    let mut suspects: Vec<Position> = size.positions().filter(|&cell| frozen[cell]).collect();
    while let Some(cell) = suspects.pop() {
        let is_free =
            |side| size.step(cell, side).is_some_and(|to| tiles[to] != Tile::Wall && !frozen[to]);
        let can_move = |axis: Direction| is_free(axis) && is_free(axis.opposite());
        if frozen[cell] && (can_move(Direction::Left) || can_move(Direction::Up)) {
            frozen[cell] = false;
            suspects.extend(Direction::ALL.iter().filter_map(|&side| size.step(cell, side)));
        }
    }
    frozen
}

/// An empty cell with one neighbour is of no use. A box pushed there is lost, and the player can
/// push from there only if he was in it when a box came to the neighbour, which shuts him out.
fn fill_dead_ends(level: &Level, floor: &mut Grid<bool>) {
    let size = level.size();
    for mut cell in size.positions() {
        while floor[cell] && level.tiles()[cell] == Tile::Floor {
            let beside = Direction::ALL.iter().filter_map(|&side| size.step(cell, side));
            let mut neighbours = beside.filter(|&next| floor[next]);
            let (Some(only), None) = (neighbours.next(), neighbours.next()) else { break };
            (floor[cell], cell) = (false, only);
        }
    }
}
