//! Opening a collection, and saving it with the work on it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem;

use grid_core::text::Decoded;
use serde::Deserialize;
use serde_json::{Value, json};
use sokoban_solver::{About, Collection, Puzzle, Reader, TextError};

use super::{board, work};
use crate::reply::{Answer, Refusal};

pub fn decode(file: &mut Vec<u8>) -> Answer {
    Ok(grid_core::text::decode(mem::take(file))?.into())
}

/// `encoding` is empty to tell it from the bytes.
pub fn open(encoding: String, file: &mut Vec<u8>, open: &mut Collection) -> Answer {
    let bytes = mem::take(file);
    let encoding = (!encoding.is_empty()).then(|| encoding.parse()).transpose()?;
    let Decoded { text, form, .. } = Decoded::new(bytes, encoding)?;
    let collection = Collection::from(Reader::new(&text).map_err(without_flags)?);
    // One faulty level costs a collection nothing, but by itself it leaves nothing to open.
    if let [only] = &collection.puzzles[..] {
        only.level()?;
    }
    *open = collection;
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    Ok(json!({
        "id": format!("{:x}", hasher.finish()),
        "title": open.about.title,
        "credit": open.about.credit(),
        "guess": form.guess().map(|encoding| encoding.to_string()),
        "levels": open.puzzles.iter().map(describe).collect::<Value>(),
    }))
}

/// The only advice that names a flag is that for moves without a board.
fn without_flags(error: TextError) -> TextError {
    match error.hint().is_some_and(|hint| hint.contains("`--")) {
        true => error.with_hint("these are moves: open their level, and paste them there"),
        false => error,
    }
}

fn describe(puzzle: &Puzzle) -> Value {
    let (board, fault) = match puzzle.level() {
        Ok(level) => (board::write(&level), Value::Null),
        Err(error) => {
            let symbols = puzzle.tiles().map(|tiles| tiles.map(|tile| tile.symbol()));
            let board = symbols.as_ref().map(board::write_symbols).unwrap_or_default();
            (board, Refusal(error).to_json())
        }
    };
    let about = &puzzle.about;
    json!({ "title": about.title, "credit": about.credit(), "board": board, "fault": fault })
}

/// A level to write.
#[derive(Deserialize)]
pub struct Entry {
    source: Source,
    records: Vec<String>,
    /// The game that is being played, with a `*` where it stands.
    current: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Source {
    Index(usize),
    Board { board: String, title: Option<String>, author: Option<String> },
}

pub fn sok(entries: Vec<Entry>, open: &Collection) -> Answer {
    let is_of_open = entries.iter().all(|entry| matches!(entry.source, Source::Index(_)));
    let mut puzzles = Vec::new();
    for Entry { source, records, current } in entries {
        let mut puzzle = match source {
            Source::Index(index) => open.puzzles[index].clone(),
            Source::Board { board, title, author } => {
                let rows: Vec<_> = board.split('|').map(String::from).collect();
                let mut puzzle = Puzzle::from_rows(&rows);
                (puzzle.about.title, puzzle.about.author) = (title, author);
                puzzle
            }
        };
        work::merge(&mut puzzle, &records)?;
        if let Some(moves) = current {
            puzzle.add_played(&puzzle.level()?, moves.parse()?);
        }
        puzzles.push(puzzle);
    }
    work::write(if is_of_open { open.about.clone() } else { About::default() }, puzzles)
}
