//! Levels to and from an environment's boards.

use grid_core::{Grid, Position, Size};

use super::error::EnvError;
use super::legend::{Legend, Shape, Symbols, TILES};
use crate::level::{Level, Tile};

impl Legend {
    /// How many numbers a cell has; none in a text.
    pub fn planes(&self) -> usize {
        match &self.symbols {
            Symbols::Numbers { tiles, .. } => tiles[0].len(),
            Symbols::Text { .. } => 0,
        }
    }

    /// Reads a board whose cells' `numbers` follow each other in reading order. It gains a border of
    /// walls if it lacks one, since the environments let nothing leave the board.
    ///
    /// # Errors
    /// If a cell is not in the legend, or the board is no level.
    pub fn read_numbers(&self, numbers: &[u8], size: Size) -> Result<Level, EnvError> {
        let Symbols::Numbers { tiles, also } = &self.symbols else {
            return Err(format!("the boards of {} are texts", self.name()).into());
        };
        if numbers.is_empty() || numbers.len() != size.area() * self.planes() {
            return Err(format!("{} numbers are not a {size} board", numbers.len()).into());
        }
        let packed = |cell: &[u8]| cell.iter().fold(0, |all, &number| all << 8 | u32::from(number));
        let known = tiles.iter().zip(TILES).chain(also.iter().map(|(cell, tile)| (cell, *tile)));
        let known: Vec<(u32, Tile)> = known.map(|(cell, tile)| (packed(cell), tile)).collect();
        let mut cells = Vec::with_capacity(size.area());
        for cell in numbers.chunks_exact(self.planes()) {
            let code = packed(cell);
            let Some(&(_, tile)) = known.iter().find(|it| it.0 == code) else {
                let place = (cells.len() / size.width, cells.len() % size.width);
                return Err(format!("{cell:?} at {place:?} is not in the legend").into());
            };
            cells.push(tile);
        }
        level(Grid::from_cells(size, cells), tiles[5] == tiles[6])
    }

    /// Like [`read_numbers`](Self::read_numbers), for a text. Blanks that are no symbol are passed
    /// over.
    ///
    /// # Errors
    /// If a character is not in the legend, or the board is no level.
    pub fn read_text(&self, text: &str) -> Result<Level, EnvError> {
        let Symbols::Text { tiles, also, separator } = &self.symbols else {
            return Err(format!("the boards of {} are arrays", self.name()).into());
        };
        let known = tiles.iter().zip(TILES).chain(also.iter().map(|(cell, tile)| (cell, *tile)));
        let mut known: Vec<(&str, Tile)> = known.map(|(cell, tile)| (&cell[..], tile)).collect();
        known.sort_by_key(|(symbol, _)| std::cmp::Reverse(symbol.len()));
        let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']);
        let lines = lines.filter(|line| !line.trim().is_empty());
        let rows = lines.map(|line| read_row(line, &known, separator));
        let mut rows = rows.collect::<Result<Vec<_>, _>>()?;
        let size = Size::new(rows.iter().map(Vec::len).max().unwrap_or(0), rows.len());
        if size.width.max(size.height) > Level::MAX_SIDE {
            return Err(crate::level::LevelError::TooLarge(size).into());
        }
        if tiles[1].trim().is_empty() {
            // Editors cut the blanks from the end of a line.
            rows.iter_mut().for_each(|row| row.resize(size.width, Tile::Floor));
        }
        if size.area() == 0 {
            return Err(String::from("the text has no board").into());
        }
        if rows.iter().any(|row| row.len() != size.width) {
            return Err(String::from("the board is not a rectangle").into());
        }
        level(Grid::from_cells(size, rows.concat()), tiles[5] == tiles[6])
    }

    /// The `levels` as the environment holds them: at one size, and with walls in place of the floor
    /// outside. No cell moves.
    ///
    /// # Errors
    /// If the environment cannot play one of them.
    pub fn fit(&self, levels: &[Level]) -> Result<Vec<Level>, EnvError> {
        let most = |side: fn(Size) -> usize| levels.iter().map(|it| side(it.size())).max();
        let (width, height) = (most(|it| it.width).unwrap_or(0), most(|it| it.height).unwrap_or(0));
        let size = match self.shape {
            Shape::Any => Size::new(width, height),
            Shape::Square => Size::new(width.max(height), width.max(height)),
            Shape::Fixed { size, boxes } => {
                for level in levels {
                    let (own, count) = (level.size(), level.boxes().count());
                    if own.width > size.width || own.height > size.height || count != boxes {
                        let name = self.name();
                        return Err(EnvError::Other(format!(
                            "{name} plays only {boxes} boxes within {size}, not {count} on {own}"
                        )));
                    }
                }
                size
            }
        };
        Ok(levels.iter().map(|level| level.walled(size)).collect())
    }

    /// The numbers of each cell in turn; none if its boards are texts.
    pub fn numbers(&self, level: &Level) -> Vec<u8> {
        level.tiles().cells().iter().flat_map(|&tile| self.numbers_of(tile)).copied().collect()
    }

    #[inline]
    pub(super) fn numbers_of(&self, tile: Tile) -> &[u8] {
        match &self.symbols {
            Symbols::Numbers { tiles, .. } => &tiles[place(tile)],
            Symbols::Text { .. } => &[],
        }
    }

    /// A line for each row; in XSB if its boards are arrays.
    pub fn text(&self, level: &Level) -> String {
        let Symbols::Text { tiles, separator, .. } = &self.symbols else {
            return level.to_string();
        };
        let mut text = String::new();
        for row in level.tiles().rows() {
            for (column, &tile) in row.iter().enumerate() {
                text.extend([if column == 0 { "" } else { separator }, &tiles[place(tile)]]);
            }
            text.push('\n');
        }
        text
    }
}

/// Where `tile` is in [`TILES`].
#[inline]
fn place(tile: Tile) -> usize {
    match tile {
        Tile::Wall => 0,
        Tile::Floor => 1,
        Tile::Goal => 2,
        Tile::BoxOnGoal => 3,
        Tile::Box => 4,
        Tile::Player => 5,
        Tile::PlayerOnGoal => 6,
    }
}

/// The `known` symbols are tried in order.
fn read_row(mut line: &str, known: &[(&str, Tile)], separator: &str) -> Result<Vec<Tile>, String> {
    let mut row = Vec::new();
    while let Some(first) = line.chars().next() {
        match known.iter().find(|(symbol, _)| line.starts_with(symbol)) {
            Some(&(symbol, tile)) => {
                row.push(tile);
                line = &line[symbol.len()..];
                line = line.strip_prefix(separator).unwrap_or(line);
            }
            None if first.is_whitespace() => line = &line[first.len_utf8()..],
            None => return Err(format!("{first:?} is not in the legend")),
        }
    }
    Ok(row)
}

fn level(mut tiles: Grid<Tile>, player_hides_goal: bool) -> Result<Level, EnvError> {
    let Size { width, height } = tiles.size();
    let count = |has: fn(Tile) -> bool| tiles.cells().iter().filter(|&&tile| has(tile)).count();
    if player_hides_goal && count(Tile::has_box) == count(Tile::is_goal) + 1 {
        tiles = tiles.map(|&tile| if tile == Tile::Player { Tile::PlayerOnGoal } else { tile });
    }
    let is_closed = |(number, row): (usize, &[Tile])| match number == 0 || number == height - 1 {
        true => row.iter().all(|&tile| tile == Tile::Wall),
        false => [row[0], row[width - 1]] == [Tile::Wall; 2],
    };
    if !tiles.rows().enumerate().all(is_closed) {
        tiles = Grid::from_fn(Size::new(width + 2, height + 2), |at| {
            let at = Position::new(at.row.wrapping_sub(1), at.column.wrapping_sub(1));
            if tiles.size().contains(at) { tiles[at] } else { Tile::Wall }
        });
    }
    Ok(Level::new(tiles)?)
}
