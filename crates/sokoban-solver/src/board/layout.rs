//! The numbering of a board's cells, and all that can be said of them without a bitboard.

use grid_core::{ByDirection, Cell, CellSet, Direction, Grid, Position, Size, Words};

use super::rows::Rows;
use super::tiles::Tiles;
use crate::level::Level;

/// Stands for every wall. It is its own neighbour, so that a step needs no test.
pub(crate) const WALL: Cell = Cell(0);

/// The floor's cells, and where the boxes and the player start and end on them.
#[derive(Clone)]
pub(crate) struct Layout {
    pub player: Cell,
    /// In reading order, as are the goals.
    pub starts: Vec<Cell>,
    pub goals: Vec<Cell>,
    /// The words of a cell set.
    pub words: usize,
    /// The numbering is by `tiles` if there are any.
    pub(super) rows: Rows,
    pub(super) tiles: Option<Tiles>,
    floor: Vec<Cell>,
    cells: Grid<Cell>,
    positions: Vec<Position>,
    neighbours: Vec<ByDirection<Cell>>,
}

impl Layout {
    /// Numbers `floor`, which holds the player. Whatever lies off it is left out.
    pub fn new(level: &Level, floor: &Grid<bool>) -> Self {
        let positions: Vec<Position> = level.size().positions().filter(|&at| floor[at]).collect();
        let (mut corner, mut far) = (level.player(), level.player());
        for &Position { row, column } in &positions {
            corner = Position::new(corner.row.min(row), corner.column.min(column));
            far = Position::new(far.row.max(row), far.column.max(column));
        }
        let inside = |at: Position| Position::new(at.row - corner.row, at.column - corner.column);
        let size = Size::new(inside(far).column + 1, inside(far).row + 1);
        let (rows, tiles, words) = match Rows::new(size) {
            Some((rows, words)) => (rows, None, words),
            None => {
                let tiles = Tiles::new(size, positions.iter().map(|&at| inside(at)));
                let words = tiles.len();
                (Rows::default(), Some(tiles), words)
            }
        };
        let mut cells = Grid::filled(level.size(), WALL);
        let mut by_cell = vec![Position::new(0, 0); 64 * words];
        for &at in &positions {
            let number = tiles.as_ref().map_or(rows.number(inside(at)), |t| t.number(inside(at)));
            (cells[at], by_cell[number]) = (Cell(number as u16), at);
        }
        let those = |has: fn(_) -> bool| {
            positions.iter().filter(|&&at| has(level.tiles()[at])).map(|&at| cells[at]).collect()
        };
        let mut layout = Self {
            player: cells[level.player()],
            starts: those(|tile| tile.has_box()),
            goals: those(|tile| tile.is_goal()),
            floor: those(|_| true),
            words,
            rows,
            tiles,
            cells,
            positions: by_cell,
            neighbours: Vec::new(),
        };
        layout.join_neighbours();
        layout
    }

    /// The length of a table indexed by cell.
    #[inline]
    pub fn table_len(&self) -> usize {
        self.neighbours.len()
    }

    /// Every floor cell, in reading order.
    pub fn floor(&self) -> &[Cell] {
        &self.floor
    }

    /// The cell at each position of the level.
    pub fn cells(&self) -> &Grid<Cell> {
        &self.cells
    }

    #[inline]
    pub fn position(&self, cell: Cell) -> Position {
        self.positions[cell.index()]
    }

    #[inline]
    pub fn step(&self, from: Cell, direction: Direction) -> Cell {
        self.neighbours[from.index()][direction]
    }

    /// The colour of `cell` on a chessboard, 0 or 1. Every push changes a box's colour.
    pub fn colour(&self, cell: Cell) -> u32 {
        let Position { row, column } = self.position(cell);
        (row + column) as u32 % 2
    }

    /// A set for code that is not compiled for each storage.
    pub fn set(&self, cells: impl IntoIterator<Item = Cell>) -> CellSet<Box<[u64]>> {
        let mut set = CellSet(Words::zeroed(self.words));
        set.extend(cells);
        set
    }

    fn join_neighbours(&mut self) {
        self.neighbours = vec![ByDirection::default(); self.positions.len()];
        for &cell in &self.floor {
            let beside = |side| self.cells.size().step(self.position(cell), side);
            self.neighbours[cell.index()] =
                ByDirection::from_fn(|side| beside(side).map_or(WALL, |next| self.cells[next]));
        }
    }
}
