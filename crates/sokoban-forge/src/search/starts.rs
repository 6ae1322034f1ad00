//! Simple maps to start from. Their targets are stand-ins: the scorer finds the best one.

use grid_core::{Grid, Position, Size};

use crate::Map;

/// No walls, and a box that can go anywhere.
pub fn open_board(size: Size) -> Map {
    let [player, the_box, target] = [0, 1, 2].map(|column| Position::new(1, column));
    Map { floor: Grid::filled(size, true), player, the_box, target }
}

/// A corridor round the edge. The player must walk it once to push the box along the longer side.
pub fn rim_loop(size @ Size { width, height }: Size) -> Map {
    let floor = Grid::from_fn(size, |Position { row, column }| {
        row == 0 || column == 0 || row == height - 1 || column == width - 1
    });
    let along = |at| if width >= height { Position::new(0, at) } else { Position::new(at, 0) };
    let [target, the_box, player] = [0, 1, 2].map(along);
    Map { floor, player, the_box, target }
}

/// `floor` with three cells dug in the top left corner, where a box can be pushed once.
pub fn in_the_corner(mut floor: Grid<bool>) -> Map {
    let cells @ [player, the_box, target] = [0, 1, 2].map(|column| Position::new(0, column));
    cells.into_iter().for_each(|cell| floor[cell] = true);
    Map { floor, player, the_box, target }
}
