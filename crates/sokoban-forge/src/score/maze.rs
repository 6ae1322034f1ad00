//! The scorer's board: numbered cells inside a border of walls, and tables over them.

use std::ops::{Index, IndexMut};

use grid_core::{ByDirection, Direction, Grid, Position, Size};

use crate::Map;

/// A cell of a [`Maze`], numbered in reading order, border included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell(pub u16);

impl Cell {
    /// The cell one of [`Maze::steps`] away.
    #[inline]
    pub fn step(self, step: i16) -> Self {
        Self(self.0.wrapping_add_signed(step))
    }
}

/// Where the player and the box start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Start {
    pub player: Cell,
    pub the_box: Cell,
}

/// Walls and floor. Every floor cell has eight neighbours, so a step needs no range check.
#[derive(Clone, Debug)]
pub struct Maze {
    size: Size,
    floor: Vec<bool>,
}

impl Maze {
    pub fn new(floor: &Grid<bool>) -> Self {
        let size = floor.size();
        let mut maze = Self { size, floor: vec![false; (size.width + 2) * (size.height + 2)] };
        for (position, _) in floor.iter().filter(|(_, is_floor)| **is_floor) {
            maze.flip(maze.cell(position));
        }
        maze
    }

    /// The width and height, without the border.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether each cell is floor, by cell number.
    pub fn floor(&self) -> &[bool] {
        &self.floor
    }

    #[inline]
    pub fn is_floor(&self, cell: Cell) -> bool {
        self.floor[usize::from(cell.0)]
    }

    /// Turns wall to floor or floor to wall. `cell` must be inside the border.
    #[inline]
    pub fn flip(&mut self, cell: Cell) {
        self.floor[usize::from(cell.0)] ^= true;
    }

    /// What a step in each direction adds to a cell's number.
    #[inline]
    pub fn steps(&self) -> ByDirection<i16> {
        let row = self.size.width as i16 + 2;
        ByDirection::from_fn(|direction| match direction {
            Direction::Left => -1,
            Direction::Up => -row,
            Direction::Right => 1,
            Direction::Down => row,
        })
    }

    /// Whether `cell` is floor with exactly two floor neighbours.
    #[inline]
    pub fn is_corridor(&self, cell: Cell) -> bool {
        self.is_floor(cell) && self.floor_beside(cell).count() == 2
    }

    /// The floor neighbours of `cell`, which must be inside the border.
    #[inline]
    pub fn floor_beside(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let [left, up, right, down] = self.steps().0;
        let beside = [cell.step(left), cell.step(up), cell.step(right), cell.step(down)];
        beside.into_iter().filter(|&next| self.is_floor(next))
    }

    #[inline]
    pub fn cell(&self, Position { row, column }: Position) -> Cell {
        Cell(((row + 1) * (self.size.width + 2) + column + 1) as u16)
    }

    /// `cell` must be inside the border.
    pub fn position(&self, cell: Cell) -> Position {
        let (number, row) = (usize::from(cell.0), self.size.width + 2);
        Position::new(number / row - 1, number % row - 1)
    }

    pub fn start_of(&self, map: &Map) -> Start {
        Start { player: self.cell(map.player), the_box: self.cell(map.the_box) }
    }

    pub fn to_map(&self, start: Start, target: Cell) -> Map {
        Map {
            floor: Grid::from_fn(self.size, |position| self.is_floor(self.cell(position))),
            player: self.position(start.player),
            the_box: self.position(start.the_box),
            target: self.position(target),
        }
    }
}

/// A value for every possible [`Cell`], so that indexing needs no bounds check. Only the pages
/// that a maze touches cost memory.
pub struct Table<T>(Box<[T; 1 << 16]>);

impl<T: Copy + Default> Default for Table<T> {
    fn default() -> Self {
        let values = vec![T::default(); 1 << 16].into_boxed_slice();
        Self(values.try_into().unwrap_or_else(|_| unreachable!("the lengths are the same")))
    }
}

impl<T: Copy> Table<T> {
    /// Gives each cell of `maze` one of two values.
    #[inline]
    pub fn load(&mut self, maze: &Maze, floor: T, wall: T) {
        for (value, &is_floor) in self.0.iter_mut().zip(maze.floor()) {
            *value = if is_floor { floor } else { wall };
        }
    }

    /// Gives each cell of `maze` the same value.
    #[inline]
    pub fn fill(&mut self, maze: &Maze, value: T) {
        self.0[..maze.floor().len()].fill(value);
    }
}

impl<T> Index<Cell> for Table<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.0[usize::from(cell.0)]
    }
}

impl<T> IndexMut<Cell> for Table<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[usize::from(cell.0)]
    }
}
