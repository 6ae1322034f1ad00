//! Titles, authors and notes, and the `Key: value` lines among the notes.

use std::iter;

/// Keys that mark a line as a note wherever it stands. Other text with a colon may be a title.
const KNOWN_KEYS: &str = "author|author comment|boxorder|collection|comment|comment-end|\
    comment_end|copyright|date|date created|date of last change|description|difficulty|e-mail|\
    email|game|goalorder|homepage|id|optimality|optimizer|other title|search|set|solution|solver|time|title|\
    url|web site|website";
const LONGEST_KEY: usize = 32;

/// The text that goes with a collection or a level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct About {
    /// Its name.
    pub title: Option<String>,
    /// Who made it.
    pub author: Option<String>,
    /// All other lines, as they were written.
    pub notes: String,
}

impl About {
    /// The keys of a file's notes that hold for each of its levels.
    pub(super) const INHERITED: [&str; 5] = ["Set", "Copyright", "Email", "Homepage", "Game"];

    /// The value of the first `Key: value` note with this key, in any letter case.
    pub fn property(&self, key: &str) -> Option<&str> {
        self.properties(key).next()
    }

    /// The values of all the notes with this key.
    pub fn properties(&self, key: &str) -> impl Iterator<Item = &str> {
        let lines = note_lines(&self.notes).filter(|line| !line.is_comment);
        lines.filter_map(move |line| value_of(line.text, key).filter(|value| !value.is_empty()))
    }

    /// Makes `Key: value` the last note, and the only one with its key.
    pub fn set_property(&mut self, key: &str, value: &str) {
        self.set_properties(key, [value]);
    }

    /// Makes notes with this key and these values the last, and the only ones with it.
    pub fn set_properties(&mut self, key: &str, values: impl IntoIterator<Item: AsRef<str>>) {
        let old = std::mem::take(&mut self.notes);
        let kept = note_lines(&old).filter(|l| l.is_comment || value_of(l.text, key).is_none());
        kept.for_each(|line| add_line(&mut self.notes, line.text));
        trim_end(&mut self.notes);
        for value in values {
            add_line(&mut self.notes, &format!("{key}: {}", one_line(value.as_ref())));
        }
    }

    /// The author, or failing that the holder of the copyright.
    pub fn credit(&self) -> Option<&str> {
        self.author.as_deref().or_else(|| self.property("Copyright"))
    }

    /// Whether it has notes that its levels do not inherit.
    pub(super) fn has_other_notes(&self) -> bool {
        let is_inherited = |line| Self::INHERITED.iter().any(|key| value_of(line, key).is_some());
        self.notes.lines().any(|line| !line.is_empty() && !is_inherited(line))
    }
}

/// A line of notes.
#[derive(Clone, Copy)]
pub(super) struct NoteLine<'a> {
    pub text: &'a str,
    /// Whether it is part of a `Comment:` ... `Comment-End:` block, where no line has a meaning.
    pub is_comment: bool,
}

pub(super) fn note_lines(mut notes: &str) -> impl Iterator<Item = NoteLine<'_>> {
    let mut comment_left = 0;
    iter::from_fn(move || {
        let line = notes.split_inclusive('\n').next()?;
        if comment_left == 0 {
            comment_left = comment_block(notes).unwrap_or(0);
        }
        let is_comment = comment_left > 0;
        comment_left = comment_left.saturating_sub(line.len());
        notes = &notes[line.len()..];
        Some(NoteLine { text: line.trim_end(), is_comment })
    })
}

/// The lines of some notes that are not blank, but a comment block as one.
pub(crate) fn note_units(notes: &str) -> impl Iterator<Item = String> {
    let mut lines = note_lines(notes);
    iter::from_fn(move || {
        let first = lines.find(|line| !line.text.is_empty())?;
        let (mut unit, mut is_open) = (first.text.to_owned(), first.is_comment);
        while let Some(line) = is_open.then(|| lines.next()).flatten() {
            add_line(&mut unit, line.text);
            is_open = !ends_comment(line.text);
        }
        Some(unit)
    })
}

/// Whether a title only numbers a level or says what kind of moves follow, as writers make them up.
pub(crate) fn is_plain_title(title: &str) -> bool {
    const WORDS: [&str; 7] = ["", "level", "solution", "snapshot", "savegame", "saved", "game"];
    let mut words = title.split(|symbol: char| symbol.is_ascii_digit() || " /:#.".contains(symbol));
    words.all(|word| WORDS.iter().any(|plain| plain.eq_ignore_ascii_case(word)))
}

/// The length of the comment block that starts `text`. A `Comment:` that no `Comment-End:` answers
/// is an ordinary note.
pub(super) fn comment_block(text: &str) -> Option<usize> {
    let opens = |line: &str| value_of(line, "Comment").is_some();
    let mut lines = text.split_inclusive('\n');
    let mut length = lines.next().filter(|line| opens(line))?.len();
    for line in lines.take_while(|line| !opens(line)) {
        length += line.len();
        if ends_comment(line) {
            return Some(length);
        }
    }
    None
}

pub(super) fn ends_comment(line: &str) -> bool {
    let word = without_markers(line).split(':').next().unwrap_or_default().trim_end();
    word.eq_ignore_ascii_case("Comment-End") || word.eq_ignore_ascii_case("Comment_End")
}

/// The value of a `Key: value` line with this key.
pub(super) fn value_of<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    key_and_value(line).filter(|(found, _)| found.eq_ignore_ascii_case(key)).map(|(_, value)| value)
}

pub(super) fn is_known_property(line: &str) -> bool {
    key_and_value(line)
        .is_some_and(|(key, _)| KNOWN_KEYS.split('|').any(|known| known.eq_ignore_ascii_case(key)))
}

fn key_and_value(line: &str) -> Option<(&str, &str)> {
    let line = without_markers(line);
    let colon = line.bytes().take(LONGEST_KEY).position(|byte| byte == b':')?;
    Some((line[..colon].trim_end(), line[colon + 1..].trim()))
}

/// The line without the `;` of a comment and the `>` of a quoted mail.
pub(super) fn without_markers(line: &str) -> &str {
    line.trim_start_matches(|symbol: char| symbol.is_whitespace() || ";>".contains(symbol))
        .trim_end()
}

/// Adds a line to notes, which never start with a blank one.
pub(crate) fn add_line(notes: &mut String, line: &str) {
    if !notes.is_empty() {
        notes.push('\n');
    }
    notes.push_str(line.trim_end());
}

/// Notes never end with a blank line either.
pub(super) fn trim_end(notes: &mut String) {
    notes.truncate(notes.trim_end().len());
}

pub(super) fn one_line(text: &str) -> String {
    text.trim().replace(['\n', '\r'], " ")
}

pub(super) fn non_empty(text: &str) -> Option<String> {
    Some(text.trim()).filter(|text| !text.is_empty()).map(str::to_owned)
}
