//! The results that every front gives, and that are written as JSON.

use serde::{Deserialize, Serialize};

use crate::levels::Forged;
use crate::{Map, Size};

/// The version that a set records.
pub(crate) const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A level of a set, with its solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LevelReport {
    /// XSB rows.
    pub board: Vec<String>,
    /// In LURD.
    pub solution: String,
    /// Of the solution.
    pub pushes: u32,
    /// Of the solution, pushes included.
    pub moves: u32,
    /// Of the solution.
    pub box_lines: u32,
    /// Of the solution.
    pub box_changes: u32,
    /// Whether no solution has fewer pushes.
    pub optimal: bool,
    /// That of the solver's `analyze`.
    pub difficulty: u32,
    /// Whether it is proven that no solution with as many pushes has fewer moves.
    pub moves_optimal: bool,
    /// The same however the level is turned, and in every release.
    pub id: String,
    /// Of the forge that made it.
    pub version: String,
    /// The request that made its set, as JSON, with fingerprints for the rooms and the ids left out.
    pub settings: String,
    /// The number of the attempt that made it, from 0.
    pub attempt: u64,
    /// The given room that it fills, from 1.
    pub room: Option<usize>,
}

impl From<&Forged> for LevelReport {
    fn from(forged: &Forged) -> Self {
        let metrics = forged.solution.metrics();
        Self {
            board: rows(&forged.level),
            solution: forged.solution.to_string(),
            pushes: metrics.pushes,
            moves: metrics.moves,
            box_lines: metrics.box_lines,
            box_changes: metrics.box_changes,
            optimal: true,
            difficulty: forged.analyzed_difficulty(),
            moves_optimal: forged.has_fewest_moves(),
            id: forged.level.id().to_string(),
            version: VERSION.into(),
            settings: forged.origin.settings.to_string(),
            attempt: forged.origin.attempt,
            room: forged.origin.room,
        }
    }
}

/// The longest level found for its boxes and floor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LongLevelReport {
    /// XSB rows.
    pub board: Vec<String>,
    /// One with the fewest moves, in LURD.
    pub solution: String,
    /// Of the level.
    pub boxes: usize,
    /// The cells inside its walls.
    pub floor: usize,
    /// The fewest that solve it.
    pub moves: u32,
    /// Of the solution, which need not be the fewest.
    pub pushes: u32,
    /// The same however the level is turned, and in every release.
    pub id: String,
    /// Of the forge that wrote it.
    pub version: String,
}

/// What the contest says of a one-box map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct MapReport {
    /// Its rows in the contest's letters, unless the input was no map.
    pub map: Option<Vec<String>>,
    /// The fewest that solve it.
    pub steps: Option<u32>,
    /// Of the solution.
    pub pushes: Option<u32>,
    /// One with the fewest steps, in LURD.
    pub solution: Option<String>,
    /// Whether it has the size and reaches the mark.
    pub passes: bool,
    /// Why it fails.
    pub error: Option<String>,
}

impl MapReport {
    /// Solves `map`, and holds it to `size` and to the mark of `at_least` steps.
    pub fn new(map: &Map, size: Size, at_least: u32) -> Self {
        let solution = map.solve();
        let metrics = solution.as_ref().map(|solution| solution.metrics());
        let steps = metrics.map(|metrics| metrics.moves);
        let error = match steps {
            _ if map.size() != size => {
                Some(format!("wrong size: the map is {}, and --size is {size}", map.size()))
            }
            None => Some("unsolvable: the box cannot be pushed to the target".into()),
            Some(steps) if steps < at_least => {
                let steps = counted(steps, "step", "steps");
                Some(format!("too short: {steps}, and the mark is {at_least}"))
            }
            Some(_) => None,
        };
        let (map, pushes) = (Some(rows(map)), metrics.map(|metrics| metrics.pushes));
        let solution = solution.map(|solution| solution.to_string());
        Self { map, steps, pushes, solution, passes: error.is_none(), error }
    }

    /// For an input that is no map, and why.
    pub fn of_no_map(error: String) -> Self {
        let error = Some(error);
        Self { map: None, steps: None, pushes: None, solution: None, passes: false, error }
    }
}

pub(crate) fn rows(board: &impl ToString) -> Vec<String> {
    board.to_string().lines().map(String::from).collect()
}

/// As in `1 push` and `2 pushes`.
#[doc(hidden)]
pub fn counted(count: impl Into<u64>, one: &str, many: &str) -> String {
    match count.into() {
        1 => format!("1 {one}"),
        count => format!("{count} {many}"),
    }
}
