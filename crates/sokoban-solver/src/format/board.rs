//! A board as it was written, and its way to a [`Level`].

use grid_core::text::TextError;
use grid_core::{Grid, Position, Size};

use super::run_length;
use super::sok::unquoted;
use crate::{Level, LevelError, Tile};

/// Web pages keep a row's spaces by writing them as this.
pub(super) const NO_BREAK_SPACE: char = '\u{A0}';

#[derive(Clone, Debug)]
pub(super) struct BoardText {
    text: String,
    origin: Origin,
    /// The game that the notes name, if it is not played on Sokoban's squares.
    pub other_game: Option<&'static str>,
}

/// Where in its file the text stood.
#[derive(Clone, Debug)]
enum Origin {
    /// Whole lines, from the one with this number.
    Lines(usize),
    /// For each line of the text, the file's line and how many characters of it came first.
    Pieces(Vec<(usize, usize)>),
}

/// A square or the end of a row, with the byte of the text that it came from.
#[derive(Clone, Copy)]
struct Mark {
    tile: Option<Tile>,
    offset: u32,
}

impl BoardText {
    pub fn from_lines(text: &str, first_line: usize) -> Self {
        Self { text: text.to_owned(), origin: Origin::Lines(first_line), other_game: None }
    }

    pub fn from_pieces(text: String, places: Vec<(usize, usize)>) -> Self {
        Self { text, origin: Origin::Pieces(places), other_game: None }
    }

    pub fn level(&self) -> Result<Level, TextError> {
        if let Some(game) = self.other_game {
            return Err(self.refusal_of(game));
        }
        Level::new(self.tiles()?).map_err(|fault| match fault {
            _ if self.tiles().is_ok_and(|tiles| is_hexagonal(&tiles)) => self.refusal_of("Hexoban"),
            LevelError::TwoPlayers(_, cell) | LevelError::Open(cell) => {
                self.error_at(self.offset_of(cell), fault.to_string())
            }
            _ => self.error_at_start(fault.to_string()),
        })
    }

    /// The squares, cut to the least rectangle that holds all but the floor.
    pub fn tiles(&self) -> Result<Grid<Tile>, TextError> {
        let marks = self.marks()?;
        let (corner, size) = bounds(&marks);
        if size.width.max(size.height) > Level::MAX_SIDE {
            return Err(self.error_at_start(LevelError::TooLarge(size).to_string()));
        }
        let mut cells = Vec::with_capacity(size.area());
        for row in rows(&marks).skip(corner.row).take(size.height) {
            let end = cells.len() + size.width;
            let squares = row.iter().skip(corner.column).take(size.width);
            cells.extend(squares.map(|mark| mark.tile.unwrap_or(Tile::Floor)));
            cells.resize(end, Tile::Floor);
        }
        Ok(Grid::from_cells(size, cells))
    }

    /// The rows in the usual characters without their trailing floor, or `None` if they cannot be
    /// read as squares.
    pub fn plain_rows(&self) -> Option<Vec<String>> {
        let plain = |row: &[Tile]| {
            let symbols: String = row.iter().map(|tile| tile.symbol()).collect();
            symbols.trim_end().to_owned()
        };
        Some(self.tiles().ok()?.rows().map(plain).collect())
    }

    pub fn written_rows(&self) -> Vec<String> {
        self.text.lines().map(|line| unquoted(line).trim_end().to_owned()).collect()
    }

    fn marks(&self) -> Result<Vec<Mark>, TextError> {
        if self.text.len() > run_length::MAX_EXPANDED {
            let message = format!("the board is far over the limit of {} a side", Level::MAX_SIDE);
            return Err(self.error_at_start(message));
        }
        let mut marks = Vec::with_capacity(self.text.len() + 1);
        let margin = self.tab_margin();
        let mut line_start = 0;
        for line in self.text.split_inclusive('\n') {
            let content = without_indent(&unquoted(line)[margin..]);
            let start = line_start + line.len() - content.len();
            let content = content.trim_end();
            line_start += line.len();
            self.read_row(content.strip_suffix('|').unwrap_or(content), start, &mut marks)?;
            marks.push(Mark { tile: None, offset: (start + content.len()) as u32 });
        }
        Ok(marks)
    }

    /// How many tabs start every line. Any other tab has no known width.
    fn tab_margin(&self) -> usize {
        let tabs = |line| unquoted(line).bytes().take_while(|&byte| byte == b'\t').count();
        if self.text.contains('\t') { self.text.lines().map(tabs).min().unwrap_or(0) } else { 0 }
    }

    fn read_row(&self, row: &str, start: usize, marks: &mut Vec<Mark>) -> Result<(), TextError> {
        let mark = |offset, byte| Mark { tile: TILES[usize::from(byte)], offset: offset as u32 };
        let is_square = |byte: u8| TILES[usize::from(byte)].is_some();
        if row.bytes().all(is_square) {
            marks.extend(row.bytes().enumerate().map(|(at, byte)| mark(start + at, byte)));
            return Ok(());
        }
        let ascii = |symbol: char| match symbol {
            NO_BREAK_SPACE => b' ',
            _ => u8::try_from(symbol).unwrap_or(0),
        };
        let is_legal = |byte| is_square(byte) || byte == b'|' || run_length::is_syntax(byte);
        if let Some((at, stray)) = row.char_indices().find(|&(_, c)| !is_legal(ascii(c))) {
            return Err(self.error_at(start + at, super::foreign::not_a_square(stray)));
        }
        let items = row.char_indices().map(|(at, symbol)| (start + at, ascii(symbol)));
        run_length::expand(items, mark, marks)
            .map_err(|fault| self.error_at(fault.offset, fault.cause.to_string()))
    }

    /// The byte that a cell came from. A cell past the end of its row gives the row's end.
    fn offset_of(&self, cell: Position) -> usize {
        let marks = self.marks().unwrap_or_default();
        let (corner, _) = bounds(&marks);
        let row = rows(&marks).nth(corner.row + cell.row).unwrap_or_default();
        row.get(corner.column + cell.column).or(row.last()).map_or(0, |mark| mark.offset as usize)
    }

    fn refusal_of(&self, game: &str) -> TextError {
        self.error_at_start(format!("this is a {game} level, and only Sokoban is supported"))
    }

    fn error_at_start(&self, message: String) -> TextError {
        let first_line = self.text.lines().next().unwrap_or_default();
        self.error_at(first_line.len() - unquoted(first_line).trim_start().len(), message)
    }

    fn error_at(&self, offset: usize, message: String) -> TextError {
        let error = TextError::at_offset(&self.text, offset, message);
        let index = error.line().unwrap_or(1) - 1;
        let (line, columns_before) = match &self.origin {
            Origin::Lines(first) => (first + index, 0),
            Origin::Pieces(places) => places[index.min(places.len() - 1)],
        };
        error.moved_to(line, columns_before)
    }
}

const TILES: [Option<Tile>; 256] = {
    let mut tiles = [None; 256];
    let mut byte = 0;
    while byte < 128 {
        tiles[byte as usize] = Tile::from_symbol(match byte {
            b'-' | b'_' => ' ',
            b'p' => '@',
            b'P' => '+',
            b'b' => '$',
            b'B' => '*',
            _ => byte as char,
        });
        byte += 1;
    }
    tiles
};

/// Before a line of several rows, spaces are floor only if the rows write their floor as spaces.
fn without_indent(line: &str) -> &str {
    if line.starts_with('#') {
        return line;
    }
    let rows = line.trim().trim_end_matches('|');
    if rows.contains('|') && !rows.contains(' ') { line.trim_start() } else { line }
}

/// Each row includes the mark of its end.
fn rows(marks: &[Mark]) -> impl Iterator<Item = &[Mark]> {
    marks.split_inclusive(|mark| mark.tile.is_none())
}

/// The top left corner and the size of all that is not floor.
fn bounds(marks: &[Mark]) -> (Position, Size) {
    let is_drawn = |mark: &Mark| mark.tile.is_some_and(|tile| tile != Tile::Floor);
    let (mut top, mut left, mut bottom, mut right) = (usize::MAX, usize::MAX, 0, 0);
    for (index, row) in rows(marks).enumerate() {
        if let Some((first, last)) =
            row.iter().position(is_drawn).zip(row.iter().rposition(is_drawn))
        {
            (top, bottom) = (top.min(index), index + 1);
            (left, right) = (left.min(first), right.max(last + 1));
        }
    }
    let corner = Position::new(top.min(bottom), left.min(right));
    (corner, Size::new(right - corner.column, bottom - corner.row))
}

/// Hexoban is drawn on every second square, as on one colour of a chessboard.
fn is_hexagonal(tiles: &Grid<Tile>) -> bool {
    let drawn = tiles.iter().filter(|&(_, &tile)| tile != Tile::Floor);
    let mut colors = drawn.map(|(cell, _)| (cell.row + cell.column) % 2);
    tiles.size().height >= 3 && colors.next().is_some_and(|first| colors.all(|c| c == first))
}
