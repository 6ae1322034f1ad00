//! A board as it was written, and its way to a [`Level`].

use grid_core::text::TextError;
use grid_core::{Grid, Position, Size};

use super::foreign;
use super::run_length::{self, Expansion};
use super::sok::{NO_BREAK_SPACE, unquoted};
use crate::{Level, LevelError, Tile};

/// The most characters in a board with its padding: eight times those of the largest.
const MOST_MARKS: usize = 8 * Level::MAX_SIDE * Level::MAX_SIDE;

#[derive(Clone, Debug)]
pub(super) struct BoardText {
    text: Box<str>,
    origin: Origin,
    /// Why it is no level whatever its squares are.
    refusal: Option<Box<str>>,
}

/// Where in its file the text stood.
#[derive(Clone, Debug)]
enum Origin {
    /// Whole lines, from the one with this number.
    Lines(usize),
    /// For each line of the text, the file's line and how many characters of it came first.
    Pieces(Box<[(usize, usize)]>),
    /// Somewhere in the JSON object that starts on this line.
    Field(usize),
}

/// A square or the end of a row, with the byte of the text that it came from.
#[derive(Clone, Copy)]
struct Mark {
    tile: Option<Tile>,
    offset: u32,
}

impl BoardText {
    pub fn from_lines(text: &str, first_line: usize) -> Self {
        Self { text: text.into(), origin: Origin::Lines(first_line), refusal: None }
    }

    pub fn from_pieces(text: String, places: Vec<(usize, usize)>) -> Self {
        Self { text: text.into(), origin: Origin::Pieces(places.into()), refusal: None }
    }

    pub fn from_field(text: String, line: usize) -> Self {
        Self { text: text.into(), origin: Origin::Field(line), refusal: None }
    }

    pub fn refused(self, cause: String) -> Self {
        Self { refusal: Some(cause.into()), ..self }
    }

    pub fn is_unread(&self) -> bool {
        self.refusal.is_some() && self.tiles().is_err()
    }

    pub fn first_line(&self) -> usize {
        self.place_of(0).0
    }

    /// Notes that each line of the file had so many characters before what was read of it.
    pub fn place_after(&mut self, margins: &[usize]) {
        let lines = (self.first_line()..).take(self.text.lines().count());
        self.origin = Origin::Pieces(lines.map(|line| (line, margins[line - 1])).collect());
    }

    /// Replaces the squares. A fault in the new ones is placed at the start of the old.
    pub fn redraw(&mut self, tiles: &Grid<Tile>) {
        self.text = plain_rows(tiles).join("\n").into();
        self.origin = Origin::Field(self.first_line());
    }

    pub fn level(&self) -> Result<Level, TextError> {
        if let Some(cause) = &self.refusal {
            return Err(self.error_at_start(cause.to_string()));
        }
        Level::new(self.tiles()?).map_err(|fault| {
            let error = match fault {
                _ if self.tiles().is_ok_and(|tiles| is_hexagonal(&tiles)) => {
                    return self.error_at_start(foreign::not_sokoban("Hexoban"));
                }
                LevelError::TwoPlayers(_, cell) | LevelError::Open(cell) => {
                    self.error_at(self.offset_of(cell), fault.to_string())
                }
                _ => self.error_at_start(fault.to_string()),
            };
            match (fault, foreign::misread_letter(&self.text)) {
                (LevelError::Counts { .. }, Some(hint)) => error.with_hint(hint),
                _ => error,
            }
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

    /// The rows in the usual characters without their trailing floor, or as they were written if
    /// they cannot be read as squares.
    pub fn rows(&self) -> Vec<String> {
        self.plain_rows().unwrap_or_else(|| self.written_rows())
    }

    /// `None` also where a letter may have been misread, so that writing does not settle it.
    pub fn plain_rows(&self) -> Option<Vec<String>> {
        let is_in_doubt = foreign::misread_letter(&self.text).is_some() && self.level().is_err();
        self.tiles().ok().filter(|_| !is_in_doubt).as_ref().map(plain_rows)
    }

    pub fn written_rows(&self) -> Vec<String> {
        self.text.lines().map(|line| unquoted(line).trim_end().to_owned()).collect()
    }

    fn marks(&self) -> Result<Vec<Mark>, TextError> {
        self.check_room(self.text.len())?;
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
            return Err(self.error_at(start + at, foreign::not_a_square(stray)));
        }
        // Only a no-break space is left with two bytes, and its second stands for it.
        let expansion = Expansion::new(row.as_bytes(), |byte| byte != 0xC2)
            .map_err(|fault| self.error_at(start + fault.offset, fault.cause.to_string()))?;
        self.check_room(marks.len() + expansion.len())?;
        marks.extend(expansion.map(|at| mark(start + at, ascii(row.as_bytes()[at].into()))));
        Ok(())
    }

    fn check_room(&self, marks: usize) -> Result<(), TextError> {
        let message = || format!("the board is far over the limit of {} a side", Level::MAX_SIDE);
        if marks > MOST_MARKS { Err(self.error_at_start(message())) } else { Ok(()) }
    }

    /// The byte that a cell came from. A cell past the end of its row gives the row's end.
    fn offset_of(&self, cell: Position) -> usize {
        let marks = self.marks().unwrap_or_default();
        let (corner, _) = bounds(&marks);
        let row = rows(&marks).nth(corner.row + cell.row).unwrap_or_default();
        row.get(corner.column + cell.column).or(row.last()).map_or(0, |mark| mark.offset as usize)
    }

    fn error_at_start(&self, message: String) -> TextError {
        let first_line = self.text.lines().next().unwrap_or_default();
        self.error_at(first_line.len() - unquoted(first_line).trim_start().len(), message)
    }

    fn error_at(&self, offset: usize, message: String) -> TextError {
        let error = TextError::at_offset(&self.text, offset, message);
        let (line, columns_before) = self.place_of(error.line().unwrap_or(1) - 1);
        error.moved_to(line, columns_before)
    }

    /// The file's line for a line of the text, and how many characters of it came first.
    fn place_of(&self, index: usize) -> (usize, usize) {
        match &self.origin {
            Origin::Lines(first) => (first + index, 0),
            Origin::Pieces(places) => places[index.min(places.len() - 1)],
            Origin::Field(line) => (*line, 0),
        }
    }
}

fn plain_rows(tiles: &Grid<Tile>) -> Vec<String> {
    let plain = |row: &[Tile]| {
        let end = row.iter().rposition(|&tile| tile != Tile::Floor).map_or(0, |last| last + 1);
        row[..end].iter().map(|tile| tile.symbol()).collect()
    };
    tiles.rows().map(plain).collect()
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
