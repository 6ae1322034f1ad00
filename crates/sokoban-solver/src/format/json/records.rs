//! Finds the levels in a JSON value, whatever its keys and however it is nested.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value;
use serde_json::value::RawValue;

use crate::format::About;
use crate::format::about::{add_line, non_empty, one_line};

/// The keys whose value is the board, whatever it looks like.
pub(super) const BOARD_KEYS: [&str; 2] = ["board", "map"];
/// Each wrapper costs one more pass over what it holds.
const MOST_WRAPPERS: usize = 8;

/// The text of what should be one level.
#[derive(Clone)]
pub(super) struct Record<'a> {
    pub text: &'a str,
    /// Its key, in an object that holds several levels.
    pub key: Option<String>,
    /// What the nearest object round it says.
    pub wrapper: Arc<About>,
}

pub(in crate::format) fn starts_object(text: &str) -> bool {
    let object = at_next_value(text).strip_prefix('{');
    object.is_some_and(|fields| fields.trim_start().starts_with('"'))
}

/// Passes over Markdown fences, `//` comments and the punctuation of an array of objects, so that
/// one bad object does not cost the others.
pub(super) fn at_next_value(mut text: &str) -> &str {
    loop {
        text =
            text.trim_start_matches(|symbol: char| symbol.is_whitespace() || ",]".contains(symbol));
        text = match text.strip_prefix('[').map(str::trim_start) {
            Some(inside) if inside.starts_with(['{', '/']) => inside,
            _ if text.starts_with("```") || text.starts_with("//") => {
                text.split_once('\n').map_or("", |(_, rest)| rest)
            }
            _ => return text,
        };
    }
}

/// The records in a `value`, in order, and what it says of itself if it is a wrapper. There are none
/// if it has no board.
pub(super) fn records_of(value: &str) -> (Vec<Record<'_>>, Arc<About>) {
    let mut records = Vec::new();
    let about =
        collect(Record { text: value, key: None, wrapper: Arc::default() }, 0, &mut records);
    (records, about)
}

fn collect<'a>(value: Record<'a>, depth: usize, records: &mut Vec<Record<'a>>) -> Arc<About> {
    let parts = if depth < MOST_WRAPPERS { parts_of(value.text) } else { Vec::new() };
    let boards: Vec<_> =
        parts.iter().filter_map(|(key, text)| key.as_deref().filter(|_| is_board(text))).collect();
    if is_board(value.text)
        || boards.len() == 1
        || boards.iter().any(|key| BOARD_KEYS.contains(key))
    {
        records.push(value);
        return Arc::default();
    }
    let (about, first) = (Arc::new(about_of(&parts)), records.len());
    let wrapper = if *about == About::default() { value.wrapper } else { about.clone() };
    let mut has_board = false;
    for (key, text) in parts {
        let (part, before) = (Record { text, key, wrapper: wrapper.clone() }, records.len());
        collect(part.clone(), depth + 1, records);
        has_board |= records.len() > before;
        // In a list of levels, one without a board is reported.
        records.extend((records.len() == before && part.key.is_none()).then_some(part));
    }
    records.truncate(if has_board { usize::MAX } else { first });
    about
}

/// The items of an array, or the fields of an object in the order of the text.
fn parts_of(text: &str) -> Vec<(Option<String>, &str)> {
    let items = serde_json::from_str::<Vec<&RawValue>>(text)
        .into_iter()
        .flatten()
        .map(|it| (None, it.get()));
    let fields = serde_json::from_str::<BTreeMap<String, &RawValue>>(text).into_iter().flatten();
    let mut parts: Vec<_> =
        items.chain(fields.map(|(key, value)| (Some(key), value.get()))).collect();
    parts.sort_by_key(|(_, text)| text.as_ptr());
    parts
}

fn about_of(parts: &[(Option<String>, &str)]) -> About {
    let mut about = About::default();
    for (key, text) in
        parts.iter().filter(|(_, text)| !text.starts_with(['[', '{', 'n']) && !is_board(text))
    {
        let text = one_line(&serde_json::from_str(text).unwrap_or_else(|_| text.to_string()));
        match key.as_deref().map(|key| (key, key.to_lowercase())) {
            Some((_, key)) if about.title.is_none() && ["title", "name"].contains(&&*key) => {
                about.title = non_empty(&text)
            }
            Some((_, key)) if key == "author" => about.author = non_empty(&text),
            Some((key, _)) => add_line(&mut about.notes, &format!("{}: {text}", one_line(key))),
            None => {}
        }
    }
    about
}

fn is_board(text: &str) -> bool {
    // A larger value holds several.
    const LONGEST: usize = 1 << 20;
    let value = Some(text).filter(|it| it.len() < LONGEST && !it.contains('{'));
    value.and_then(|it| serde_json::from_str(it).ok()).is_some_and(|it| board_in(&it).is_some())
}

/// The rows of a value that looks like one board.
pub(super) fn board_in(value: &Value) -> Option<String> {
    let is_whole = |text: &str| text.contains('#') && text.trim().contains(['\n', '|']);
    let has_boards =
        value.as_array().is_some_and(|rows| rows.iter().filter_map(Value::as_str).any(is_whole));
    let is_square = |symbol: char| "# @+$*.-_|\n".contains(symbol);
    lines_of(value)
        .filter(|it| !has_boards && is_whole(it) && 2 * it.matches(is_square).count() > it.len())
}

/// One string, a list of rows, or a grid with a string for each square.
pub(super) fn lines_of(value: &Value) -> Option<String> {
    let Value::Array(rows) = value else { return value.as_str().map(str::to_owned) };
    let row = |row: &Value| match row {
        Value::Array(squares) => {
            squares.iter().map(|it| it.as_str().filter(|it| it.len() == 1)).collect()
        }
        _ => row.as_str().map(str::to_owned),
    };
    Some(rows.iter().map(row).collect::<Option<Vec<_>>>()?.join("\n"))
}
