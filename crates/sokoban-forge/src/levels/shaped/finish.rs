//! Turns a draft into a level with a replayed solution.

use grid_core::{Direction, Grid, Position, Size};
use sokoban_solver::Solution;

use super::draft::Solved;
use crate::cells::Bitboard;
use crate::levels::export::{level, steps};
use crate::levels::forged::{Forged, Par};
use crate::levels::spec::Spec;

/// Drafts are wider than tall. A level that is not has its rows and columns swapped.
pub(super) fn finish<const WORDS: usize>(
    Solved { draft, line }: &Solved<WORDS>,
    spec: &Spec,
) -> Forged {
    let (mut tiles, mut corner) = (draft.tiles(), draft.floor.bounds().0);
    let mut steps = steps(draft.floor, draft.boxes, draft.player, line.iter().copied());
    if spec.is_tall() {
        let size = Size::new(tiles.size().height, tiles.size().width);
        tiles = Grid::from_fn(size, |cell| tiles[Position::new(cell.column, cell.row)]);
        corner = Position::new(corner.column, corner.row);
        steps = steps.into_iter().map(transposed).collect();
    }
    let level =
        spec.room.as_ref().map_or_else(|| level(&tiles), |room| room.filled(corner, &tiles));
    let solution = Solution::replay(&level, steps).expect("the line solves the draft");
    Forged::new(level, solution, Par::Unsearched)
}

fn transposed(way: Direction) -> Direction {
    match way {
        Direction::Left => Direction::Up,
        Direction::Up => Direction::Left,
        Direction::Right => Direction::Down,
        Direction::Down => Direction::Right,
    }
}
