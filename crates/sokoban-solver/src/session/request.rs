//! A request, as JSON has it.

use std::time::Duration;

use grid_core::text::{TextError, parse_time};
use serde::Deserialize;

use super::Settings;
use crate::format::{Puzzle, Reader};
use crate::outcome::Objective;

/// What to search. All but the board may be left to the defaults.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(expecting = "an object with a `board`")]
#[non_exhaustive]
pub struct Request {
    /// One level.
    pub board: Board,
    /// LURD to go on from, which the solution starts with. Moves in reverse mode end it instead.
    pub moves: Option<String>,
    /// A position to reach, in place of the goals.
    pub to: Option<Board>,
    /// Solutions in LURD, to be improved. Unless there are none, one must be valid.
    pub solutions: Option<Vec<String>>,
    /// What to have fewest of.
    pub optimize: Option<Objective>,
    /// A second objective, whose best solution is kept too.
    pub also: Option<Objective>,
    /// Whether a little work goes to the measures that the objective leaves open.
    pub tidy: Option<bool>,
    /// Settles the random choices.
    pub seed: Option<u64>,
    /// The time for the search.
    pub time_limit: Option<Time>,
    /// The work for the search.
    pub node_limit: Option<u64>,
    /// Whether the report is to say what each strategy did.
    pub stats: Option<bool>,
}

/// A level in a request.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "a `board` is a list of rows, or one string")]
pub enum Board {
    /// Text in any format.
    Text(String),
    /// Its rows.
    Rows(Vec<String>),
}

/// A time in a request.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(
    untagged,
    expecting = "a `time_limit` is a number of seconds, or a string such as \"250ms\""
)]
pub enum Time {
    /// Seconds.
    Seconds(f64),
    /// As in `250ms` or `10m`.
    Text(String),
}

impl Request {
    /// The request's settings, and the `defaults` for the rest.
    ///
    /// # Errors
    /// A message for the user, which names the field at fault.
    pub fn settings(&self, defaults: &Settings) -> Result<Settings, String> {
        let time_limit = self.time_limit.as_ref().map(Time::duration).transpose();
        let time_limit = time_limit.map_err(|error| format!("time_limit: {error}"))?;
        let settings = Settings {
            optimize: self.optimize.unwrap_or(defaults.optimize),
            also: self.also.or(defaults.also),
            tidy: self.tidy.unwrap_or(defaults.tidy),
            seed: self.seed.unwrap_or(defaults.seed),
            time_limit: time_limit.unwrap_or(defaults.time_limit),
            node_limit: self.node_limit.or(defaults.node_limit),
            stats: self.stats.unwrap_or(defaults.stats),
            tuning: defaults.tuning.clone(),
        };
        settings.check().map_err(|error| format!("also: {error}"))?;
        Ok(settings)
    }
}

impl Board {
    /// # Errors
    /// Unless it holds exactly one board.
    pub fn puzzle(&self) -> Result<Puzzle, TextError> {
        let text = match self {
            Self::Text(text) => text,
            Self::Rows(rows) => return Ok(Puzzle::from_rows(rows)),
        };
        let mut puzzles = Reader::new(text)?;
        match (puzzles.next(), puzzles.next()) {
            (Some(puzzle), None) => Ok(puzzle),
            _ => Err(TextError::new("there must be one level")),
        }
    }
}

impl Time {
    /// # Errors
    /// A message for the user, if it is not a time.
    pub fn duration(&self) -> Result<Duration, String> {
        match self {
            Self::Seconds(seconds) => parse_time(&seconds.to_string()),
            Self::Text(text) => parse_time(text),
        }
    }
}
