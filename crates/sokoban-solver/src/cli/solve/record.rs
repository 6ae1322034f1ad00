//! The result for one level, as JSON and in words. `--resume` reads both back.

use std::time::Duration;

use clap::ValueEnum;
use grid_core::cli::Exit;
use grid_core::text::printable;
use serde::{Deserialize, Serialize};
use sokoban_solver::{Level, SavedGame, Solution};

use super::options::{Aim, Options};
use crate::cli::counted;

const PROVEN: &str = "proven ";
const SOUGHT: &str = "sought ";
const BOUND: &str = "no solution has fewer than ";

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

impl Status {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::OutOfTime => "out of time",
            Self::OutOfMemory => "out of memory",
            Self::OutOfNodes => "out of nodes",
            Self::Interrupted => "interrupted",
            Self::Invalid => "invalid",
        }
    }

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

impl Record {
    pub fn set_solution(&mut self, solution: &Solution) {
        self.solution = Some(solution.to_string());
        self.pushes = Some(solution.metrics().pushes);
        self.moves = Some(solution.metrics().moves);
    }

    /// Its solution, if that does solve `level`.
    pub fn replayed_on(&self, level: &Level) -> Option<Solution> {
        replay(level, &self.solution.as_ref()?.parse().ok()?)
    }

    pub fn is_proven(&self) -> bool {
        self.optimal == Some(true)
    }

    /// Whether searching again with these options would only repeat the work.
    ///
    /// An unsolvable level is always proved again, since no replay shows that its board is
    /// unchanged.
    pub fn is_final(&self, options: &Options) -> bool {
        let has_spent_budget = options.limits.time().is_some_and(|limit| self.has_run_for(limit))
            || options.node_limit.is_some_and(|limit| self.nodes >= limit);
        match self.status {
            Status::Solved if options.optimize == Aim::None => true,
            _ if self.objective != options.optimize => false,
            Status::Solved => self.is_proven() || has_spent_budget,
            Status::OutOfTime | Status::OutOfNodes => has_spent_budget,
            _ => false,
        }
    }

    /// Allows for the rounding in [`effort_in_words`](Self::effort_in_words).
    pub fn has_run_for(&self, time: Duration) -> bool {
        self.seconds + 0.005 >= time.as_secs_f64()
    }

    /// As in `solved, 6 pushes, 20 moves, proven fewest pushes`.
    pub fn in_words(&self) -> String {
        let status = self.status.in_words();
        if let Some(error) = &self.error {
            return format!("{status}, {}", printable(error));
        }
        let mut clauses = vec![status.to_owned()];
        clauses.extend(self.pushes.map(|pushes| counted(pushes, "push", "pushes")));
        clauses.extend(self.moves.map(|moves| counted(moves, "move", "moves")));
        let claim = if self.is_proven() { PROVEN } else { SOUGHT };
        clauses.push(format!("{claim}{}", self.objective.in_words()));
        if let Some(bound) = self.lower_bound.filter(|&bound| bound > 0 && !self.is_proven()) {
            let (one, many) =
                if self.objective.moves_first() { ("move", "moves") } else { ("push", "pushes") };
            clauses.push(format!("{BOUND}{}", counted(bound, one, many)));
        }
        clauses.join(", ")
    }

    /// As in `, 120 nodes, 0.25 s`, to follow [`in_words`](Self::in_words).
    pub fn effort_in_words(&self, with_time: bool) -> String {
        let time = if with_time { format!(", {:.2} s", self.seconds) } else { String::new() };
        format!(", {}{time}", counted(self.nodes, "node", "nodes"))
    }

    /// Reads the words back. They name neither the level nor the solution.
    pub fn from_words(words: &str) -> Option<Self> {
        let mut clauses = words.split(", ");
        let status = clauses.next()?;
        let status = *Status::value_variants().iter().find(|known| known.in_words() == status)?;
        let optimal = (status == Status::Solved).then_some(false);
        let mut record = Self { status, optimal, ..Self::default() };
        let aim = |words| Aim::value_variants().iter().copied().find(|a| a.in_words() == words);
        for clause in clauses.filter(|_| !matches!(status, Status::Unsolvable | Status::Invalid)) {
            if let Some(words) = clause.strip_prefix(PROVEN) {
                (record.objective, record.optimal) = (aim(words)?, Some(true));
            } else if let Some(words) = clause.strip_prefix(SOUGHT) {
                record.objective = aim(words)?;
            } else if let Some(bound) = clause.strip_prefix(BOUND) {
                record.lower_bound = Some(bound.split(' ').next()?.parse().ok()?);
            } else {
                match clause.split_once(' ')? {
                    (count, "push" | "pushes") => record.pushes = Some(count.parse().ok()?),
                    (count, "move" | "moves") => record.moves = Some(count.parse().ok()?),
                    (count, "node" | "nodes") => record.nodes = count.parse().ok()?,
                    (count, "s") => record.seconds = count.parse().ok()?,
                    _ => return None,
                }
            }
        }
        Some(record)
    }
}

/// The game as a solution of `level`, if it is one.
pub fn replay(level: &Level, game: &SavedGame) -> Option<Solution> {
    Solution::replay(level, game.steps().ok()?.iter().map(|step| step.direction)).ok()
}
