//! The ways that agents write their actions.

use grid_core::Direction;

use super::action::{Action, letter};
use super::error::EnvError;
use super::legend::{Legend, Notation, bare};
use crate::format::SavedGame;

const WORDS: [&str; 4] = ["left", "up", "right", "down"];
const WAITS: [&str; 3] = ["none", "noop", "wait"];

/// Reads LURD, or words such as `Down || Right`, in any letter case and with any marks between.
/// [`Legend::read_actions`] also reads numbers.
///
/// # Errors
/// If there is anything else.
pub fn read_actions(text: &str) -> Result<Vec<Action>, EnvError> {
    read(text, None)
}

impl Legend {
    /// Reads what [`read_actions`] does, and the environment's own words and numbers.
    ///
    /// # Errors
    /// If there is anything else.
    pub fn read_actions(&self, text: &str) -> Result<Vec<Action>, EnvError> {
        if self.notation != Notation::Capitals {
            return read(text, Some(self));
        }
        let capitals = text.chars().filter(char::is_ascii_uppercase);
        Ok(capitals.filter_map(letter).map(Action::Step).collect())
    }

    /// An agent's answer for one step. One that is not exactly one action waits, as in RAGEN.
    pub fn read_action(&self, text: &str) -> Action {
        if let Ok([action]) = self.read_actions(text).as_deref() { *action } else { Action::Wait }
    }

    /// The action with this number.
    ///
    /// # Errors
    /// If there is none.
    #[inline]
    pub fn action(&self, number: i64) -> Result<Action, EnvError> {
        let action = usize::try_from(number).ok().and_then(|number| self.actions.get(number));
        action.copied().ok_or_else(|| {
            let (name, last) = (self.name(), self.actions.len() - 1);
            format!("the actions of {name} are 0 to {last}, not {number}").into()
        })
    }

    /// The direction of one of its own words, or of TextArena's keys, where `d` is to the right.
    fn direction(&self, word: &str) -> Option<Direction> {
        let Notation::Words { words, keys, .. } = &self.notation else { return None };
        Direction::ALL.into_iter().find(|&way| {
            bare(&words[way]) == word || keys.as_ref().is_some_and(|keys| keys[way] == word)
        })
    }
}

fn read(text: &str, legend: Option<&Legend>) -> Result<Vec<Action>, EnvError> {
    let text = text.to_lowercase();
    let has_letters = text.contains(char::is_alphabetic);
    if has_letters && text.contains(|symbol: char| symbol.is_ascii_digit()) {
        return read_run_lengths(&text);
    }
    let own_word = |word: &str| legend.and_then(|legend| legend.direction(word));
    let (mut actions, mut rest) = (Vec::new(), text.as_str());
    let mut kind: fn(Direction) -> Action = Action::Step;
    while let Some(first) = rest.chars().next() {
        let length = rest.find(|symbol: char| !symbol.is_alphanumeric()).unwrap_or(rest.len());
        let token;
        (token, rest) = rest.split_at(length.max(first.len_utf8()));
        if let Some(direction) = own_word(token).or_else(|| word(token)) {
            actions.push(std::mem::replace(&mut kind, Action::Step)(direction));
        } else if token == "move" && legend.is_some_and(Legend::has_walks) {
            kind = Action::Walk;
        } else if WAITS.contains(&token) {
            actions.push(Action::Wait);
        } else if token == "-" && rest.starts_with(|symbol: char| symbol.is_ascii_digit()) {
            return Err(String::from("no action has a negative number").into());
        } else if token.bytes().all(|byte| byte.is_ascii_digit()) {
            for digit in token.bytes() {
                actions.push(legend.ok_or(EnvError::Unnamed)?.action((digit - b'0').into())?);
            }
        } else if first.is_alphanumeric() && !["move", "push"].contains(&token) {
            let steps: Option<Vec<_>> = token.chars().map(letter).collect();
            let unknown = || format!("{token:?} is neither LURD nor up, down, left or right");
            actions.extend(steps.ok_or_else(unknown)?.into_iter().map(Action::Step));
        }
    }
    Ok(actions)
}

fn read_run_lengths(text: &str) -> Result<Vec<Action>, EnvError> {
    let steps = text.parse::<SavedGame>().and_then(|game| game.steps());
    let steps = steps.map_err(|error| error.message().to_owned())?;
    Ok(steps.iter().map(|step| Action::Step(step.direction)).collect())
}

fn word(token: &str) -> Option<Direction> {
    WORDS.iter().position(|&word| word == token).map(|place| Direction::ALL[place])
}
