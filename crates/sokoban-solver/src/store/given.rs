//! Moves that are given apart from the levels.

use std::borrow::Cow;

use grid_core::text::TextError;
use rustc_hash::FxHashMap;

use super::copies::Fit;
use crate::environment::{Action, Legend, read_actions};
use crate::format::{Reader, SavedGame};
use crate::level::{Level, LevelId};
use crate::report::{ReplayReport, Strictness};

/// Moves from `--solution` or `--solution-file`.
#[derive(Debug)]
pub struct Given {
    /// The name that their errors carry.
    pub name: String,
    games: Games,
}

#[derive(Debug)]
enum Games {
    Bare(Vec<SavedGame>),
    Actions(Vec<Action>),
    ByLevel(FxHashMap<LevelId, Vec<(Level, Vec<SavedGame>)>>),
}

impl Given {
    /// One game.
    ///
    /// # Errors
    /// If it is not LURD.
    pub fn lurd(name: &str, lurd: &str) -> Result<Self, TextError> {
        let game = lurd.parse::<SavedGame>().map_err(|error| error.in_file(name))?;
        Ok(Self { name: name.into(), games: Games::Bare(vec![game]) })
    }

    /// Reads bare LURD, or levels with their solutions.
    ///
    /// # Errors
    /// If it is neither, or has a record that cannot be read, whose moves would be missed.
    pub fn read(name: &str, text: &str) -> Result<Self, TextError> {
        let games = Reader::new(text).map_or_else(|_| bare(text), by_level);
        Ok(Self { name: name.into(), games: games.map_err(|error| error.in_file(name))? })
    }

    /// Like [`read`](Self::read), and also takes an agent's words or the numbers of a `legend`.
    ///
    /// # Errors
    /// If it is none of these.
    pub fn read_leniently(
        name: &str,
        text: &str,
        legend: Option<&Legend>,
    ) -> Result<Self, TextError> {
        let is_lurd = legend.is_none() && text.contains(char::is_alphabetic) && bare(text).is_ok();
        if is_lurd || Reader::new(text).is_ok() {
            return Self::read(name, text);
        }
        let actions = legend.map_or_else(|| read_actions(text), |legend| legend.read_actions(text));
        let actions = actions.map_err(|error| TextError::new(error.to_string()).in_file(name))?;
        Ok(Self { name: name.into(), games: Games::Actions(actions) })
    }

    /// Replays its moves for `level`. Those without a board were given as solutions, whatever their
    /// titles.
    pub fn replay(&self, level: &Level, strictness: Strictness) -> Vec<ReplayReport> {
        match &self.games {
            Games::Actions(actions) => {
                vec![ReplayReport::of_actions(level, actions.iter().copied())]
            }
            Games::Bare(games) => {
                games.iter().map(|game| ReplayReport::new(level, game, strictness)).collect()
            }
            Games::ByLevel(_) => ReplayReport::of_stored(level, &*self.on(level), strictness),
        }
    }

    /// Whether the moves came without a board.
    pub fn is_bare(&self) -> bool {
        !matches!(self.games, Games::ByLevel(_))
    }

    /// # Errors
    /// A message for the user, if the moves have no board and there is not just one level.
    pub fn check_for(&self, levels: usize) -> Result<(), String> {
        match levels != 1 && self.is_bare() {
            true => Err(format!(
                "the moves are for one level, but there are {levels}: choose one with --level"
            )),
            false => Ok(()),
        }
    }

    /// The games for this very board, or else those of its copies.
    pub fn on(&self, level: &Level) -> Cow<'_, [SavedGame]> {
        let Games::ByLevel(levels) = &self.games else { return self.on_any_copy(level) };
        let mut copies = levels.get(&level.id()).into_iter().flatten();
        let own = copies.find(|(copy, _)| copy == level);
        own.map_or_else(|| self.on_any_copy(level), |(_, games)| games.into())
    }

    /// The games of all copies of `level`, turned to fit.
    pub fn on_any_copy(&self, level: &Level) -> Cow<'_, [SavedGame]> {
        let copies = match &self.games {
            Games::Bare(games) => return games.into(),
            Games::Actions(_) => return Cow::default(),
            Games::ByLevel(levels) => levels.get(&level.id()).into_iter().flatten(),
        };
        let fitted = copies.filter_map(|(copy, games)| {
            let fit = Fit::new(copy, level)?;
            Some(games.iter().map(move |game| fit.game(game.clone())))
        });
        fitted.flatten().collect()
    }
}

fn bare(text: &str) -> Result<Games, TextError> {
    let games = SavedGame::parse_all(text)?;
    // No moves are the solution of a level that starts solved.
    Ok(Games::Bare(if games.is_empty() { vec!["".parse()?] } else { games }))
}

fn by_level(puzzles: Reader) -> Result<Games, TextError> {
    let mut levels = FxHashMap::<_, Vec<(Level, Vec<_>)>>::default();
    for (number, puzzle) in (1..).zip(puzzles) {
        let level = match puzzle.level() {
            Ok(level) if !puzzle.saved_games.is_empty() => level,
            Err(fault) if puzzle.is_unread_record() => {
                let line = fault.line().unwrap_or(1);
                return Err(TextError::new(format!(
                    "record {number}, on line {line}: {}",
                    fault.message()
                )));
            }
            _ => continue,
        };
        let copies = levels.entry(level.id()).or_default();
        match copies.iter_mut().find(|(copy, _)| *copy == level) {
            Some((_, games)) => games.extend(puzzle.saved_games),
            None => copies.push((level, puzzle.saved_games)),
        }
    }
    Ok(Games::ByLevel(levels))
}
