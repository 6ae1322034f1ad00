//! Stored moves, in LURD.

use std::str::FromStr;

use grid_core::Direction;
use grid_core::text::TextError;

use super::about::{is_known_property, is_plain_title, non_empty, without_markers};
use super::run_length::Expansion;
use super::sok::{is_step, label_length, names_a_solution, title_has, unquoted};
use crate::{Game, Level, Metrics, Opening, Solution, Step};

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
    label_length: usize,
}

/// A step of a game in reverse mode.
#[derive(Clone, Copy)]
pub(crate) struct ReverseStep {
    pub direction: Direction,
    /// Whether the box behind the player follows him.
    pub pulls: bool,
    /// Whether it is in brackets, where he passes over walls and boxes.
    pub jumps: bool,
}

impl SavedGame {
    /// The first `label_length` bytes of `text` are its title.
    pub(super) fn from_lines(text: &str, first_line: usize, label_length: usize) -> Self {
        let label = without_markers(&text[..label_length]).trim_end_matches([':', '=']);
        let (title, notes) = (non_empty(label), String::new());
        Self { title, notes, text: text.to_owned(), first_line, label_length }
    }

    /// Reads a file of moves without boards. A comment, a known `Key: value` line or a line that
    /// starts with `Solution` parts one block of moves from the next. So does a label before
    /// moves, as in `Level 3: rrU`.
    ///
    /// # Errors
    /// If any other line is not LURD.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, TextError> {
        let mut games: Vec<Self> = Vec::new();
        let (mut title, mut in_block, mut rest) = (None, false, text);
        for (number, line) in (1..).zip(text.split_inclusive('\n')) {
            let label = label_length(rest, |label| !is_remark(label));
            rest = &rest[line.len()..];
            if label.is_none() && is_remark(line) {
                (title, in_block) = (non_empty(without_markers(line)), false);
            } else if let Some(game) = games.last_mut().filter(|_| in_block && label.is_none()) {
                game.text.push_str(line);
            } else if !line.trim().is_empty() {
                let game = Self::from_lines(line, number, label.unwrap_or(0));
                games.push(Self { title: title.take().or(game.title), ..game });
                in_block = true;
            }
        }
        games.iter().try_for_each(Self::check_characters)?;
        Ok(games)
    }

    /// Whether it is played forwards by one player. Reverse-mode and multi-player games are kept,
    /// but have no [`steps`](Self::steps).
    pub fn is_forward(&self) -> bool {
        !self.moves().contains(['[', '{'])
    }

    /// Whether its title calls it a solution.
    pub fn is_named_solution(&self) -> bool {
        self.title.as_deref().is_some_and(|title| title_has(title, "solution"))
    }

    /// Whether it is saved as a game in progress, by its title or by a `*`.
    pub fn is_snapshot(&self) -> bool {
        let is_titled = |word| self.title.as_deref().is_some_and(|title| title_has(title, word));
        self.moves().contains('*')
            || ["snapshot", "savegame", "saved game"].into_iter().any(is_titled)
    }

    /// The steps as they were written: `pushes` only says that the letter was a capital.
    ///
    /// # Errors
    /// If it is not [forward](Self::is_forward), or its run lengths are broken or past the limits.
    pub fn steps(&self) -> Result<Vec<Step>, TextError> {
        self.iter_steps().map(Iterator::collect)
    }

    /// The [`steps`](Self::steps) one at a time, with their number known and none of them held.
    ///
    /// # Errors
    /// As [`steps`](Self::steps).
    pub fn iter_steps(&self) -> Result<impl ExactSizeIterator<Item = Step> + Clone, TextError> {
        if let Some(offset) = self.moves().find(['[', '{']) {
            return Err(self.error_at(offset, "reverse-mode and multi-player moves are not played"));
        }
        let bytes = self.moves().as_bytes();
        let expansion = Expansion::new(bytes, is_step)
            .map_err(|fault| self.error_at(fault.offset, fault.cause.to_string()))?;
        Ok(expansion.map(move |offset| step_of(bytes[offset])))
    }

    /// How many steps come before its `*`, which marks the position at which it was saved.
    pub fn position(&self) -> Option<usize> {
        let bytes = Some(self.moves().as_bytes()).filter(|bytes| bytes.contains(&b'*'))?;
        let mut expansion = Expansion::new(bytes, |byte| is_step(byte) || byte == b'*').ok()?;
        expansion.position(|offset| bytes[offset] == b'*')
    }

    /// Whether the two walk the same way, however each is written.
    pub fn has_same_moves(&self, other: &Self) -> bool {
        match (self.iter_steps(), other.iter_steps()) {
            (Ok(ours), Ok(theirs)) => {
                ours.len() == theirs.len()
                    && ours.zip(theirs).all(|(ours, theirs)| ours.direction == theirs.direction)
            }
            _ => self.written() == other.written(),
        }
    }

    /// The moves as they were written, on one line.
    pub fn written(&self) -> String {
        self.moves().chars().filter(|&symbol| !is_filler(symbol)).collect()
    }

    /// Its measures, if it solves `level`.
    pub fn metrics_on(&self, level: &Level) -> Option<Metrics> {
        Metrics::replay(level, self.iter_steps().ok()?.map(|step| step.direction)).ok()
    }

    /// Its steps, if they solve `level`.
    pub fn solution_on(&self, level: &Level) -> Option<Solution> {
        Solution::replay(level, self.iter_steps().ok()?.map(|step| step.direction)).ok()
    }

    /// Its steps up to the first win, for a solution that goes on past that. JSoko stores such.
    pub(crate) fn up_to_win(&self, level: &Level) -> Option<Solution> {
        let (mut game, ways) =
            (Game::new(level), self.iter_steps().ok()?.map(|step| step.direction));
        let last = ways
            .clone()
            .map_while(|way| game.advance(way).ok().map(|_| game.is_solved()))
            .position(|it| it)?;
        Solution::replay(level, ways.take(last + 1)).ok()
    }

    /// Its moves up to any `*`, played on `level`.
    ///
    /// # Errors
    /// If they cannot be read, or one is illegal.
    pub fn opening_on(&self, level: &Level) -> Result<Opening, TextError> {
        let steps = self.iter_steps()?.take(self.position().unwrap_or(usize::MAX));
        Opening::new(level, steps.map(|step| step.direction))
            .map_err(|it| TextError::new(it.to_string()))
    }

    /// Whether it is played backwards from the solved board, by one player.
    pub fn is_reverse(&self) -> bool {
        self.moves().contains('[') && !self.moves().contains('{')
    }

    /// The steps of a game in reverse mode, up to its `*`.
    pub(crate) fn reverse_steps(&self) -> Result<impl Iterator<Item = ReverseStep>, TextError> {
        let bytes = self.moves().as_bytes();
        let expansion = Expansion::new(bytes, |byte| is_step(byte) || b"[]*".contains(&byte))
            .map_err(|fault| self.error_at(fault.offset, fault.cause.to_string()))?;
        let mut jumps = false;
        Ok(expansion.map(|offset| bytes[offset]).take_while(|&byte| byte != b'*').filter_map(
            move |byte| {
                jumps = byte == b'[' || jumps && byte != b']';
                let Step { direction, pushes } = is_step(byte).then(|| step_of(byte))?;
                Some(ReverseStep { direction, pulls: pushes, jumps })
            },
        ))
    }

    pub(crate) fn starts_with(&self, opening: impl IntoIterator<Item = Direction>) -> bool {
        self.iter_steps().is_ok_and(|mut steps| {
            opening.into_iter().all(|way| steps.next().is_some_and(|step| step.direction == way))
        })
    }

    /// Whether its title says no more than what kind of moves these are.
    pub(crate) fn has_plain_title(&self) -> bool {
        self.title.as_deref().is_none_or(is_plain_title)
    }

    /// The same title and notes, with other moves.
    pub(crate) fn with_moves(self, moves: String) -> Self {
        Self { text: moves, label_length: 0, ..self }
    }

    /// The same game on a board that [`Grid::oriented`](grid_core::Grid::oriented) has turned.
    pub(crate) fn oriented(self, orientation: u8) -> Self {
        let turn = |symbol: char| match u8::try_from(symbol) {
            Ok(letter) if is_step(letter) => {
                let Step { direction, pushes } = step_of(letter);
                Step { direction: turned(direction, orientation), pushes }.letter()
            }
            _ => symbol,
        };
        let moves = self.written().chars().map(turn).collect();
        self.with_moves(moves)
    }

    fn moves(&self) -> &str {
        &self.text[self.label_length..]
    }

    fn check_characters(&self) -> Result<(), TextError> {
        let is_legal = |symbol| is_filler(symbol) || "lurdLURD0123456789()[]{}*".contains(symbol);
        match self.moves().char_indices().find(|&(_, symbol)| !is_legal(symbol)) {
            Some((at, stray)) => {
                let message = format!("{stray:?} is not a move (those are l u r d, or L U R D)");
                Err(self.error_at(at, message))
            }
            None => Ok(()),
        }
    }

    /// An error at an offset into the [`moves`](Self::moves).
    fn error_at(&self, offset: usize, message: impl Into<String>) -> TextError {
        let error = TextError::at_offset(&self.text, self.label_length + offset, message);
        let line = self.first_line + error.line().unwrap_or(1) - 1;
        error.moved_to(line, 0)
    }
}

#[inline]
fn step_of(letter: u8) -> Step {
    let direction = match letter.to_ascii_lowercase() {
        b'l' => Direction::Left,
        b'u' => Direction::Up,
        b'r' => Direction::Right,
        _ => Direction::Down,
    };
    Step { direction, pushes: letter.is_ascii_uppercase() }
}

fn turned(direction: Direction, orientation: u8) -> Direction {
    let mirror = if matches!(direction, Direction::Left | Direction::Right) { 1 } else { 2 };
    let direction = if orientation & mirror != 0 { direction.opposite() } else { direction };
    // Swapping rows and columns swaps left with up, and right with down.
    Direction::ALL[direction as usize ^ usize::from(orientation & 4 != 0)]
}

/// What may stand between moves and mean nothing.
fn is_filler(symbol: char) -> bool {
    symbol.is_whitespace() || ">,\"'`".contains(symbol)
}

fn is_remark(line: &str) -> bool {
    let text = unquoted(line).trim_start();
    text.starts_with(';')
        || text.starts_with("::")
        || text.starts_with("```")
        || names_a_solution(text)
        || is_known_property(text)
}

/// Reads bare LURD, with or without run lengths.
impl FromStr for SavedGame {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        let game = Self::from_lines(text, 1, label_length(text, |_| true).unwrap_or(0));
        game.check_characters().map(|()| game)
    }
}

/// Titles it with its moves and pushes, as other programs do.
impl From<&Solution> for SavedGame {
    fn from(solution: &Solution) -> Self {
        let metrics = solution.metrics();
        let title = Some(format!("Solution {}/{}", metrics.moves, metrics.pushes));
        Self { title, ..Self::from_lines("", 1, 0).with_moves(solution.to_string()) }
    }
}
