//! Simple maps to start from. Their targets are stand-ins: the scorer finds the best one.

use grid_core::{Grid, Position, Size};

use crate::Map;

/// No walls, and a box that can go anywhere.
pub fn open_board(size: Size) -> Map {
    let [player, the_box, target] = [0, 1, 2].map(|column| Position::new(1, column));
    Map { floor: Grid::filled(size, true), player, the_box, target }
}

/// A corridor round the edge. The player must walk it once to push the box into a corner.
///
/// Annealing seldom grows so long a loop on a narrow board. The box is on a short side, where there
/// is space for a room: from a long side it would first have to give up many pushes.
pub fn rim_loop(size @ Size { width, height }: Size) -> Map {
    let floor = Grid::from_fn(size, |Position { row, column }| {
        row == 0 || column == 0 || row == height - 1 || column == width - 1
    });
    let (right, below) = (Position::new(0, 1), Position::new(1, 0));
    let (player, the_box) = if width >= height { (right, below) } else { (below, right) };
    Map { floor, player, the_box, target: Position::new(0, 0) }
}

/// `floor` with three cells dug in the top left corner, where a box can be pushed once.
pub fn in_the_corner(mut floor: Grid<bool>) -> Map {
    let cells @ [player, the_box, target] = [0, 1, 2].map(|column| Position::new(0, column));
    cells.into_iter().for_each(|cell| floor[cell] = true);
    Map { floor, player, the_box, target }
}
