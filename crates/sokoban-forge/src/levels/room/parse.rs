//! Finds the drawings in a file of rooms.

use grid_core::text::TextError;
use grid_core::{Grid, Position, Size};
use sokoban_solver::{Level, Reader, Tile};

/// `None` is the forge's choice.
pub(super) type Drawing = Grid<Option<Tile>>;

/// At least one. The reader of levels knows more formats, so it is asked first.
pub(super) fn read(text: &str) -> Result<Vec<Drawing>, TextError> {
    let drawn = drawings(text);
    let levels = Reader::new(text).and_then(|reader| reader.map(|it| it.level()).collect());
    let drawn = match levels {
        Ok::<Vec<Level>, _>(levels) if !is_more(&drawn, &levels, text) => {
            levels.iter().map(|level| level.tiles().map(|&tile| Some(tile))).collect()
        }
        _ => drawn?,
    };
    if drawn.is_empty() {
        return Err(TextError::new("there is no room: draw walls as #, and floor as spaces"));
    }
    Ok(drawn)
}

/// Whether the reader of levels has passed over a room, or over a row with a choice.
fn is_more(drawn: &Result<Vec<Drawing>, TextError>, levels: &[Level], text: &str) -> bool {
    levels.is_empty()
        || drawn.as_ref().is_ok_and(|drawn| drawn.len() > levels.len())
        || text.lines().any(|line| is_row(line) && line.contains('?') && line.contains('#'))
}

fn square(symbol: char) -> Option<Option<Tile>> {
    match symbol {
        '?' => Some(None),
        '-' | '_' => Some(Some(Tile::Floor)),
        _ => Tile::from_symbol(symbol).map(Some),
    }
}

fn is_row(line: &str) -> bool {
    line.contains(['#', '?']) && line.trim_end().chars().all(|symbol| square(symbol).is_some())
}

/// Each run of rows. One of walls alone is a rule or a heading.
fn drawings(text: &str) -> Result<Vec<Drawing>, TextError> {
    let is_meant_as_row = |line: &str| {
        let line = line.trim();
        is_row(line) || line.len() > 2 && line.starts_with(['#', '?']) && line.ends_with('#')
    };
    let lines: Vec<_> = text.lines().map(str::trim_end).collect();
    let mut drawings = Vec::new();
    for rows in lines.split(|line| !is_meant_as_row(line)).filter(|rows| rows.len() > 1) {
        for row in rows {
            if let Some((at, symbol)) = row.char_indices().find(|it| square(it.1).is_none()) {
                let offset = row.as_ptr().addr() - text.as_ptr().addr() + at;
                let message =
                    format!("a room has no {symbol:?}; its letters are #?.$*@+ and space");
                return Err(TextError::at_offset(text, offset, message));
            }
        }
        let size = Size::new(rows.iter().map(|row| row.len()).max().unwrap_or(0), rows.len());
        if size.width.max(size.height) > Level::MAX_SIDE - 2 {
            return Err(TextError::new(format!("a room of {size} is too large")));
        }
        let symbol = |cell: Position| rows[cell.row].as_bytes().get(cell.column).copied();
        drawings.push(Grid::from_fn(size, |cell| square(symbol(cell).unwrap_or(b' ').into())?));
    }
    Ok(drawings)
}
