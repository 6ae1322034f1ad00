//! The plain rules: a valid board, steps on it, and what they add up to. No search lives here.

mod game;
mod id;
mod metrics;
mod opening;
mod solution;
mod step;
mod tile;

use std::fmt;

use grid_core::{Direction, Grid, Position, Size};

pub use game::{Game, IllegalStep, LegalPush};
pub use id::{BoardHash, LevelId, board_hash};
pub use metrics::{Metrics, ReplayError};
pub use opening::Opening;
pub use solution::Solution;
pub use step::Step;
pub use tile::Tile;

/// A valid board: enclosed, with one player and as many boxes as goals.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Level {
    tiles: Grid<Tile>,
    player: Position,
}

/// Why a board is not a [`Level`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    /// A side is over [`Level::MAX_SIDE`].
    #[error("the board is {0}, and the limit is {max} a side", max = Level::MAX_SIDE)]
    TooLarge(Size),
    /// There is no player.
    #[error("the board has no player (@ or +)")]
    NoPlayer,
    /// There is more than one player; these are the first two.
    #[error("the board has two players, at {0} and at {1}")]
    TwoPlayers(Position, Position),
    /// The boxes and goals differ in number, or there are none.
    #[error(
        "the board has {boxes} box{} and {goals} goal{}, but needs {}",
        if *boxes == 1 { "" } else { "es" },
        if *goals == 1 { "" } else { "s" },
        if boxes == goals { "at least one of each" } else { "as many of each" }
    )]
    Counts {
        /// Boxes on the whole board.
        boxes: usize,
        /// Goals on the whole board.
        goals: usize,
    },
    /// The player can walk to this cell on the board's edge.
    #[error("the wall is open at {0}")]
    Open(Position),
}

impl Level {
    /// The most rows or columns.
    pub const MAX_SIDE: usize = 255;

    /// Checks a board.
    ///
    /// # Errors
    /// The first rule that it breaks.
    pub fn new(tiles: Grid<Tile>) -> Result<Self, LevelError> {
        let size = tiles.size();
        if size.width.max(size.height) > Self::MAX_SIDE {
            return Err(LevelError::TooLarge(size));
        }
        let player = only_player(&tiles)?;
        let boxes = tiles.cells().iter().filter(|tile| tile.has_box()).count();
        let goals = tiles.cells().iter().filter(|tile| tile.is_goal()).count();
        if boxes != goals || boxes == 0 {
            return Err(LevelError::Counts { boxes, goals });
        }
        let level = Self { tiles, player };
        match level.is_open().then(|| level.gap()).flatten() {
            Some(gap) => Err(LevelError::Open(gap)),
            None => Ok(level),
        }
    }

    /// The board.
    pub fn tiles(&self) -> &Grid<Tile> {
        &self.tiles
    }

    /// The board's width and height, walls included.
    pub fn size(&self) -> Size {
        self.tiles.size()
    }

    /// Where the player starts.
    pub fn player(&self) -> Position {
        self.player
    }

    /// Where the boxes start, in reading order.
    pub fn boxes(&self) -> impl Iterator<Item = Position> {
        self.tiles.iter().filter(|(_, tile)| tile.has_box()).map(|(position, _)| position)
    }

    /// The goals, in reading order.
    pub fn goals(&self) -> impl Iterator<Item = Position> {
        self.tiles.iter().filter(|(_, tile)| tile.is_goal()).map(|(position, _)| position)
    }

    /// The cells that the player could reach if there were no boxes.
    pub fn inside(&self) -> Grid<bool> {
        grid_core::flood(self.size(), self.player, |cell| self.tiles[cell] != Tile::Wall)
    }

    /// The same on a board of `size`, which is no smaller, with walls for the bare floor outside.
    pub(crate) fn walled(&self, size: Size) -> Self {
        let inside = self.inside();
        let stays = |at| self.size().contains(at) && (inside[at] || self.tiles[at] != Tile::Floor);
        let tiles = Grid::from_fn(size, |at| if stays(at) { self.tiles[at] } else { Tile::Wall });
        Self { tiles, player: self.player }
    }

    /// Whether there is a [`gap`](Self::gap). Every level read pays for this, so it walks plain
    /// indices and measures no distances.
    fn is_open(&self) -> bool {
        let Size { width, height } = self.size();
        let mut closed: Vec<bool> = self.tiles.cells().iter().map(|&t| t == Tile::Wall).collect();
        let start = self.player.row * width + self.player.column;
        let mut reached = Vec::with_capacity(closed.len());
        reached.push(start);
        closed[start] = true;
        while let Some(cell) = reached.pop() {
            if cell < width || cell >= (height - 1) * width {
                return true;
            }
            for beside in [cell - 1, cell + 1, cell - width, cell + width] {
                if !std::mem::replace(&mut closed[beside], true) {
                    reached.push(beside);
                }
            }
        }
        // A walk can wrap from one row to the next only after it has reached a side.
        let mut sides = (0..height).flat_map(|row| [row * width, (row + 1) * width - 1]);
        sides.any(|cell| closed[cell] && self.tiles.cells()[cell] != Tile::Wall)
    }

    /// The cell on the board's edge that is the shortest walk from the player.
    fn gap(&self) -> Option<Position> {
        let size = self.size();
        let steps = grid_core::distances(size, self.player, |cell| self.tiles[cell] != Tile::Wall);
        let on_edge = |cell| Direction::ALL.iter().any(|&way| size.step(cell, way).is_none());
        let gaps = size.positions().filter(|&cell| steps[cell].is_some() && on_edge(cell));
        gaps.min_by_key(|&cell| steps[cell])
    }
}

fn only_player(tiles: &Grid<Tile>) -> Result<Position, LevelError> {
    let width = tiles.size().width;
    let players = tiles.cells().iter().enumerate().filter(|(_, tile)| tile.has_player());
    let mut players = players.map(|(index, _)| Position::new(index / width, index % width));
    match (players.next(), players.next()) {
        (None, _) => Err(LevelError::NoPlayer),
        (Some(first), Some(second)) => Err(LevelError::TwoPlayers(first, second)),
        (Some(player), None) => Ok(player),
    }
}

/// XSB rows, each ended by a newline.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.tiles.rows() {
            let text: String = row.iter().map(|tile| tile.symbol()).collect();
            // A blank line would end the board.
            writeln!(f, "{}", Some(text.trim_end()).filter(|row| !row.is_empty()).unwrap_or("-"))?;
        }
        Ok(())
    }
}
