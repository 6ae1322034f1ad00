//! All that happens between opening the terminal and closing it.

use std::time::{Duration, Instant};

use anyhow::Result;
use grid_core::cli::{self, Exit, Limits};
use sokoban_solver::Direction;

use super::adviser::{Advice, Adviser};
use super::attempt::Attempt;
use super::entry::Entry;
use super::replay::Replay;
use super::screen::View;
use super::terminal::{Key, Terminal};
use sokoban_solver::report::counted;
use sokoban_solver::store::GameFile;

/// With `--output`, a kill loses no more of an unfinished game than this.
const SAVING_INTERVAL: Duration = Duration::from_secs(10);

pub struct Controller<'a> {
    entries: Vec<Entry<'a>>,
    current: usize,
    file: GameFile<'a>,
    saves_unasked: bool,
    next_save: Instant,
    limits: &'a Limits,
    mode: Mode,
    /// Shown until the next key.
    notice: String,
}

enum Mode {
    Playing,
    /// Looking for a solution to replay.
    Searching(Box<Adviser>),
    Watching(Box<Replay>),
}

impl<'a> Controller<'a> {
    /// Starts at the first level that was left unfinished, if there is one.
    pub fn new(
        entries: Vec<Entry<'a>>,
        file: GameFile<'a>,
        saves_unasked: bool,
        limits: &'a Limits,
    ) -> Self {
        let first = entries.iter().position(Entry::was_left_unfinished).unwrap_or(0);
        let (mode, notice, next_save) =
            (Mode::Playing, String::new(), Instant::now() + SAVING_INTERVAL);
        let mut controller =
            Self { entries, current: first, file, saves_unasked, next_save, limits, mode, notice };
        controller.arrive();
        controller
    }

    pub fn play_on(&mut self, mut terminal: Terminal) -> Result<Exit> {
        while !cli::interrupted() {
            self.pass_time();
            terminal.show(self.view().lines(terminal.size()))?;
            let Some(key) = terminal.next_key()? else { continue };
            self.notice.clear();
            match (key, &mut self.mode) {
                (Key::Interrupt, _) => break,
                (Key::Letter('q'), _) => return Ok(Exit::Done),
                (key, Mode::Playing) => self.press(key),
                (Key::Letter(' '), Mode::Watching(replay)) => replay.toggle_pause(),
                (key, Mode::Watching(replay)) if key.direction() == Some(Direction::Right) => {
                    replay.forward();
                }
                (key, Mode::Watching(replay)) if key.direction() == Some(Direction::Left) => {
                    replay.back();
                }
                _ => self.mode = Mode::Playing,
            }
        }
        Ok(Exit::Interrupted)
    }

    /// Saves if that needs no asking. Returns the games that are still unsaved, in words, and
    /// whether the save failed.
    pub fn end(mut self) -> (String, Result<()>) {
        let saved = if self.saves_unasked { self.save_changes().map(drop) } else { Ok(()) };
        (self.entries.iter().map(Entry::unsaved_in_words).collect(), saved)
    }

    fn press(&mut self, key: Key) {
        match (key.direction(), key) {
            // A solved level takes no move, so the key for down is free to save it.
            (_, Key::Letter('s')) if self.attempt().game().is_solved() => self.save(),
            (Some(direction), _) => self.play(|attempt| attempt.step(direction)),
            (_, Key::Letter('u' | 'z')) => self.attempt().undo(),
            (_, Key::Letter('y')) => self.play(Attempt::redo),
            (_, Key::Letter('r')) => self.attempt().restart(),
            (_, Key::Letter('h')) => self.attempt().adviser.ask_for_hint(),
            (_, Key::Letter('v')) => self.watch(),
            (_, Key::Letter('n')) => self.go_to(self.current + 1),
            (_, Key::Letter('p')) => self.go_to(self.current.wrapping_sub(1)),
            (_, Key::Letter('k')) => self.save(),
            _ => {}
        }
    }

    fn pass_time(&mut self) {
        self.attempt().adviser.listen();
        match &mut self.mode {
            Mode::Playing => {}
            Mode::Watching(replay) => replay.advance(),
            Mode::Searching(adviser) => {
                adviser.listen();
                let level = &self.entries[self.current].level;
                let notice = match (adviser.solution(), adviser.advice()) {
                    (Some(moves), _) => {
                        self.mode = Mode::Watching(Box::new(Replay::new(level, moves)));
                        return;
                    }
                    (_, Advice::Thinking) => return,
                    (_, Advice::Lost(_)) => "This level has no solution.",
                    _ => "No solution was found within the limits.",
                };
                (self.mode, self.notice) = (Mode::Playing, notice.into());
            }
        }
        if self.saves_unasked && Instant::now() >= self.next_save {
            if let Err(error) = self.save_changes() {
                self.notice = format!("Not saved: {error:#}");
            }
            self.next_save = Instant::now() + SAVING_INTERVAL;
        }
    }

    fn view(&mut self) -> View<'_> {
        let entry = &mut self.entries[self.current];
        let name = entry.name.clone();
        match &self.mode {
            Mode::Playing => View::of_attempt(name, entry.attempt(self.limits), &self.notice),
            Mode::Searching(_) => {
                let notice = "Looking for a solution to show. Any key stops it.";
                View::of_attempt(name, entry.attempt(self.limits), notice)
            }
            Mode::Watching(replay) => View::of_replay(name, replay),
        }
    }

    fn attempt(&mut self) -> &mut Attempt {
        self.entries[self.current].attempt(self.limits)
    }

    /// Makes a move, unless the level is solved already, and keeps the solution if it is now.
    fn play(&mut self, make_move: impl FnOnce(&mut Attempt)) {
        if self.attempt().game().is_solved() {
            return;
        }
        make_move(self.attempt());
        if let Some(solution) = self.attempt().solution() {
            self.entries[self.current].add_win(solution);
            if self.saves_unasked {
                self.save();
            }
        }
    }

    fn watch(&mut self) {
        self.attempt().adviser.rest();
        let entry = &self.entries[self.current];
        self.mode = match entry.stored_solution() {
            Some(moves) => Mode::Watching(Box::new(Replay::new(&entry.level, moves))),
            None => {
                let mut adviser = Adviser::new(&entry.level, self.limits);
                adviser.ask_for_hint();
                Mode::Searching(Box::new(adviser))
            }
        };
    }

    fn go_to(&mut self, index: usize) {
        if index < self.entries.len() {
            self.attempt().adviser.rest();
            self.current = index;
            self.arrive();
        } else {
            self.notice = "There is no level that way.".into();
        }
    }

    fn arrive(&mut self) {
        if let Some(moves) = self.attempt().take_resumed() {
            let moves = counted(moves, "move", "moves");
            self.notice = format!("Took up the saved game after {moves}. r restarts.");
        }
    }

    fn save(&mut self) {
        let (path, is_solved) = (self.file.path.display(), self.attempt().game().is_solved());
        self.notice = match self.save_changes() {
            Ok(false) => "There is nothing new to save.".into(),
            Ok(true) if is_solved => format!("Solved, and saved to {path}."),
            Ok(true) => format!("Your games are saved to {path}."),
            Err(error) => format!("Not saved: {error:#}"),
        };
    }

    /// Says whether there were any.
    fn save_changes(&mut self) -> Result<bool> {
        let changes: Vec<_> = self.entries.iter().filter_map(Entry::played).collect();
        if changes.is_empty() {
            return Ok(false);
        }
        self.file.save(&changes)?;
        self.entries.iter_mut().for_each(Entry::mark_saved);
        Ok(true)
    }
}
