//! Turns a start in a room into a tidy level with a replayed solution.

use grid_core::{Grid, Position, Size};
use rand::Rng;
use sokoban_solver::{Level, Solution, Tile};

use super::par::par;
use crate::cells::{Bitboard, Board, Cells, Push};
use crate::levels::export::{steps, tiles};
use crate::levels::forged::{Forged, Par};
use crate::levels::pulls::{PullSearch, State};

/// The level that starts at a state of the last run of `pulls`, in the middle of a board of `size`.
pub(super) fn finish<const WORDS: usize>(
    size: Size,
    room: Board<WORDS>,
    start: State<WORDS>,
    pulls: &PullSearch<WORDS>,
    rng: &mut impl Rng,
) -> Forged {
    let line = &pulls.solve(start);
    let places = start.region - room.goals;
    let away_from_dead_ends = places & tidy_floor(start, line, Cells::EMPTY);
    let player =
        if away_from_dead_ends.is_empty() { places } else { away_from_dead_ends }.pick(rng);
    let floor = tidy_floor(start, line, player);

    let tiles = tiles(Board { floor, ..room }, start.boxes, player);
    let level = Level::new(centred(&tiles, size)).expect("it has a player and a goal for each box");
    let pushes = par(pulls, floor, start, player).into_iter();
    let solution = Solution::replay(&level, steps(floor, start.boxes, player, pushes));
    Forged::new(level, solution.expect("pulls reverse to pushes"), Par::Proven)
}

/// The floor without what the player never has access to, and without unused dead ends.
///
/// The solution still works, and less floor allows no new one, so it stays optimal.
fn tidy_floor<const WORDS: usize>(
    start: State<WORDS>,
    line: &[(Push<WORDS>, State<WORDS>)],
    player: Cells<WORDS>,
) -> Cells<WORDS> {
    let (mut used, mut floor) = (start.boxes | player, start.region);
    for &((from, way), after) in line {
        used = used | after.boxes | from.shifted(way.opposite());
        floor |= after.region;
    }
    floor |= used;
    let is_dead_end = |floor, cell: &Cells<WORDS>| cell.neighbours().common(&floor) < 2;
    while let Some(cell) = (floor - used).singles().find(|cell| is_dead_end(floor, cell)) {
        floor ^= cell;
    }
    floor
}

fn centred(tiles: &Grid<Tile>, size: Size) -> Grid<Tile> {
    let top = (size.height - tiles.size().height) / 2;
    let left = (size.width - tiles.size().width) / 2;
    let mut board = Grid::filled(size, Tile::Wall);
    for (cell, &tile) in tiles.iter() {
        board[Position::new(top + cell.row, left + cell.column)] = tile;
    }
    board
}
