//! Boards that were copied out of a program's source: in quotes, or behind comment marks. Or
//! out of the MF8 forum, which has letters of its own between `[soko=W,H]` and `[/soko]`.

use super::sok::{Kind, classify};

const QUOTES: [char; 3] = ['"', '\'', '`'];
/// A run of these starts a comment in some language. `#` and `--` are squares, and do no harm.
const COMMENT_MARKS: [char; 5] = [';', '/', '%', '!', '\''];

const FORUM_TAGS: [&str; 2] = ["[soko", "[/soko]"];

/// Each costs the length of its line.
const MOST_FENCES: usize = 100;

/// A text with the quotes and comment marks taken off its lines.
pub(super) struct Unwrapped {
    pub text: String,
    /// For each line, how many characters it lost at its start.
    pub margins: Vec<usize>,
}

/// Whether `text` could hold a pasted board that passes for a faulty one.
pub(super) fn has_quotes(text: &str) -> bool {
    text.contains(QUOTES)
}

pub(super) fn has_fenced_board(text: &str) -> bool {
    let opens_board = |(at, _)| text[at..].lines().nth(1).is_some_and(|l| classify(l) == Kind::Row);
    // A search for one character is many times faster.
    text.contains('`') && text.match_indices("```").take(MOST_FENCES).any(opens_board)
}

pub(super) fn has_forum_board(text: &str) -> bool {
    text.contains('[') && text.contains(FORUM_TAGS[1])
}

/// Takes the tags off a line of a forum's board, and gives it the usual letters.
fn forum_row(line: &str, is_inside: &mut bool) -> Option<String> {
    let opened = line.split_once(FORUM_TAGS[0]).and_then(|(_, rest)| rest.split_once(']'));
    let row = opened.map(|(_, row)| row).or(is_inside.then_some(line))?;
    let closed = row.split_once(FORUM_TAGS[1]);
    *is_inside = closed.is_none();
    Some(closed.map_or(row, |(row, _)| row).replace('H', "#").replace('a', "@").replace('x', "+"))
}

pub(super) fn starts_with_block_comment(text: &str) -> bool {
    text.trim_start().starts_with("/*")
}

pub(super) fn unwrap(text: &str) -> Unwrapped {
    let mut unwrapped = Unwrapped { text: String::new(), margins: Vec::new() };
    let (mut in_block_comment, mut in_forum_board, mut after_row) = (false, false, false);
    for line in text.lines() {
        let code = line.trim_start();
        in_block_comment |= code.starts_with("/*");
        let forum = forum_row(line, &mut in_forum_board).map(|row| (0, row));
        let quoted = forum.or_else(|| quoted_rows(line, after_row));
        after_row = quoted.is_some();
        let (start, content) = quoted.unwrap_or_else(|| {
            let rest = match code {
                _ if in_block_comment && code.starts_with(['/', '*']) => without_stars(code),
                _ if code.starts_with(COMMENT_MARKS) => code.trim_start_matches(COMMENT_MARKS),
                _ => line,
            };
            (line.len() - rest.len(), rest.trim_end().trim_end_matches("*/").to_owned())
        });
        in_block_comment &= !code.contains("*/");
        unwrapped.margins.push(line[..start].chars().count());
        unwrapped.text.extend([content.as_str(), "\n"]);
    }
    unwrapped
}

/// A line of a C comment, without the `/*`, `*` or `*/` that starts it.
fn without_stars(line: &str) -> &str {
    let marks = ["/**", "/*", "*/", "*"];
    marks.into_iter().find_map(|mark| line.strip_prefix(mark)).unwrap_or(line)
}

/// The rows in the strings of a line, joined by `|`, and where the first starts. A row without a
/// wall counts only after another row.
fn quoted_rows(line: &str, after_row: bool) -> Option<(usize, String)> {
    let quote = line.chars().find(|symbol| QUOTES.contains(symbol))?;
    let pieces: Vec<&str> = line.split(quote).collect();
    // A string of many lines closes on its last row.
    let first = usize::from(pieces.len() % 2 == 1 || classify(pieces[0]) != Kind::Row);
    let is_row = |row: &&str| {
        !row.is_empty() && (row.len() == 1 || !matches!(classify(row), Kind::Text | Kind::Moves))
    };
    let strings = pieces.iter().skip(first).step_by(2);
    let rows: Vec<&str> = strings.flat_map(|text| text.split("\\n")).filter(is_row).collect();
    let start = rows.first().and_then(|row| line.find(&format!("{quote}{row}")));
    // A grid of characters has a string for each square.
    let joint = if rows.iter().all(|row| row.len() == 1) { "" } else { "|" };
    let content = rows.join(joint).replace(' ', "-");
    let is_board = content.contains('#') || after_row && !content.is_empty();
    (is_board && classify(&content) != Kind::Text).then(|| (start.map_or(0, |at| at + 1), content))
}
