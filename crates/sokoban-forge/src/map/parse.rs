//! Reading a map in the contest's letters.

use std::str::FromStr;

use grid_core::text::{Legend, TextError};
use grid_core::{Grid, Position, Size};
use sokoban_solver::Collection;

use super::Map;

/// The inputs that people confuse with a map.
const OTHER_PUZZLES: [Legend; 2] = [
    Legend::new("a Sokoban level", "sokoban-solver", "#.@+$* -_", &["@+", "$*"]),
    Legend::new("a Skywars map", "skywars", "#.T*", &["T", "*"]),
];

/// A line of the text that holds a row of the map, without the space around it.
struct Row<'a> {
    /// Where `letters` starts in the text, in bytes.
    offset: usize,
    letters: &'a str,
}

impl Map {
    /// Reads the contest's letters, or the one level of any level file, which must have one box.
    ///
    /// # Errors
    /// That of the letters, if it is neither.
    pub fn from_any_format(text: &str) -> Result<Self, TextError> {
        let as_level = || match text.parse::<Collection>().ok()?.puzzles.as_slice() {
            [only] => Self::from_level(&only.level().ok()?),
            _ => None,
        };
        text.parse().or_else(|error| as_level().ok_or(error))
    }
}

/// Takes text as [`grid_core::text::decode`] leaves it. Blank lines around the map and spaces
/// around its rows are passed over.
impl FromStr for Map {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        parse(text).map_err(|error| Legend::explain(&OTHER_PUZZLES, text, error))
    }
}

fn parse(text: &str) -> Result<Map, TextError> {
    let rows = rows(text)?;
    let size = Size::new(rows[0].letters.len(), rows.len());
    if let Some(row) = rows.iter().find(|row| row.letters.len() != size.width) {
        let width = row.letters.len();
        let message =
            format!("wrong size: this row has {width} cells, and the first has {}", size.width);
        return Err(TextError::at_offset(text, row.offset + width.min(size.width), message));
    }
    Map::check_size(size).map_err(|error| TextError::new(format!("wrong size: {error}")))?;

    let letters = Grid::from_fn(size, |cell| rows[cell.row].letters.as_bytes()[cell.column]);
    let only = |letter: u8, name: &str| -> Result<Position, TextError> {
        let mut cells = size.positions().filter(|&cell| letters[cell] == letter);
        let letter = char::from(letter);
        match (cells.next(), cells.next()) {
            (Some(cell), None) => Ok(cell),
            (None, _) => Err(TextError::new(format!("wrong counts: no {name} ({letter})"))),
            (_, Some(second)) => {
                let message = format!("wrong counts: a second {name} ({letter})");
                Err(TextError::at_offset(text, rows[second.row].offset + second.column, message))
            }
        }
    };
    Ok(Map {
        player: only(b'P', "player")?,
        the_box: only(b'*', "box")?,
        target: only(b'O', "target")?,
        floor: letters.map(|&letter| letter != b'#'),
    })
}

/// At least one row, and only the contest's letters in each.
fn rows(text: &str) -> Result<Vec<Row<'_>>, TextError> {
    let mut rows = Vec::new();
    let mut line_start = text.len() - text.trim_start().len();
    for line in text.trim().split_inclusive('\n') {
        let (offset, letters) = (line_start + line.len() - line.trim_start().len(), line.trim());
        if letters.is_empty() {
            return Err(TextError::at_offset(text, line_start, "a blank line inside the map"));
        }
        if let Some((at, stray)) = letters.char_indices().find(|(_, c)| !"#.P*O".contains(*c)) {
            let message = format!(
                "{stray:?} is not a map's letter: # wall, . floor, P player, * box, O target"
            );
            return Err(TextError::at_offset(text, offset + at, message));
        }
        if rows.len() == *Map::SIDES.end() {
            let message = format!("wrong size: a map has at most {} rows", rows.len());
            return Err(TextError::at_offset(text, offset, message));
        }
        rows.push(Row { offset, letters });
        line_start += line.len();
    }
    if rows.is_empty() {
        Err(TextError::new("there is no map: the input is empty"))
    } else {
        Ok(rows)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error(text: &str) -> String {
        text.parse::<Map>().unwrap_err().summary()
    }

    #[test]
    fn space_around_a_map_is_passed_over() {
        let map: Map = "\n \n  P*O \r\n  .#.\t\n  ...\n\n".parse().unwrap();
        assert_eq!(map.to_string(), "P*O\n.#.\n...\n");
        assert_eq!(map.to_level().to_string(), "#####\n#@$.#\n# # #\n#   #\n#####\n");
    }

    #[test]
    fn errors_name_their_place() {
        assert!(error("\nP*O\n..\n...").starts_with("line 3, column 3: wrong size"));
        assert!(error("P*O\n....\n...").starts_with("line 2, column 4: wrong size"));
        assert!(error("P*O\n .é.\n...").starts_with("line 2, column 3: 'é' is not"));
        assert_eq!(error("P*O\n...\n..*"), "line 3, column 3: wrong counts: a second box (*)");
        assert_eq!(error("P*O\n\n...\n..."), "line 2, column 1: a blank line inside the map");
        assert_eq!(error("P*.\n...\n..."), "wrong counts: no target (O)");
    }

    #[test]
    fn sizes_past_the_limits_are_refused() {
        assert_eq!(error("P*O\n"), "wrong size: a map is 3 to 100 cells a side, not 3x1");
        assert!(error(&"...\n".repeat(101)).ends_with("a map has at most 100 rows"));
        assert!(error(&format!("{:.<101}\n", "").repeat(3)).ends_with("not 101x3"));
    }
}
