//! Writes an object a line.

use std::io::{self, Write};

use serde_json::{Map, Value};

use crate::format::{About, Puzzle};

/// Whether `text` is an object a line, each with a `board`, so that [`write_over`] can keep it so.
pub(in crate::format) fn is_line_by_line(text: &str) -> bool {
    let has_board =
        |line| serde_json::from_str::<Map<_, _>>(line).is_ok_and(|it| it.contains_key("board"));
    text.lines().all(|line| line.trim().is_empty() || has_board(line))
}

/// Writes such a `text` again. Of its `puzzles`, those marked as changed get new notes and games, and
/// keep their other fields.
#[cfg(feature = "files")]
pub(crate) fn write_over(
    text: &str,
    mut puzzles: impl Iterator<Item = (Puzzle, bool)>,
    out: &mut dyn Write,
) -> io::Result<()> {
    for line in text.lines() {
        let next = (!line.trim().is_empty()).then(|| puzzles.next()).flatten();
        let Some((mut puzzle, true)) = next else {
            writeln!(out, "{line}")?;
            continue;
        };
        let mut old: Map<String, Value> = serde_json::from_str(line)?;
        let others: Vec<_> = old.iter().filter_map(super::read::as_note).collect();
        let notes = puzzle.about.notes.lines().filter(|line| !others.iter().any(|it| it == line));
        puzzle.about.notes = notes.collect::<Vec<_>>().join("\n");
        let new = fields_of(&puzzle);
        let is_same =
            new.iter().any(|(key, value)| *key == "solution" && old.get(*key) == Some(value));
        let new = new.map(|(key, value)| match old.remove(key) {
            Some(own) if ["board", "id"].contains(&key) || key == "optimal" && is_same => {
                (key, own)
            }
            _ => (key, value),
        });
        write_fields(
            new.into_iter().chain(old.iter().map(|(key, value)| (key.as_str(), value.clone()))),
            out,
        )?;
    }
    Ok(())
}

/// Writes a line.
pub(in crate::format) fn write(puzzle: &Puzzle, out: &mut dyn Write) -> io::Result<()> {
    write_fields(fields_of(puzzle), out)
}

/// The fields of the forge describe the solution with the fewest pushes.
fn fields_of(puzzle: &Puzzle) -> [(&'static str, Value); 13] {
    let level = puzzle.level().ok();
    let solutions = puzzle.saved_games.iter();
    let solutions = solutions.filter_map(|game| Some((game, game.metrics_on(level.as_ref()?)?)));
    let best = solutions.min_by_key(|(_, metrics)| (metrics.pushes, metrics.moves));
    let solution = best.and_then(|(game, _)| Some(game.solution_on(level.as_ref()?)?.to_string()));
    let metrics = best.map(|(_, metrics)| metrics);
    let games = puzzle.saved_games.iter().map(|game| {
        serde_json::json!({ "title": game.title, "moves": game.written(), "notes": game.notes })
    });
    let About { title, author, notes } = &puzzle.about;
    [
        ("board", puzzle.board.rows().into()),
        ("solution", solution.into()),
        ("pushes", metrics.map(|metrics| metrics.pushes).into()),
        ("moves", metrics.map(|metrics| metrics.moves).into()),
        ("box_lines", metrics.map(|metrics| metrics.box_lines).into()),
        ("box_changes", metrics.map(|metrics| metrics.box_changes).into()),
        // A file's claim is no proof.
        ("optimal", metrics.map(|_| false).into()),
        ("id", level.as_ref().map(|level| level.id().to_string()).into()),
        ("title", title.as_deref().into()),
        ("author", author.as_deref().into()),
        ("label", puzzle.label.as_deref().into()),
        ("notes", notes.as_str().into()),
        ("saved_games", games.collect()),
    ]
}

fn write_fields<'a>(
    fields: impl IntoIterator<Item = (&'a str, Value)>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut before = '{';
    for (key, value) in fields {
        write!(out, "{}{}:{value}", std::mem::replace(&mut before, ','), Value::from(key))?;
    }
    writeln!(out, "}}")
}
