//! The result for one level, and how much of a stored one can be believed.

use std::cmp::Reverse;
use std::time::Duration;

use clap::ValueEnum;
use grid_core::cli::Exit;
use serde::{Deserialize, Serialize};
use sokoban_solver::{Cause, Level, Metrics, SavedGame, Solution};

use super::aim::Aim;
use super::board_hash::BoardHash;
use crate::cli::pairs;

/// A line of `--format json`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub file: String,
    pub level: usize,
    pub title: Option<String>,
    pub status: Status,
    pub solution: Option<String>,
    pub pushes: Option<u32>,
    pub moves: Option<u32>,
    pub optimal: Option<bool>,
    pub lower_bound: Option<u32>,
    pub nodes: u64,
    pub seconds: f64,
    pub error: Option<String>,
    #[serde(default)]
    pub objective: Aim,
    pub id: Option<String>,
    pub board_hash: Option<BoardHash>,
    pub box_lines: Option<u32>,
    pub box_changes: Option<u32>,
    pub pushing_sessions: Option<u32>,
    pub player_lines: Option<u32>,
    /// The solution that `improve` was given.
    pub before: Option<Measures>,
    pub from: Option<Box<Continuation>>,
    /// Why it is unsolvable, in a fixed word, and the boxes or goals at fault.
    pub reason: Option<Box<str>>,
    pub cells: Option<Box<[[usize; 2]]>>,
    /// The result for the objective of `--also`.
    pub also: Option<Box<Self>>,
}

/// [`Metrics`], for JSON.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measures {
    pub moves: u32,
    pub pushes: u32,
    box_lines: u32,
    box_changes: u32,
    pushing_sessions: u32,
    player_lines: u32,
}

/// The moves that a search went on from, and what holds only after them. It is kept apart so that
/// a record's own `optimal` and `lower_bound` are always about the level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Continuation {
    pub moves: usize,
    pub lurd: String,
    pub optimal: Option<bool>,
    pub lower_bound: Option<u32>,
    pub winnable_after: Option<usize>,
    pub lost_after: Option<usize>,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ValueEnum,
)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Solved,
    Unsolvable,
    OutOfTime,
    OutOfMemory,
    OutOfNodes,
    Interrupted,
    #[default]
    Invalid,
}

/// How good an answer a record is, beside others to the same question. More is better, and the
/// default is for one that cannot be believed.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Standing {
    is_answer: bool,
    first_measure: Reverse<u32>,
    is_proven: bool,
    other_measures: Reverse<[u32; 6]>,
    is_tied_to_board: bool,
    was_completed: bool,
    lower_bound: u32,
}

impl Status {
    pub fn exit(self) -> Exit {
        match self {
            Self::Solved => Exit::Done,
            Self::Unsolvable => Exit::No,
            Self::OutOfTime | Self::OutOfMemory | Self::OutOfNodes => Exit::Limit,
            Self::Interrupted => Exit::Interrupted,
            Self::Invalid => Exit::BadInput,
        }
    }
}

impl Standing {
    /// Whether it is for a solution or a proof that there is none.
    pub fn is_answer(self) -> bool {
        self.is_answer
    }
}

impl From<Metrics> for Measures {
    fn from(metrics: Metrics) -> Self {
        let Metrics {
            moves, pushes, box_lines, box_changes, pushing_sessions, player_lines, ..
        } = metrics;
        Self { moves, pushes, box_lines, box_changes, pushing_sessions, player_lines }
    }
}

impl Record {
    pub fn set_level(&mut self, level: &Level) {
        self.id = Some(level.id().to_string());
        self.board_hash = Some(BoardHash::of(level.tiles()));
    }

    /// Makes it solved, with no proof yet.
    pub fn set_solution(&mut self, solution: &Solution) {
        self.solution = Some(solution.to_string());
        self.status = Status::Solved;
        self.set_metrics(solution.metrics());
        self.optimal = Some(false);
        self.set_proof(Some(false), self.bound());
    }

    /// Makes it unsolvable.
    pub fn set_cause(&mut self, cause: &Cause) {
        (self.status, self.error) = (Status::Unsolvable, Some(cause.to_string()));
        self.reason = Some(cause.reason.word().into());
        self.cells = Some(pairs(&cause.cells).into());
    }

    fn set_metrics(&mut self, metrics: Metrics) {
        (self.pushes, self.moves) = (Some(metrics.pushes), Some(metrics.moves));
        (self.box_lines, self.box_changes) = (Some(metrics.box_lines), Some(metrics.box_changes));
        self.pushing_sessions = Some(metrics.pushing_sessions);
        self.player_lines = Some(metrics.player_lines);
    }

    /// Sets what the search proved, which is about the level only if it began at the start.
    pub fn set_proof(&mut self, optimal: Option<bool>, lower_bound: Option<u32>) {
        match &mut self.from {
            Some(from) => (from.optimal, from.lower_bound) = (optimal, lower_bound),
            None => (self.optimal, self.lower_bound) = (optimal, lower_bound),
        }
    }

    /// Whether no solution is better, of those that start with the same [`from`](Self::from).
    pub fn is_proven(&self) -> bool {
        self.from.as_ref().map_or(self.optimal, |from| from.optimal) == Some(true)
    }

    /// The lower bound for the same solutions.
    pub fn bound(&self) -> Option<u32> {
        self.from.as_ref().map_or(self.lower_bound, |from| from.lower_bound)
    }

    /// How many moves were made before the search.
    pub fn opening_moves(&self) -> usize {
        self.from.as_ref().map_or(0, |from| from.moves)
    }

    /// Whether the two are for one objective, after the same moves.
    pub fn answers_same_question(&self, other: &Self) -> bool {
        self.objective == other.objective
            && self.from.as_ref().map(|from| &from.lurd) == other.from.as_ref().map(|it| &it.lurd)
    }

    /// Its solution's measures in the order of [`UNITS`](super::aim::UNITS), or zeros.
    pub fn counts(&self) -> [u32; 6] {
        let Self { pushes, moves, box_lines, box_changes, pushing_sessions, player_lines, .. } =
            *self;
        [pushes, moves, box_lines, box_changes, pushing_sessions, player_lines]
            .map(Option::unwrap_or_default)
    }

    /// What `improve` saved of each of those. Some may be negative.
    pub fn gain(&self) -> Option<[i64; 6]> {
        let Measures { pushes, moves, box_lines, box_changes, pushing_sessions, player_lines } =
            self.before?;
        let before = [pushes, moves, box_lines, box_changes, pushing_sessions, player_lines];
        let saved = |measure: usize| i64::from(before[measure]) - i64::from(self.counts()[measure]);
        self.moves.map(|_| std::array::from_fn(saved))
    }

    /// Itself, and then its result for a second objective.
    pub fn and_also(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(self.also.as_deref())
    }

    /// Its solution, if it has one.
    pub fn game(&self) -> Option<SavedGame> {
        self.solution.as_ref()?.parse().ok()
    }

    /// What can be believed of a stored record, about this `level`. A solution must replay. Any
    /// other claim needs the board's hash too, and must agree with that replay.
    pub fn checked_on(&self, level: &Level) -> Option<Self> {
        let is_tied = self.board_hash == Some(BoardHash::of(level.tiles()));
        if self.status != Status::Solved {
            return is_tied.then(|| self.clone());
        }
        let metrics = metrics_on(level, &self.game()?)?;
        let agrees = (self.pushes, self.moves) == (Some(metrics.pushes), Some(metrics.moves))
            && self.bound().is_none_or(|bound| bound <= self.objective.rank(metrics)[0]);
        let mut checked = if is_tied && agrees {
            self.clone()
        } else {
            let (solution, objective) = (self.solution.clone(), self.objective);
            Self { status: Status::Solved, solution, objective, ..Self::default() }
        };
        checked.set_metrics(metrics);
        checked.also = self.also.as_ref().and_then(|also| also.checked_on(level)).map(Box::new);
        Some(checked)
    }

    /// Of a record that is new, or [checked](Self::checked_on).
    pub fn standing(&self) -> Standing {
        let (mut counts, first) = (self.counts(), self.objective.first_measure());
        let first_measure = Reverse(counts[first]);
        // Moves come next, and then the rest in order.
        counts.swap(0, 1);
        Standing {
            is_answer: matches!(self.status, Status::Solved | Status::Unsolvable),
            first_measure,
            is_proven: self.is_proven(),
            other_measures: Reverse(counts),
            is_tied_to_board: self.board_hash.is_some(),
            was_completed: !matches!(self.status, Status::Interrupted | Status::Invalid),
            lower_bound: self.bound().unwrap_or(0),
        }
    }

    /// Allows for the rounding of a time in words.
    pub fn has_run_for(&self, time: Duration) -> bool {
        self.seconds + 0.005 >= time.as_secs_f64()
    }
}

/// The game's measures, if it solves `level`.
pub fn metrics_on(level: &Level, game: &SavedGame) -> Option<Metrics> {
    Metrics::replay(level, game.iter_steps().ok()?.map(|step| step.direction)).ok()
}
