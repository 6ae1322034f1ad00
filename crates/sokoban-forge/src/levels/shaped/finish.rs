//! Turns a draft into a level with a wall one cell thick, and a replayed solution.

use grid_core::{Direction, Grid, Position, Size};
use sokoban_solver::{Level, Solution, Tile};

use super::draft::Solved;
use crate::levels::export::steps;
use crate::levels::forged::{Forged, Par};

/// Drafts are wider than tall. A level that `is_tall` has its rows and columns swapped.
pub(super) fn finish<const WORDS: usize>(
    Solved { draft, line }: &Solved<WORDS>,
    is_tall: bool,
) -> Forged {
    let mut tiles = draft.tiles();
    let mut steps = steps(draft.floor, draft.boxes, draft.player, line.iter().copied());
    if is_tall {
        let size = Size::new(tiles.size().height, tiles.size().width);
        tiles = Grid::from_fn(size, |cell| tiles[Position::new(cell.column, cell.row)]);
        steps = steps.into_iter().map(transposed).collect();
    }
    let level = level(&tiles);
    let solution = Solution::replay(&level, steps).expect("the line solves the draft");
    Forged::new(level, solution, Par::Unsearched)
}

/// `tiles` with a border, and only the walls that touch the floor.
pub(super) fn level(tiles: &Grid<Tile>) -> Level {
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

fn transposed(way: Direction) -> Direction {
    match way {
        Direction::Left => Direction::Up,
        Direction::Up => Direction::Left,
        Direction::Right => Direction::Down,
        Direction::Down => Direction::Right,
    }
}
