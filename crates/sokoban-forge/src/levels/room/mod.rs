//! A room that an author has drawn, for the forge to fill.

mod parse;

use std::ops::RangeInclusive;

use grid_core::text::TextError;
use grid_core::{Grid, Position, Size, flood};
use sokoban_solver::{Level, Tile, board_hash};

use parse::Drawing;

/// The floor of a room with no pieces has a box for so many cells, and two more.
const CELLS_PER_BOX: usize = 16;
const MOST_SUITABLE_BOXES: usize = 6;

/// Walls, floor, cells that the forge may make either, and any goals, boxes and player that stay.
///
/// ```
/// use sokoban_forge::levels::Room;
///
/// let rooms = Room::read_all("#######\n#  ?? #\n# .?? #\n#     #\n#######")?;
/// assert_eq!(rooms[0].size().to_string(), "7x5");
/// # Ok::<(), sokoban_forge::TextError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    /// It has a margin of one cell of floor.
    drawing: Drawing,
    /// Where the player may get to, and the corner and the size of the rectangle around that.
    site: Grid<bool>,
    corner: Position,
    inside: Size,
    original: Option<Level>,
}

impl Room {
    /// Reads rooms in the XSB letters, with `?` for the forge's choice. Other lines part them.
    /// Finished levels may be in any format. They keep only their walls and goals.
    ///
    /// # Errors
    /// If there is no room, or one has a foreign letter, two players, or no wall around it.
    pub fn read_all(text: &str) -> Result<Vec<Self>, TextError> {
        let drawn = parse::read(text)?;
        let room = |(number, drawing)| {
            Self::new(drawing).map_err(|why| TextError::new(format!("room {number} {why}")))
        };
        (1..).zip(&drawn).map(room).collect()
    }

    fn new(drawn: &Drawing) -> Result<Self, String> {
        let size = Size::new(drawn.size().width + 2, drawn.size().height + 2);
        let mut drawing = Grid::filled(size, Some(Tile::Floor));
        for (Position { row, column }, &tile) in drawn.iter() {
            drawing[Position::new(row + 1, column + 1)] = tile;
        }
        let site = site(&drawing).ok_or("has no floor with a wall all around it")?;
        let mut players = size.positions().filter(|&at| drawing[at].is_some_and(Tile::has_player));
        if let Some((one, other)) = players.next().zip(players.next()) {
            return Err(format!(
                "has two players, at {} and at {}",
                drawn_at(one),
                drawn_at(other)
            ));
        }
        let is_decoration = |tile| matches!(tile, Tile::Floor | Tile::Wall | Tile::BoxOnGoal);
        let is_astray = |&cell: &Position| !site[cell] && !drawing[cell].is_none_or(is_decoration);
        if let Some(cell) = size.positions().find(is_astray) {
            return Err(format!("has a piece at {}, outside its floor", drawn_at(cell)));
        }
        let is_whole = drawn.cells().iter().all(Option::is_some);
        let original = Level::new(drawn.map(|tile| tile.unwrap_or(Tile::Wall))).ok();
        let original = original.filter(|_| is_whole);
        for cell in size.positions().filter(|&cell| site[cell] && original.is_some()) {
            let is_goal = drawing[cell].is_some_and(Tile::is_goal);
            drawing[cell] = Some(if is_goal { Tile::Goal } else { Tile::Floor });
        }
        let (corner, inside) = bounds(&site);
        Ok(Self { drawing, site, corner, inside, original })
    }

    /// The size of its floor, with a border.
    pub fn size(&self) -> Size {
        Size::new(self.inside.width + 2, self.inside.height + 2)
    }

    /// The finished level that it was, if any.
    pub(super) fn original(&self) -> Option<&Level> {
        self.original.as_ref()
    }

    /// The cells that may be floor, counted from the corner of their rectangle.
    pub(super) fn cells(&self) -> impl Iterator<Item = (Position, Option<Tile>)> {
        let cells = self.inside.positions().filter(|&cell| self.site[self.in_drawing(cell)]);
        cells.map(|cell| (cell, self.drawing[self.in_drawing(cell)]))
    }

    /// Where its author sees one of those cells.
    pub(super) fn as_drawn(&self, cell: Position) -> Position {
        drawn_at(self.in_drawing(cell))
    }

    /// The goals or the boxes that are drawn, whichever are more.
    pub(super) fn pieces(&self) -> usize {
        let count = |is: fn(Tile) -> bool| self.cells().filter(|it| it.1.is_some_and(is)).count();
        count(Tile::is_goal).max(count(Tile::has_box))
    }

    /// The boxes of its levels, as far as those `asked` for leave room for its pieces.
    pub(super) fn boxes(&self, asked: Option<&RangeInclusive<usize>>) -> RangeInclusive<usize> {
        let suitable = (self.cells().count() / CELLS_PER_BOX + 2).min(MOST_SUITABLE_BOXES);
        match (asked, self.pieces()) {
            (Some(asked), pieces) => pieces.clamp(*asked.start(), *asked.end())..=*asked.end(),
            (None, 0) => suitable..=suitable,
            (None, pieces) => pieces..=pieces,
        }
    }

    /// The same in every release.
    pub(crate) fn fingerprint(&self) -> u64 {
        let with = |choice| board_hash(&self.drawing.map(|tile| tile.unwrap_or(choice)));
        with(Tile::Wall).wrapping_add(with(Tile::Floor).rotate_left(1))
    }

    /// The drawing with `tiles` at the `corner` of its cells. The other choices become wall, and so
    /// does whatever must be to close it.
    pub(super) fn filled(&self, corner: Position, tiles: &Grid<Tile>) -> Level {
        let mut board = self.drawing.map(|tile| tile.unwrap_or(Tile::Wall));
        let mut is_floor = Grid::filled(board.size(), false);
        for (Position { row, column }, &tile) in tiles.iter().filter(|it| *it.1 != Tile::Wall) {
            let cell = self.in_drawing(Position::new(corner.row + row, corner.column + column));
            (board[cell], is_floor[cell]) = (tile, true);
        }
        for cell in board.size().positions().filter(|&cell| is_floor[cell]) {
            if self.drawing[cell].is_none() {
                let around = Size::new(3, 3).positions();
                let around = around
                    .map(|by| Position::new(cell.row + by.row - 1, cell.column + by.column - 1));
                around.filter(|&at| !is_floor[at]).for_each(|at| board[at] = Tile::Wall);
            }
        }
        let (corner, size) = bounds(&board.map(|&tile| tile != Tile::Floor));
        let at = |cell: Position| Position::new(corner.row + cell.row, corner.column + cell.column);
        Level::new(Grid::from_fn(size, |cell| board[at(cell)])).expect("it is closed and whole")
    }

    fn in_drawing(&self, cell: Position) -> Position {
        Position::new(self.corner.row + cell.row, self.corner.column + cell.column)
    }
}

fn drawn_at(cell: Position) -> Position {
    Position::new(cell.row - 1, cell.column - 1)
}

/// The enclosed area that has the player, or else the most pieces, or else the largest outline. A
/// ring's courtyard may have more cells than the ring.
fn site(drawing: &Drawing) -> Option<Grid<bool>> {
    let size = drawing.size();
    let is_open = |cell| drawing[cell].is_some_and(|tile| tile != Tile::Wall);
    let outside = flood(size, Position::new(0, 0), is_open);
    let is_enclosed = |cell| !outside[cell] && drawing[cell] != Some(Tile::Wall);
    let mut seen = Grid::filled(size, false);
    let areas = size.positions().filter(|&cell| is_enclosed(cell)).filter_map(|start| {
        let area = (!seen[start]).then(|| flood(size, start, is_enclosed))?;
        size.positions().for_each(|cell| seen[cell] |= area[cell]);
        Some(area)
    });
    areas.max_by_key(|area| {
        let tiles = || size.positions().filter(|&cell| area[cell]).filter_map(|cell| drawing[cell]);
        let pieces = tiles().filter(|tile| tile.is_goal() != tile.has_box()).count();
        (tiles().any(Tile::has_player), pieces, bounds(area).1.area())
    })
}

/// The corner and the size of the rectangle around the cells that hold. There must be one.
pub(crate) fn bounds(cells: &Grid<bool>) -> (Position, Size) {
    let span = |along: fn(Position) -> usize| {
        let places = || cells.iter().filter(|it| *it.1).map(|it| along(it.0));
        let first = places().min().unwrap_or(0);
        (first, places().max().unwrap_or(0) + 1 - first)
    };
    let [(top, height), (left, width)] = [span(|cell| cell.row), span(|cell| cell.column)];
    (Position::new(top, left), Size::new(width, height))
}
