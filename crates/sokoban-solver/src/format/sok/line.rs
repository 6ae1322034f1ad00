//! What one line could be, without looking at its neighbours.

use crate::format::run_length::{self, is_well_formed};

/// Web pages keep a row's spaces by writing them as this.
pub(in crate::format) const NO_BREAK_SPACE: char = '\u{A0}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::format) enum Kind {
    Blank,
    /// One or more rows of a board.
    Row,
    /// Mostly squares. It stays with a board that it touches, so that its fault is reported.
    Damaged,
    /// Part of a board only between two of its rows, as a row of nothing but floor is.
    Interior,
    Moves,
    Text,
}

// The classes of characters, as bits, so that one pass finds all that a line holds.
const WALL: u16 = 1;
const FLOOR: u16 = 1 << 1;
const SPACE: u16 = 1 << 2;
const PIECE: u16 = 1 << 3;
const STAR: u16 = 1 << 4;
const COUNT: u16 = 1 << 5;
const ROW_END: u16 = 1 << 6;
const STEP: u16 = 1 << 7;
const JUMP: u16 = 1 << 8;
const COMMA: u16 = 1 << 9;
const OTHER: u16 = 1 << 10;
const IN_ROWS: u16 = WALL | FLOOR | SPACE | PIECE | STAR | COUNT | ROW_END;
const IN_MOVES: u16 = STEP | SPACE | STAR | COUNT | JUMP | COMMA;

const CLASSES: [u16; 256] = {
    let mut classes = [OTHER; 256];
    let mut byte = 0;
    while byte < 128 {
        classes[byte as usize] = match byte {
            b'#' => WALL,
            b'-' | b'_' => FLOOR,
            b' ' | b'\t' => SPACE,
            b'@' | b'+' | b'$' | b'.' | b'p' | b'P' | b'b' | b'B' => PIECE,
            b'*' => STAR,
            b'|' => ROW_END,
            b',' => COMMA,
            b'[' | b']' | b'{' | b'}' => JUMP,
            _ if run_length::is_syntax(byte) => COUNT,
            _ if is_step(byte) => STEP,
            _ => OTHER,
        };
        byte += 1;
    }
    classes
};

pub(in crate::format) const fn is_step(byte: u8) -> bool {
    matches!(byte.to_ascii_lowercase(), b'l' | b'u' | b'r' | b'd')
}

fn classes_in(text: &str) -> u16 {
    text.bytes().fold(0, |classes, byte| classes | CLASSES[usize::from(byte)])
}

pub(in crate::format) fn classify(line: &str) -> Kind {
    let line = unquoted(line).trim();
    let classes = classes_in(line);
    if line.is_empty() {
        Kind::Blank
    } else if classes & OTHER != 0 && line.contains(NO_BREAK_SPACE) {
        classify(&line.replace(NO_BREAK_SPACE, " "))
    } else if classes & !IN_ROWS == 0 && (classes & COUNT == 0 || has_run_lengths(line)) {
        if classes & WALL != 0 { Kind::Row } else { classify_without_walls(line, classes) }
    } else if could_be_moves(line, classes) && classes & (STEP | JUMP) != 0 && !is_footnote(line) {
        Kind::Moves
    } else if classes & WALL != 0 {
        classify_with_strays(line)
    } else {
        Kind::Text
    }
}

/// As `3#` has, while `#3` and `#3.` are titles.
fn has_run_lengths(line: &str) -> bool {
    is_well_formed(line) && (!line.ends_with('.') || line.contains('|'))
}

/// Commas may part moves, but `u2, r3` is a notation with its counts last.
fn could_be_moves(line: &str, classes: u16) -> bool {
    classes & !IN_MOVES == 0
        && (classes & COMMA == 0 || line.split(',').all(|part| !part.ends_with(char::is_numeric)))
}

/// As `[1]` is.
fn is_footnote(line: &str) -> bool {
    !line.bytes().any(is_step) && !line.starts_with("[]")
}

fn classify_without_walls(line: &str, classes: u16) -> Kind {
    let is_filler = |symbol: char| CLASSES[symbol as usize] & (PIECE | STAR) == 0;
    let drawn = line.trim_matches(is_filler);
    if drawn.starts_with(['*', 'B']) && drawn.ends_with(['*', 'B']) && line != "B" {
        Kind::Row
    } else if line.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        Kind::Text
    } else if classes & COUNT == 0 || (drawn.is_empty() && classes & FLOOR != 0) {
        Kind::Interior
    } else {
        Kind::Text
    }
}

fn classify_with_strays(line: &str) -> Kind {
    let count = |wanted: fn(char) -> bool| line.chars().filter(|&symbol| wanted(symbol)).count();
    let squares = count(|symbol| "#@+$*.".contains(symbol));
    let strays = count(|symbol| !"#@+$*. -_|pPbB".contains(symbol));
    let has_word = line.as_bytes().windows(3).any(|run| run.iter().all(u8::is_ascii_alphabetic));
    let after_wall = line.strip_prefix('#');
    let is_numbered =
        after_wall.is_some_and(|rest| rest.trim_start().starts_with(char::is_numeric));
    let has_more_squares = after_wall.is_some_and(|rest| rest.contains(['#', '@', '$', '*', '+']));
    if line.starts_with([';', ':', '/']) || (is_numbered && !has_more_squares) {
        Kind::Text
    } else if squares > strays && !has_word {
        Kind::Damaged
    } else if has_more_squares || (squares == strays && !has_word) {
        Kind::Interior
    } else {
        Kind::Text
    }
}

/// Whether a line could carry on a block of moves, though it may hold no step itself.
pub(super) fn continues_moves(line: &str) -> bool {
    let line = unquoted(line).trim();
    let is_step_or_bracket = |byte| is_step(byte) || b"()[]{}".contains(&byte);
    line == "*" || could_be_moves(line, classes_in(line)) && line.bytes().any(is_step_or_bracket)
}

/// The line without the `>` marks of a quoted mail.
pub(in crate::format) fn unquoted(mut line: &str) -> &str {
    while let Some((at, b'>')) = line.bytes().enumerate().find(|&(_, byte)| byte != b' ') {
        line = &line[at + 1..];
    }
    line
}

#[cfg(test)]
mod tests {
    use super::{Kind, classify};

    #[test]
    fn lines_are_told_apart() {
        let cases: [(Kind, &[&str]); 6] = [
            (Kind::Blank, &["", " \t", "> >"]),
            (Kind::Row, &["#@$. ", "> #pb.#", "3(3#)|#@$.#|", " * *", "#\u{A0}#"]),
            (Kind::Damaged, &["#&B X.#", "x####", "#@$.#5"]),
            (Kind::Interior, &["-", "3-|", " @$.", "#@$ one .#"]),
            (Kind::Moves, &["2(dull) R*r", "[]Urrd", "dr1", "r, 2U,"]),
            (
                Kind::Text,
                &["12", "u2, r3", "1-2", "#1", "#1.", "#50 (3)", "; ####", "# Level 1", "[1]", "B"],
            ),
        ];
        for (kind, lines) in cases {
            for line in lines {
                assert_eq!(classify(line), kind, "{line:?}");
            }
        }
    }
}
