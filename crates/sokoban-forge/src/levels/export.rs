//! From bitboards to the solver's tiles and steps.

use grid_core::{Direction, Grid, Position, Size, shortest_path};
use sokoban_solver::{Level, Tile};

use crate::cells::{Bitboard, Board, Cells, Push};

/// The smallest rectangle around `floor`, with what stands on it.
pub(crate) fn tiles<const WORDS: usize>(
    Board { floor, goals }: Board<WORDS>,
    boxes: Cells<WORDS>,
    player: Cells<WORDS>,
) -> Grid<Tile> {
    let layers = [
        (player & goals, Tile::PlayerOnGoal),
        (boxes & goals, Tile::BoxOnGoal),
        (player, Tile::Player),
        (boxes, Tile::Box),
        (goals, Tile::Goal),
        (floor, Tile::Floor),
    ];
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

/// `tiles` with a border, and only the walls that touch the floor.
pub(crate) fn level(tiles: &Grid<Tile>) -> Level {
    let open = |row: usize, column: usize| {
        let cell = Position::new(row.checked_sub(2)?, column.checked_sub(2)?);
        tiles.size().contains(cell).then(|| tiles[cell]).filter(|&tile| tile != Tile::Wall)
    };
    let size = Size::new(tiles.size().width + 2, tiles.size().height + 2);
    let walled = Grid::from_fn(size, |Position { row, column }| {
        let mut around = Size::new(3, 3).positions();
        let touches = around.any(|by| open(row + by.row, column + by.column).is_some());
        open(row + 1, column + 1).unwrap_or(if touches { Tile::Wall } else { Tile::Floor })
    });
    Level::new(walled).expect("it has a player and a goal for each box")
}
