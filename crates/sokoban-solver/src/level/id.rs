//! What stays the same when a level is turned, padded or decorated.

use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

use grid_core::{Grid, Position, Size};
use serde::{Deserialize, Serialize};

use super::{Level, Tile};

/// Names a level whatever its orientation, its decoration, its padding and the player's place
/// within his region. It is the same on every machine and in every release, and displays as 16
/// hexadecimal digits.
///
/// ```
/// use sokoban_solver::Level;
///
/// let level: Level = "######\n#@ $.#\n######".parse()?;
/// let copy: Level = "*######\n #.$@ #\n  ####".parse()?;
/// assert_eq!(level.id(), copy.id());
/// # Ok::<(), sokoban_solver::TextError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LevelId(u64);

impl fmt::Display for LevelId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// A hash of every square: of the XSB rows, each without its closing spaces and with a line feed.
/// Unlike an id, it changes when the board is turned or the player is moved, as solutions and
/// proofs do. It is stored in files, so it is the same in every release.
pub fn board_hash(tiles: &Grid<Tile>) -> u64 {
    fnv_1a(tiles.rows().flat_map(|row| {
        let length = row.iter().rposition(|&tile| tile != Tile::Floor).map_or(0, |at| at + 1);
        row[..length].iter().map(|tile| tile.symbol() as u8).chain([b'\n'])
    }))
}

/// A [`board_hash`], which is written as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "String", inline))]
pub struct BoardHash(u64);

impl BoardHash {
    /// Of these squares.
    pub fn of(tiles: &Grid<Tile>) -> Self {
        Self(board_hash(tiles))
    }
}

impl fmt::Display for BoardHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for BoardHash {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        u64::from_str_radix(text, 16).map(Self)
    }
}

impl From<BoardHash> for String {
    fn from(hash: BoardHash) -> Self {
        hash.to_string()
    }
}

impl TryFrom<String> for BoardHash {
    type Error = ParseIntError;

    fn try_from(text: String) -> Result<Self, ParseIntError> {
        text.parse()
    }
}

/// Unlike the hashers of the standard library, it is fixed by its definition.
fn fnv_1a(bytes: impl Iterator<Item = u8>) -> u64 {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.fold(0xcbf2_9ce4_8422_2325, mix)
}

impl Level {
    /// A hash of the board in its canonical form.
    pub fn id(&self) -> LevelId {
        let canonical = self.playfield().canonical();
        let rows = canonical.rows().flat_map(|row| row.iter().copied().chain([b'\n']));
        LevelId(fnv_1a(rows))
    }

    /// One of its eight rotations and reflections, numbered as by [`Grid::oriented`].
    #[must_use]
    pub fn oriented(&self, orientation: u8) -> Self {
        Self::new(self.tiles.oriented(orientation)).expect("a turned level is as valid")
    }

    pub(crate) fn playfield(&self) -> Playfield {
        let is_free = |cell| self.tiles[cell] != Tile::Wall && !self.tiles[cell].has_box();
        let (inside, region) = (self.inside(), grid_core::flood(self.size(), self.player, is_free));
        let cells = self.tiles.cells().iter().zip(region.cells()).zip(inside.cells());
        let cells = cells.map(|((&tile, &is_in_region), &is_inside)| match tile {
            _ if is_in_region => tile.with_player(),
            _ if is_inside => tile,
            // Out of reach, these make the level unsolvable, so they are no decoration.
            Tile::Box | Tile::Goal => tile,
            _ => Tile::Wall,
        });
        let tiles = Grid::from_cells(self.size(), cells.collect());
        let (mut corner, mut end) = (self.player, self.player);
        for (row, tiles) in tiles.rows().enumerate() {
            let is_open = |&tile: &Tile| tile != Tile::Wall;
            let ends = tiles.iter().position(is_open).zip(tiles.iter().rposition(is_open));
            if let Some((first, last)) = ends {
                corner = Position::new(corner.row.min(row), corner.column.min(first));
                end = Position::new(end.row.max(row), end.column.max(last));
            }
        }
        let size = Size::new(end.column + 1 - corner.column, end.row + 1 - corner.row);
        let mut symbols = Vec::with_capacity(size.area());
        for row in tiles.rows().skip(corner.row).take(size.height) {
            symbols.extend(row[corner.column..=end.column].iter().map(|tile| tile.symbol() as u8));
        }
        Playfield { corner, symbols: Grid::from_cells(size, symbols) }
    }
}

/// The part of a board that matters to play, cut to its least rectangle.
pub(crate) struct Playfield {
    /// Where it starts on the board.
    pub corner: Position,
    /// XSB characters, with all that is out of reach as wall, and a player on each cell of his
    /// region.
    pub symbols: Grid<u8>,
}

impl Playfield {
    /// The least of its eight orientations, by height and then by symbols.
    pub fn canonical(&self) -> Grid<u8> {
        let Size { width, height } = self.symbols.size();
        let lowest = (0..8).filter(|&way| width == height || (way >= 4) == (width < height));
        // Orientations differ within a few cells, so only the least is built.
        let least = lowest
            .min_by(|&a, &b| self.symbols.oriented_cells(a).cmp(self.symbols.oriented_cells(b)));
        self.symbols.oriented(least.expect("there are four at least"))
    }
}
