//! An error in a text, with its place.

use std::fmt;

use super::printable;

/// A long row is cut to this many characters around the column at fault.
const EXCERPT_WIDTH: usize = 100;

/// What is wrong with an input, and where. It displays as:
///
/// ```text
/// map.txt:2:3: 'x' is not a square
///   2 | ..x.
///     |   ^
///   hint: this looks like ...
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    message: String,
    file: Option<String>,
    place: Option<Place>,
    hint: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Place {
    line: usize,
    column: usize,
    excerpt: String,
    /// How many characters of the excerpt come before the column.
    caret: usize,
}

impl TextError {
    /// An error about the input as a whole.
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), file: None, place: None, hint: None }))
    }

    /// An error at a line and column, both from 1. `row` is the text of that line, and the column
    /// counts its characters.
    pub fn at(line: usize, column: usize, row: &str, message: impl Into<String>) -> Self {
        let before = column.saturating_sub(1);
        let skipped = if before < EXCERPT_WIDTH { 0 } else { before - EXCERPT_WIDTH / 2 };
        let mut rest = row.chars().skip(skipped);
        let mut excerpt = String::from(if skipped > 0 { "..." } else { "" });
        let caret = excerpt.len() + before - skipped;
        excerpt.extend(rest.by_ref().take(EXCERPT_WIDTH));
        if rest.next().is_some() {
            excerpt.push_str("...");
        }
        let mut error = Self::new(message);
        error.0.place = Some(Place { line, column, excerpt, caret });
        error
    }

    /// An error at a byte offset into `text`. Takes time in proportion to the offset.
    pub fn at_offset(text: &str, offset: usize, message: impl Into<String>) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        let line = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
        let row = text[start..].lines().next().unwrap_or_default();
        Self::at(line, before[start..].chars().count() + 1, row, message)
    }

    /// Places an error that was found in a piece of a file: its row is on `line` of the file, after
    /// `columns_before` other characters.
    #[must_use]
    pub fn moved_to(mut self, line: usize, columns_before: usize) -> Self {
        if let Some(place) = &mut self.0.place {
            place.line = line;
            place.column += columns_before;
        }
        self
    }

    /// Names the file that the text came from.
    #[must_use]
    pub fn in_file(mut self, name: impl Into<String>) -> Self {
        self.0.file = Some(name.into());
        self
    }

    /// Adds advice, shown after the row.
    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// The cause alone.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The advice, if there is any.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// The line, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.line)
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.column)
    }

    /// The file, place, cause and advice on one line, for a table or a JSON field.
    pub fn summary(&self) -> String {
        match self.hint() {
            Some(hint) => format!("{} ({hint})", self.headline()),
            None => self.headline(),
        }
    }

    fn headline(&self) -> String {
        let Details { message, file, place, .. } = &*self.0;
        match (file, place) {
            (Some(file), Some(at)) => format!("{file}:{}:{}: {message}", at.line, at.column),
            (None, Some(at)) => format!("line {}, column {}: {message}", at.line, at.column),
            (Some(file), None) => format!("{file}: {message}"),
            (None, None) => message.clone(),
        }
    }
}

impl fmt::Display for TextError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.headline()))?;
        if let Some(Place { line, excerpt, caret, .. }) = &self.0.place {
            let margin = line.to_string().len();
            write!(f, "\n  {line} | {}", printable(excerpt))?;
            write!(f, "\n  {:margin$} | {:caret$}^", "", "")?;
        }
        match self.hint() {
            Some(hint) => write!(f, "\n  hint: {}", printable(hint)),
            None => Ok(()),
        }
    }
}

impl std::error::Error for TextError {}

#[cfg(test)]
mod tests {
    use super::TextError;

    #[test]
    fn the_caret_is_under_the_fault() {
        let error = TextError::at_offset("..\né.x.\n", 6, "bad").in_file("f").with_hint("try");
        assert_eq!(error.to_string(), "f:2:3: bad\n  2 | é.x.\n    |   ^\n  hint: try");
    }

    #[test]
    fn a_long_row_is_cut_around_the_fault() {
        let row = format!("{0}x{0}", ".".repeat(100_000));
        let shown = TextError::at(1, 100_001, &row, "bad").to_string();
        let lines: Vec<_> = shown.lines().collect();
        assert!(lines[1].len() < 120);
        assert_eq!(lines[1].find('x'), lines[2].find('^'));
    }
}
