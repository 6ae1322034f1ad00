//! From bitboards to the solver's tiles and steps.

use grid_core::{Direction, Grid, Position, Size, shortest_path};
use sokoban_solver::Tile;

use crate::cells::{Bitboard, Board, Cells, Push};

/// The smallest rectangle around `floor`, with what stands on it. Nothing may stand on a goal.
pub(super) fn tiles<const WORDS: usize>(
    Board { floor, goals }: Board<WORDS>,
    boxes: Cells<WORDS>,
    player: Cells<WORDS>,
) -> Grid<Tile> {
    let layers =
        [(player, Tile::Player), (boxes, Tile::Box), (goals, Tile::Goal), (floor, Tile::Floor)];
    let tile = |cell| {
        let found = layers.iter().find(|(cells, _)| cells.intersects(&Cells::single(cell)));
        found.map_or(Tile::Wall, |&(_, tile)| tile)
    };
    let (Position { row: top, column: left }, size) = floor.bounds();
    Grid::from_fn(size, |cell| tile(Position::new(top + cell.row, left + cell.column)))
}

/// The `pushes`, with a shortest walk before each.
pub(super) fn steps<const WORDS: usize>(
    floor: Cells<WORDS>,
    mut boxes: Cells<WORDS>,
    mut player: Cells<WORDS>,
    pushes: impl Iterator<Item = Push<WORDS>>,
) -> Vec<Direction> {
    let board = Size::new(Cells::<WORDS>::SIDE, 64 * WORDS / Cells::<WORDS>::SIDE);
    let mut steps = Vec::new();
    for (from, way) in pushes {
        let is_free = |cell| Cells::single(cell).intersects(&(floor - boxes));
        let behind = from.shifted(way.opposite()).position();
        let walk = shortest_path(board, player.position(), behind, is_free);
        steps.extend(walk.expect("the push is within the player's region"));
        steps.push(way);
        (player, boxes) = (from, boxes ^ from ^ from.shifted(way));
    }
    steps
}
