//! The contest's map: walls, a player, a box and a target. Outside the map is wall.

mod parse;

use std::fmt::{self, Write};
use std::ops::RangeInclusive;

use grid_core::{Grid, Position, Size};
use sokoban_solver::{Level, Tile};

/// A map with one player, one box and one target, on three different floor cells.
///
/// It is read and displayed in the contest's letters: `#` wall, `.` floor, `P` player, `*` box
/// and `O` target.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Map {
    pub(crate) floor: Grid<bool>,
    pub(crate) player: Position,
    pub(crate) the_box: Position,
    pub(crate) target: Position,
}

/// A size with a side outside [`Map::SIDES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a map is {} to {} cells a side, not {}", Map::SIDES.start(), Map::SIDES.end(), .0)]
pub struct SizeError(Size);

impl Map {
    /// The widths and heights that a map may have.
    pub const SIDES: RangeInclusive<usize> = 3..=100;

    /// Passes on a size that a map may have.
    ///
    /// # Errors
    /// If a side is outside [`Map::SIDES`].
    pub fn check_size(size: Size) -> Result<Size, SizeError> {
        let fits = Self::SIDES.contains(&size.width) && Self::SIDES.contains(&size.height);
        if fits { Ok(size) } else { Err(SizeError(size)) }
    }

    /// Its width and height, with no border.
    pub fn size(&self) -> Size {
        self.floor.size()
    }

    /// The same puzzle as an ordinary Sokoban level, with a border of walls.
    pub fn to_level(&self) -> Level {
        let Size { width, height } = self.size();
        let tiles = Grid::from_fn(Size::new(width + 2, height + 2), |Position { row, column }| {
            let cell = Position::new(row.wrapping_sub(1), column.wrapping_sub(1));
            match self.letter(cell) {
                'P' => Tile::Player,
                '*' => Tile::Box,
                'O' => Tile::Goal,
                '.' => Tile::Floor,
                _ => Tile::Wall,
            }
        });
        Level::new(tiles).expect("a map with a border is a level")
    }

    /// The reverse of [`to_level`](Self::to_level). `None` unless the level has one box, its
    /// player and box are off the goal, and it fits a map once its outer rows and columns are cut.
    pub fn from_level(level: &Level) -> Option<Self> {
        let Size { width, height } = level.size();
        let size = Self::check_size(Size::new(width - 2, height - 2)).ok()?;
        let tiles =
            Grid::from_fn(size, |at| level.tiles()[Position::new(at.row + 1, at.column + 1)]);
        let find = |tile| size.positions().find(|&cell| tiles[cell] == tile);
        let (player, the_box, target) = (find(Tile::Player)?, find(Tile::Box)?, find(Tile::Goal)?);
        let floor = tiles.map(|&tile| tile != Tile::Wall);
        (level.boxes().count() == 1).then_some(Self { floor, player, the_box, target })
    }

    /// The same map in the top left corner of a board of `size`, with walls on the rest. `None` if
    /// it does not fit, or no map has that size.
    pub fn enlarged(&self, size: Size) -> Option<Self> {
        let size = Self::check_size(size).ok()?;
        let fits = self.size().width <= size.width && self.size().height <= size.height;
        fits.then(|| Self { floor: Grid::from_fn(size, |cell| self.is_floor(cell)), ..*self })
    }

    fn is_floor(&self, cell: Position) -> bool {
        self.size().contains(cell) && self.floor[cell]
    }

    fn letter(&self, cell: Position) -> char {
        match cell {
            _ if cell == self.player => 'P',
            _ if cell == self.the_box => '*',
            _ if cell == self.target => 'O',
            _ if self.is_floor(cell) => '.',
            _ => '#',
        }
    }
}

/// The contest's file: rows, each ended by a newline.
impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in self.size().positions() {
            f.write_char(self.letter(cell))?;
            if cell.column + 1 == self.size().width {
                f.write_char('\n')?;
            }
        }
        Ok(())
    }
}
