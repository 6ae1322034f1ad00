//! What the player sees: a heading, the board, a message and the keys.

use std::io;
use std::ops::Range;

use crossterm::style::{Color, Stylize};
use grid_core::cli::use_color;
use grid_core::text::printable;
use sokoban_solver::{Game, Position, Size, Tile, Unsolvable};

use super::adviser::{Advice, Push};
use super::attempt::Attempt;
use super::replay::Replay;
use sokoban_solver::report::counted;

const KEYS: &str = "wasd move  u/y un/redo  r restart  h hint  v view  n/p level  k keep  q quit";
const REPLAY_KEYS: &str = "space pause  left/right a move  v back to your game  q quit";
/// The lines that are not the board's.
const FRAME_LINES: usize = 6;
/// Two columns make a cell about square.
const CELL_COLUMNS: usize = 2;

// From the 256-colour palette, which no theme redefines.
const BLACK: Color = Color::AnsiValue(16);
const WHITE: Color = Color::AnsiValue(231);
const SLATE: Color = Color::AnsiValue(60);
const ORANGE: Color = Color::AnsiValue(214);
const BLUE: Color = Color::AnsiValue(32);
const TEAL: Color = Color::AnsiValue(43);

pub struct View<'a> {
    name: String,
    game: &'a Game,
    hint: Option<Push>,
    message: String,
    keys: &'static str,
}

impl<'a> View<'a> {
    /// A `notice` takes the place of the usual message.
    pub fn of_attempt(name: String, attempt: &'a Attempt, notice: &str) -> Self {
        let advice = attempt.adviser.advice();
        let message = match notice {
            "" if attempt.game().is_solved() => "Solved! s saves it, n is the next level.".into(),
            "" => in_words(&advice),
            notice => printable(notice).into_owned(),
        };
        Self {
            name,
            game: attempt.game(),
            hint: if let Advice::Hint(push) = advice { Some(push) } else { None },
            message,
            keys: KEYS,
        }
    }

    pub fn of_replay(name: String, replay: &'a Replay) -> Self {
        let (game, moves) = (replay.game(), replay.game().steps().len());
        let message = format!("Replay: move {moves} of {}.", replay.length());
        Self { name, game, hint: None, message, keys: REPLAY_KEYS }
    }

    /// The lines for a terminal of `size`.
    pub fn lines(self, size: Size) -> Vec<String> {
        let (level, steps, hint) = (self.game.level(), self.game.steps(), self.hint);
        let moves = counted(steps.len(), "move", "moves");
        let pushes = counted(steps.iter().filter(|step| step.pushes).count(), "push", "pushes");
        let home = level.boxes().filter(|&cell| level.tiles()[cell].is_goal()).count();
        let counters = format!("{moves}, {pushes}, {home}/{} on goals", level.boxes().count());
        let mut lines = vec![self.name, counters, String::new()];

        let (board, player, colored) = (level.size(), level.player(), use_color(&io::stdout()));
        for row in window(board.height, size.height.saturating_sub(FRAME_LINES), player.row) {
            let columns = window(board.width, size.width / CELL_COLUMNS, player.column);
            let cells = columns
                .map(|column| Position::new(row, column))
                .map(|at| cell(level.tiles()[at], hint.filter(|push| push.from == at), colored));
            lines.push(cells.collect());
        }

        lines.extend([String::new(), self.message, self.keys.to_owned()]);
        lines.truncate(size.height);
        lines
    }
}

/// As much of `0..length` as there is `room` for, with `focus` near the middle.
fn window(length: usize, room: usize, focus: usize) -> Range<usize> {
    let shown = length.min(room.max(1));
    let start = focus.saturating_sub(shown / 2).min(length - shown);
    start..start + shown
}

/// Each tile has a text of its own, so colour is never needed.
fn cell(tile: Tile, hint: Option<Push>, colored: bool) -> String {
    let (text, ink, paper) = match tile {
        Tile::Floor => return "  ".into(),
        Tile::Wall => ("##", SLATE, SLATE),
        Tile::Goal => ("()", BLUE, Color::Reset),
        Tile::Box => ("[]", BLACK, ORANGE),
        Tile::BoxOnGoal => ("**", WHITE, BLUE),
        Tile::Player => ("@@", BLACK, TEAL),
        Tile::PlayerOnGoal => ("@)", BLACK, TEAL),
    };
    let text = hint.map_or(text, |push| ["<<", "^^", ">>", "vv"][push.direction as usize]);
    if colored { text.with(ink).on(paper).to_string() } else { text.to_owned() }
}

fn in_words(advice: &Advice) -> String {
    match advice {
        Advice::Nothing => String::new(),
        Advice::Thinking => "Looking for a hint. You can play on.".into(),
        Advice::Hint(Push { direction, .. }) => {
            format!("Hint: push the marked box {}.", format!("{direction:?}").to_lowercase())
        }
        Advice::NoHintFound => "No hint was found within the limits.".into(),
        Advice::Lost(Unsolvable::Exhausted) => "Unsolvable from here. u undoes a move.".into(),
        Advice::Lost(reason) => format!("Unsolvable from here: {reason}."),
    }
}
