//! Boards as the player takes them: XSB rows of one length joined by `|`, with `-` for the floor
//! outside the walls. A cell is its index in reading order.

use sokoban_solver::{Grid, Level, LevelError, Position, Size, Tile};

pub fn read(board: &str) -> Result<Level, LevelError> {
    let rows: Vec<&[u8]> = board.split('|').map(str::as_bytes).collect();
    let tile = |cell: Position| Tile::from_symbol(char::from(*rows[cell.row].get(cell.column)?));
    let size = Size::new(rows[0].len(), rows.len());
    Level::new(Grid::from_fn(size, |cell| tile(cell).unwrap_or(Tile::Floor)))
}

pub fn write(level: &Level) -> String {
    let inside = level.inside();
    write_symbols(&Grid::from_fn(level.size(), |cell| match level.tiles()[cell] {
        Tile::Floor if !inside[cell] => '-',
        tile => tile.symbol(),
    }))
}

pub fn write_symbols(symbols: &Grid<char>) -> String {
    symbols.rows().map(String::from_iter).collect::<Vec<_>>().join("|")
}

pub fn position(size: Size, index: usize) -> Position {
    Position::new(index / size.width, index % size.width)
}
