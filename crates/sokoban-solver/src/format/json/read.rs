//! From JSON's records to puzzles.

use std::sync::Arc;
use std::vec;

use grid_core::text::TextError;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::records::{
    BOARD_KEYS, Record, at_next_value, board_in, lines_of, records_of, starts_object,
};
use crate::format::about::{add_line, non_empty, one_line};
use crate::format::board::BoardText;
use crate::format::{About, Puzzle, SavedGame};
use crate::outcome::Objective;

/// Fields that follow from the board and the moves, and so need no note.
const DERIVED: [&str; 9] =
    ["id", "pushes", "moves", "steps", "box_lines", "box_changes", "optimal", "passes", "error"];
const NO_BOARD: &str = "this object needs a `board`: a list of rows, or one string";

/// `None` unless `text` is JSON with a board.
pub(in crate::format) fn read(text: &str) -> Option<(About, Puzzles<'_>)> {
    let rest = Some(at_next_value(text)).filter(|rest| rest.starts_with(['{', '[']))?;
    let (records, about) = first_value(rest).map(records_of).unwrap_or_default();
    let has_key =
        || starts_object(text) && BOARD_KEYS.iter().any(|key| text.contains(&format!("\"{key}\"")));
    let puzzles =
        Puzzles { text, rest, line: (1, 0), records: Vec::new().into_iter(), about: about.clone() };
    (!records.is_empty() || has_key()).then(|| (About::clone(&about), puzzles))
}

/// The fault of a text that starts as JSON does.
pub(in crate::format) fn fault(text: &str) -> Option<TextError> {
    let rest = Some(at_next_value(text)).filter(|_| starts_object(text))?;
    let error = first_value(rest).err()?;
    let lines_before: usize =
        rest.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let offset = text.len() - rest.len() + lines_before + error.column().saturating_sub(1);
    Some(TextError::at_offset(text, text.floor_char_boundary(offset), in_words(&error)))
}

/// Its own line and column count from the value, and not from the file's start.
fn in_words(error: &serde_json::Error) -> String {
    format!("bad JSON: {}", error.to_string().split(" at line ").next().unwrap_or_default())
}

fn first_value(text: &str) -> Result<&str, serde_json::Error> {
    <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(text)).map(RawValue::get)
}

/// A puzzle for each record. One that cannot be read has a board that says why.
#[derive(Clone)]
pub(in crate::format) struct Puzzles<'a> {
    text: &'a str,
    rest: &'a str,
    /// The number of the line that has this byte of the text.
    line: (usize, usize),
    /// What is left of the last value.
    records: vec::IntoIter<Record<'a>>,
    about: Arc<About>,
}

impl Puzzles<'_> {
    /// For parts of the text, in order.
    fn line_of(&mut self, part: &str) -> usize {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        self.line = (self.line.0 + self.text[self.line.1..offset].matches('\n').count(), offset);
        self.line.0
    }

    fn read(&mut self, text: &str, value: serde_json::Result<Value>) -> Puzzle {
        let line = self.line_of(text);
        let read = match value {
            Ok(Value::Object(fields)) => puzzle(fields, line),
            Ok(rows) => puzzle(Map::from_iter([("board".into(), rows)]), line),
            Err(error) => Err(in_words(&error)),
        };
        read.unwrap_or_else(|cause| {
            Puzzle::with_board(BoardText::from_lines(text, line).refused(cause))
        })
    }
}

impl Iterator for Puzzles<'_> {
    type Item = Puzzle;

    fn next(&mut self) -> Option<Puzzle> {
        if let Some(Record { text, key, wrapper }) = self.records.next() {
            let mut puzzle = self.read(text, serde_json::from_str(text));
            puzzle.about.title =
                puzzle.about.title.or(key.and_then(|key| non_empty(&one_line(&key))));
            if wrapper != self.about {
                puzzle.inherit(&wrapper);
            }
            return Some(puzzle);
        }
        let rest = Some(at_next_value(self.rest)).filter(|rest| !rest.is_empty())?;
        let value = first_value(rest);
        let length =
            value.as_ref().map_or_else(|_| rest.find("\n{").unwrap_or(rest.len()), |it| it.len());
        self.rest = &rest[length..];
        // Our own lines need no search for their boards.
        let is_plain = |value: &&&str| value.starts_with("{\"board\":[\"");
        let records = value.as_ref().ok().filter(|it| !is_plain(it)).map(|it| records_of(it).0);
        match records.filter(|records| !records.is_empty()) {
            Some(records) => {
                self.records = records.into_iter();
                self.next()
            }
            None => Some(self.read(&rest[..length], value.and_then(serde_json::from_str))),
        }
    }
}

fn puzzle(mut fields: Map<String, Value>, line: usize) -> Result<Puzzle, String> {
    let named = BOARD_KEYS
        .into_iter()
        .find(|&key| fields.get(key).is_some_and(|it| lines_of(it).is_some()));
    let other =
        || fields.iter().find(|(_, value)| board_in(value).is_some()).map(|(key, _)| key.clone());
    let key = named.map(str::to_owned).or_else(other).ok_or(NO_BOARD)?;
    let mut rows = fields.remove(&key).as_ref().and_then(lines_of).ok_or(NO_BOARD)?;
    if key == "map" && rows.contains('O') && rows.chars().all(|symbol| ".#P*O\n".contains(symbol)) {
        rows = walled_map(&rows);
    }
    let mut puzzle = Puzzle::with_board(BoardText::from_field(rows, line));
    let mut name = |key| take_text(&mut fields, key).and_then(|text| non_empty(&one_line(&text)));
    (puzzle.about.title, puzzle.about.author) =
        (name("title").or_else(|| name("name")), name("author"));
    puzzle.label = name("label");
    puzzle.about.notes = take_notes(&mut fields);

    if let Some(Value::Array(games)) = fields.remove("saved_games") {
        for game in games {
            let mut fields = match game {
                Value::Object(fields) => fields,
                moves => Map::from_iter([("moves".into(), moves)]),
            };
            let mut game = saved_game(&take_text(&mut fields, "moves").unwrap_or_default(), line)?;
            game.title = take_text(&mut fields, "title");
            game.notes = take_notes(&mut fields);
            puzzle.saved_games.push(game);
        }
    }
    if let Some(moves) = take_text(&mut fields, "solution").filter(|moves| !moves.is_empty()) {
        let mut game = saved_game(&moves, line)?;
        game.title = Some("Solution".into());
        if fields.get("optimal") == Some(&Value::Bool(true)) {
            let objective =
                fields.get("objective").map_or(Ok(Objective::Pushes), Objective::deserialize);
            game.notes =
                objective.map(|it| format!("Optimality: {}", it.in_words())).unwrap_or_default();
        }
        if !puzzle.saved_games.iter().any(|known| known.has_same_moves(&game)) {
            puzzle.saved_games.push(game);
        }
    }
    fields.iter().filter_map(as_note).for_each(|note| add_line(&mut puzzle.about.notes, &note));
    Ok(puzzle)
}

/// A field that has no meaning here.
pub(super) fn as_note((key, value): (&String, &Value)) -> Option<String> {
    let text = || value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    (!value.is_null() && (!DERIVED.contains(&key.as_str()) || key == "id" && value.is_number()))
        .then(|| one_line(&format!("{key}: {}", text())))
}

fn take_text(fields: &mut Map<String, Value>, key: &str) -> Option<String> {
    fields.remove(key).filter(|value| !value.is_null()).map(|value| match value {
        Value::String(text) => text,
        other => other.to_string(),
    })
}

fn take_notes(fields: &mut Map<String, Value>) -> String {
    let (text, mut notes) = (take_text(fields, "notes").unwrap_or_default(), String::new());
    text.trim_end().lines().flat_map(|l| l.split('\r')).for_each(|line| add_line(&mut notes, line));
    notes
}

/// The forge's one-box maps have letters of their own, and wall all around.
fn walled_map(map: &str) -> String {
    let border = "#".repeat(map.lines().next().map_or(0, str::len) + 2);
    let squares = map.replace('.', " ").replace('O', ".").replace('*', "$").replace('P', "@");
    format!("{border}\n#{}#\n{border}", squares.replace('\n', "#\n#"))
}

fn saved_game(moves: &str, line: usize) -> Result<SavedGame, String> {
    moves.parse::<SavedGame>().map_err(|error| error.message().to_owned())?;
    Ok(SavedGame::from_lines(&one_line(moves), line, 0))
}
