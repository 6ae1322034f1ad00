//! Writes SLC, and says what it has no place for.

use std::io::{self, Write};

use super::PROPERTIES;
use crate::format::about::value_of;
use crate::format::{Collection, Puzzle};

pub(in crate::format) fn write(collection: &Collection, out: &mut dyn Write) -> io::Result<()> {
    let about = &collection.about;
    let title = about.title.as_deref().or_else(|| about.property("Set")).unwrap_or_default();
    let mut description: Vec<&str> = about.notes.lines().collect();
    let mut properties = String::new();
    for (element, key) in PROPERTIES {
        if let Some(value) = about.property(key) {
            properties += &format!("  <{element}>{}</{element}>\n", escaped(value));
            description.retain(|line| value_of(line, key) != Some(value));
        }
    }
    writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<SokobanLevels>")?;
    writeln!(out, "  <Title>{}</Title>", escaped(title))?;
    writeln!(out, "  <Description>{}</Description>", escaped(description.join("\n").trim()))?;
    writeln!(out, "{properties}  <LevelCollection{}>", copyright(about.credit()))?;
    for (index, puzzle) in collection.puzzles.iter().enumerate() {
        write_level(puzzle, index + 1, out)?;
    }
    writeln!(out, "  </LevelCollection>\n</SokobanLevels>")
}

fn write_level(puzzle: &Puzzle, number: usize, out: &mut dyn Write) -> io::Result<()> {
    let rows = puzzle.board.plain_rows().unwrap_or_else(|| puzzle.board.written_rows());
    let id = puzzle.about.title.as_deref().map_or_else(|| number.to_string(), escaped);
    let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
    let (height, copyright) = (rows.len(), copyright(puzzle.about.credit()));
    writeln!(out, r#"    <Level Id="{id}" Width="{width}" Height="{height}"{copyright}>"#)?;
    for row in rows {
        writeln!(out, "      <L>{}</L>", escaped(&row))?;
    }
    writeln!(out, "    </Level>")
}

pub(in crate::format) fn losses(collection: &Collection) -> Vec<String> {
    let count = |of: fn(&Puzzle) -> usize| collection.puzzles.iter().map(of).sum::<usize>();
    let abouts = collection.puzzles.iter().map(|puzzle| &puzzle.about).chain([&collection.about]);
    let texts = abouts.flat_map(|about| about.title.iter().chain(&about.author));
    let forbidden =
        texts.chain([&collection.about.notes]).flat_map(|text| text.matches(is_forbidden));
    let kinds = [
        ("solutions", count(|puzzle| puzzle.saved_games.len())),
        ("notes on levels", count(|puzzle| usize::from(!puzzle.about.notes.is_empty()))),
        ("a label beside a title", count(|puzzle| usize::from(puzzle.label.is_some()))),
        ("control characters", forbidden.count()),
    ];
    let lost = kinds.into_iter().filter(|&(_, count)| count > 0);
    lost.map(|(kind, count)| format!("SLC cannot hold {kind}: {count} left out")).collect()
}

fn copyright(holder: Option<&str>) -> String {
    holder.map(|holder| format!(r#" Copyright="{}""#, escaped(holder))).unwrap_or_default()
}

fn escaped(text: &str) -> String {
    quick_xml::escape::escape(text.replace(is_forbidden, "\u{FFFD}")).replace('\t', "&#9;")
}

/// XML has no way to write these, not even as references.
fn is_forbidden(symbol: char) -> bool {
    matches!(symbol, '\0'..='\x08' | '\x0B' | '\x0C' | '\x0E'..='\x1F' | '\u{FFFE}' | '\u{FFFF}')
}
