//! Stored moves, in LURD.

use std::str::FromStr;

use grid_core::Direction;
use grid_core::text::TextError;

use super::about::{is_known_property, non_empty, value_of, without_markers};
use super::run_length;
use super::sok::unquoted;
use crate::{Solution, Step};

/// A block of moves. It need not solve its level or even be legal: only a replay tells.
///
/// ```
/// use sokoban_solver::{Level, SavedGame, Solution};
///
/// let level: Level = "######\n#@$ .#\n######".parse()?;
/// let steps = "2r".parse::<SavedGame>()?.steps()?;
/// let solution = Solution::replay(&level, steps.iter().map(|step| step.direction))?;
/// assert_eq!(solution.to_string(), "RR");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SavedGame {
    /// The line before the moves, such as `Solution 230/97`.
    pub title: Option<String>,
    /// The lines after them.
    pub notes: String,
    text: String,
    first_line: usize,
    /// The bytes of `text` before the moves, as in `Solution: rrU`.
    key_length: usize,
}

impl SavedGame {
    pub(super) fn from_lines(text: &str, first_line: usize) -> Self {
        let first = text.lines().next().unwrap_or_default();
        let key_length = value_of(first, "Solution").and(first.find(':')).map_or(0, |at| at + 1);
        let title = (key_length > 0).then(|| "Solution".to_owned());
        Self { title, notes: String::new(), text: text.to_owned(), first_line, key_length }
    }

    /// Reads a file of moves without boards. A comment, a known `Key: value` line or a line that
    /// starts with `Solution` parts one block of moves from the next.
    ///
    /// # Errors
    /// If any other line is not LURD.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, TextError> {
        let mut games: Vec<Self> = Vec::new();
        let (mut title, mut in_block) = (None, false);
        for (index, line) in text.lines().enumerate() {
            let has_key = super::sok::is_inline_solution(line);
            if !has_key && is_remark(line) {
                (title, in_block) = (non_empty(without_markers(line)), false);
            } else if let Some(game) = games.last_mut().filter(|_| in_block && !has_key) {
                game.text.extend(["\n", line]);
            } else if !line.trim().is_empty() {
                games.push(Self { title: title.take(), ..Self::from_lines(line, index + 1) });
                in_block = true;
            }
        }
        games.iter().try_for_each(Self::check_characters)?;
        Ok(games)
    }

    /// Whether it is played forwards by one player. Reverse-mode and multi-player games are kept,
    /// but have no [`steps`](Self::steps).
    pub fn is_forward(&self) -> bool {
        !self.text.contains(['[', '{'])
    }

    /// The steps as they were written: `pushes` only says that the letter was a capital.
    ///
    /// # Errors
    /// If it is not [forward](Self::is_forward), or its run lengths are broken or past the limits.
    pub fn steps(&self) -> Result<Vec<Step>, TextError> {
        if let Some(offset) = self.text.find(['[', '{']) {
            return Err(self.error_at(offset, "reverse-mode and multi-player moves are not played"));
        }
        let step = |_, letter: u8| Step {
            direction: match letter.to_ascii_lowercase() {
                b'l' => Direction::Left,
                b'u' => Direction::Up,
                b'r' => Direction::Right,
                _ => Direction::Down,
            },
            pushes: letter.is_ascii_uppercase(),
        };
        // Line ends are dropped before counts are read, since a count may be split by one.
        let items = self.text.bytes().enumerate().skip(self.key_length);
        let items = items.filter(|&(_, byte)| is_step(byte) || run_length::is_syntax(byte));
        let mut steps = Vec::new();
        run_length::expand(items, step, &mut steps)
            .map_err(|fault| self.error_at(fault.offset, fault.cause.to_string()))?;
        Ok(steps)
    }

    /// Whether the two walk the same way, however each is written.
    pub fn has_same_moves(&self, other: &Self) -> bool {
        let directions = |steps: Vec<Step>| steps.into_iter().map(|step| step.direction);
        match (self.steps(), other.steps()) {
            (Ok(ours), Ok(theirs)) => directions(ours).eq(directions(theirs)),
            _ => self.written() == other.written(),
        }
    }

    /// The moves as they were written, on one line.
    pub(super) fn written(&self) -> String {
        self.text[self.key_length..].chars().filter(|&c| !c.is_whitespace() && c != '>').collect()
    }

    fn check_characters(&self) -> Result<(), TextError> {
        let is_legal =
            |symbol: char| symbol.is_whitespace() || "lurdLURD0123456789()[]{}*>".contains(symbol);
        let mut symbols = self.text[self.key_length..].char_indices();
        match symbols.find(|&(_, symbol)| !is_legal(symbol)) {
            Some((at, stray)) => {
                let message = format!("{stray:?} is not a move (those are l u r d, or L U R D)");
                Err(self.error_at(self.key_length + at, message))
            }
            None => Ok(()),
        }
    }

    fn error_at(&self, offset: usize, message: impl Into<String>) -> TextError {
        let error = TextError::at_offset(&self.text, offset, message);
        let line = self.first_line + error.line().unwrap_or(1) - 1;
        error.moved_to(line, 0)
    }
}

pub(super) const fn is_step(byte: u8) -> bool {
    matches!(byte.to_ascii_lowercase(), b'l' | b'u' | b'r' | b'd')
}

/// Whether a line has the look of a title over moves.
pub(super) fn names_a_solution(line: &str) -> bool {
    let start = without_markers(line).split([' ', '/', ':']).take(2);
    start.into_iter().any(|word| word.eq_ignore_ascii_case("Solution"))
}

fn is_remark(line: &str) -> bool {
    let text = unquoted(line).trim_start();
    text.starts_with(';')
        || text.starts_with("::")
        || names_a_solution(text)
        || is_known_property(text)
}

/// Reads bare LURD, with or without run lengths.
impl FromStr for SavedGame {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        let game = Self::from_lines(text, 1);
        game.check_characters().map(|()| game)
    }
}

/// Titles it with its moves and pushes, as other programs do.
impl From<&Solution> for SavedGame {
    fn from(solution: &Solution) -> Self {
        let metrics = solution.metrics();
        let title = Some(format!("Solution {}/{}", metrics.moves, metrics.pushes));
        Self { title, ..Self::from_lines(&solution.to_string(), 1) }
    }
}
