//! The result of a search of one level.

use grid_core::{LimitMet, Position};
use serde::{Deserialize, Serialize};

use crate::analysis::Cause;
use crate::format::SavedGame;
use crate::level::{BoardHash, Level, Metrics, Opening};
use crate::outcome::{Closest, Objective, StrategyStatistics};

/// The result of a search: a line of `solve --format json`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Report {
    /// The file that the level is in.
    pub file: String,
    /// Its place there, from 1. In a stored result, 0 says that the file no longer has this board.
    pub level: usize,
    /// Its title.
    pub title: Option<String>,
    /// How the search ended.
    pub status: Status,
    /// The best solution in LURD, with pushes in capitals.
    pub solution: Option<String>,
    /// The solution's pushes.
    pub pushes: Option<u32>,
    /// The solution's moves.
    pub moves: Option<u32>,
    /// Whether it is proven that no solution from the start is better.
    pub optimal: Option<bool>,
    /// No solution from the start has fewer of what the objective counts first.
    pub lower_bound: Option<u32>,
    /// The work done.
    pub nodes: u64,
    /// The time taken.
    pub seconds: f64,
    /// The fault of an invalid level, or why one is unsolvable.
    pub error: Option<String>,
    /// What was to be fewest.
    #[serde(default)]
    pub objective: Objective,
    /// The same for every copy of the level.
    pub id: Option<String>,
    /// Ties the result to this exact board.
    pub board_hash: Option<BoardHash>,
    /// The solution's box lines.
    pub box_lines: Option<u32>,
    /// The solution's box changes.
    pub box_changes: Option<u32>,
    /// The solution's pushing sessions.
    pub pushing_sessions: Option<u32>,
    /// The solution's player lines.
    pub player_lines: Option<u32>,
    /// The solution that was given to be improved.
    pub before: Option<Metrics>,
    /// The moves that the search went on from, and what holds only after them.
    pub from: Option<Box<Continuation>>,
    /// Why it is unsolvable, in a fixed word.
    pub reason: Option<String>,
    /// The boxes or goals at fault, as row and column from 0.
    pub cells: Option<Vec<[usize; 2]>>,
    /// The result for the second objective.
    pub also: Option<Box<Self>>,
    /// The release that made the claims.
    pub version: Option<String>,
    /// The seed of the search.
    #[serde(default)]
    pub seed: u64,
    /// The limit that ended the search.
    pub limit: Option<LimitMet>,
    /// Set if the search ran short of memory.
    pub short_of_memory: Option<Box<Shortage>>,
    /// If the search was for a position other than the goals, the rows of the level that has those
    /// cells as its goals. All claims are then about that level.
    pub to: Option<Vec<String>>,
    /// For a search that found no answer, LURD to the most promising position that it reached.
    pub closest: Option<String>,
    /// How many goals at the start of the packing order have their boxes there.
    pub packed: Option<usize>,
    /// The goals in the order in which it meant to fill them, as row and column from 0.
    pub packing_order: Option<Vec<[usize; 2]>>,
    /// What each strategy did, if that was asked for.
    pub stats: Option<Vec<StrategyStatistics>>,
    /// The path of its certificate.
    pub certificate: Option<String>,
    /// What that proves, as `sokoban-check` prints it. It may be less than the result.
    pub certified: Option<String>,
}

/// How a search ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// It has a solution, proven the best or not.
    Solved,
    /// It is proven that there is none.
    Unsolvable,
    /// The time limit came before any answer.
    OutOfTime,
    /// The memory limit came before any answer.
    OutOfMemory,
    /// The node limit came before any answer.
    OutOfNodes,
    /// It was stopped or paused before any answer.
    Interrupted,
    /// The level or the request has a fault.
    #[default]
    Invalid,
}

/// The moves that a search went on from, and what holds only after them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Continuation {
    /// How many there are.
    pub moves: usize,
    /// The moves.
    pub lurd: String,
    /// Whether it is proven that no solution that starts with them is better.
    pub optimal: Option<bool>,
    /// The lower bound for those solutions, these moves included.
    pub lower_bound: Option<u32>,
    /// For a lost position, the last move after which a solution was found; 0 is the start.
    pub winnable_after: Option<usize>,
    /// The first move after which there is proven to be none.
    pub lost_after: Option<usize>,
}

/// What a search did without, for lack of memory.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Shortage {
    /// The memory that the search had.
    pub mebibytes: usize,
    /// The names of the strategies that it dropped.
    pub dropped: Vec<String>,
}

impl From<LimitMet> for Status {
    fn from(limit: LimitMet) -> Self {
        match limit {
            LimitMet::OutOfTime => Self::OutOfTime,
            LimitMet::OutOfMemory => Self::OutOfMemory,
            LimitMet::OutOfNodes => Self::OutOfNodes,
            LimitMet::Interrupted => Self::Interrupted,
        }
    }
}

impl Report {
    /// The measures of its solution.
    pub fn metrics(&self) -> Option<Metrics> {
        Some(Metrics {
            moves: self.moves?,
            pushes: self.pushes?,
            box_lines: self.box_lines.unwrap_or(0),
            box_changes: self.box_changes.unwrap_or(0),
            pushing_sessions: self.pushing_sessions.unwrap_or(0),
            player_lines: self.player_lines.unwrap_or(0),
        })
    }

    /// Whether no solution is better, of those that start with the same [`from`](Self::from).
    pub fn is_proven(&self) -> bool {
        self.from.as_ref().map_or(self.optimal, |from| from.optimal) == Some(true)
    }

    /// The lower bound for the same solutions.
    pub fn bound(&self) -> Option<u32> {
        self.from.as_ref().map_or(self.lower_bound, |from| from.lower_bound)
    }

    /// Itself, and then its result for a second objective.
    pub fn and_also(&self) -> impl Iterator<Item = &Self> + Clone {
        std::iter::once(self).chain(self.also.as_deref())
    }

    /// Its solution, as a block of moves.
    pub fn game(&self) -> Option<SavedGame> {
        self.solution.as_ref()?.parse().ok()
    }

    /// Whether it has a solution, or a proof that there is none.
    pub(crate) fn is_answer(&self) -> bool {
        matches!(self.status, Status::Solved | Status::Unsolvable)
    }

    /// The number of moves that it went on from, and their LURD.
    pub(crate) fn opening(&self) -> (usize, &str) {
        self.from.as_ref().map_or((0, ""), |from| (from.moves, &from.lurd))
    }

    /// What was saved of each measure, in the order of [`UNITS`](super::UNITS). It may be negative.
    pub(crate) fn gain(&self) -> Option<[i64; 6]> {
        let [before, now] = [self.before?, self.metrics()?].map(|it| Objective::Pushes.rank(it));
        Some(std::array::from_fn(|at| (before[at].wrapping_sub(now[at]) as i32).into()))
    }

    /// The inverse of [`gain`](Self::gain).
    pub(crate) fn set_gain(&mut self, gain: [i64; 6]) {
        let now = Objective::Pushes.rank(self.metrics().unwrap_or_default());
        let [pushes, moves, box_lines, box_changes, pushing_sessions, player_lines] =
            std::array::from_fn(|at| now[at].wrapping_add(gain[at] as u32));
        self.before =
            Some(Metrics { pushes, moves, box_lines, box_changes, pushing_sessions, player_lines });
    }

    /// Makes it a result of this release, about `level`.
    pub(crate) fn set_level(&mut self, level: &Level) {
        self.id = Some(level.id().to_string());
        self.board_hash = Some(BoardHash::of(level.tiles()));
        self.version = Some(env!("CARGO_PKG_VERSION").into());
    }

    /// Makes it solved, with no proof yet.
    pub(crate) fn set_solution(&mut self, lurd: String, metrics: Metrics) {
        (self.status, self.solution, self.optimal) = (Status::Solved, Some(lurd), Some(false));
        self.set_metrics(metrics);
        self.set_proof(Some(false), self.bound());
    }

    pub(crate) fn set_metrics(&mut self, metrics: Metrics) {
        (self.pushes, self.moves) = (Some(metrics.pushes), Some(metrics.moves));
        (self.box_lines, self.box_changes) = (Some(metrics.box_lines), Some(metrics.box_changes));
        self.pushing_sessions = Some(metrics.pushing_sessions);
        self.player_lines = Some(metrics.player_lines);
    }

    pub(crate) fn set_closest(&mut self, level: &Level, closest: &Closest) {
        let moves =
            Opening::new(level, closest.moves.iter().copied()).expect("a search's moves are legal");
        (self.closest, self.packed) = (Some(moves.to_string()), Some(closest.packed));
        self.packing_order = Some(pairs(&closest.packing_order));
    }

    /// Takes the closest position of another search of its question.
    pub(crate) fn copy_closest(&mut self, other: &Self) {
        (self.closest, self.packed) = (other.closest.clone(), other.packed);
        self.packing_order.clone_from(&other.packing_order);
    }

    /// Makes it unsolvable.
    pub(crate) fn set_cause(&mut self, cause: &Cause) {
        (self.status, self.error) = (Status::Unsolvable, Some(cause.to_string()));
        self.reason = Some(cause.reason.word().into());
        self.cells = Some(pairs(&cause.cells));
    }

    /// Sets what the search proved, which is about the level only if it began at the start.
    pub(crate) fn set_proof(&mut self, optimal: Option<bool>, lower_bound: Option<u32>) {
        match &mut self.from {
            Some(from) => (from.optimal, from.lower_bound) = (optimal, lower_bound),
            None => (self.optimal, self.lower_bound) = (optimal, lower_bound),
        }
    }
}

/// Cells as JSON has them: `[row, column]`, from 0.
pub(super) fn pairs(cells: &[Position]) -> Vec<[usize; 2]> {
    cells.iter().map(|cell| [cell.row, cell.column]).collect()
}
