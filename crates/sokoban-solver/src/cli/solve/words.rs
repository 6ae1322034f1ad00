//! A result in words, for a line of text or a note in SOK. `--resume` reads them back.

use clap::ValueEnum;
use grid_core::text::printable;

use super::aim::{Aim, UNITS};
use super::record::{Continuation, Record, Status};
use crate::cli::counted;

const PROVEN: &str = "proven ";
const SOUGHT: &str = "sought ";
const BOUND: &str = "no solution has fewer than ";
const AFTER: &str = " after move ";
const GAINED: &str = "gained ";
const BOARD: &str = "board ";
/// Parts a result's words from its solution.
const BEFORE_SOLUTION: &str = ": ";
/// Parts a result from the one for `--also`.
const ALSO: &str = "; also ";

/// Which of the closing clauses to write.
#[derive(Clone, Copy)]
pub struct Details {
    pub nodes: bool,
    pub time: bool,
    pub board: bool,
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
}

impl Record {
    /// As in `solved, 6 pushes, 20 moves, proven fewest pushes, 120 nodes, 0.25 s`.
    pub fn in_words(&self, details: Details) -> String {
        let mut clauses = match &self.error {
            Some(error) => self.failure_clauses(error),
            None => self.search_clauses(),
        };
        if self.status != Status::Invalid {
            clauses.extend(details.nodes.then(|| counted(self.nodes, "node", "nodes")));
            clauses.extend(details.time.then(|| format!("{:.2} s", self.seconds)));
            let board = self.board_hash.filter(|_| details.board);
            clauses.extend(board.map(|hash| format!("{BOARD}{hash}")));
        }
        clauses.join(", ")
    }

    /// The words, and then the solution. A solution for a second objective follows in the same way.
    pub fn in_full(&self, details: Details) -> String {
        let Some(lurd) = self.solution.as_deref().filter(|lurd| !lurd.is_empty()) else {
            return self.in_words(details);
        };
        let mut text = [&self.in_words(details), BEFORE_SOLUTION, lurd].concat();
        if let Some(also) = &self.also {
            text.extend([ALSO, &also.in_full(details)]);
        }
        text
    }

    /// The words that [`in_full`](Self::in_full) began `text` with.
    pub fn words_in<'t>(&self, text: &'t str) -> &'t str {
        let split = text.split_once(BEFORE_SOLUTION).filter(|_| self.status == Status::Solved);
        split.map_or(text, |(words, _)| words)
    }

    /// As in `fewest pushes`, or `fewest pushes after move 12`.
    pub fn question_in_words(&self) -> String {
        format!("{}{}", self.objective.in_words(), self.opening_in_words())
    }

    fn opening_in_words(&self) -> String {
        self.from.as_ref().map(|from| format!("{AFTER}{}", from.moves)).unwrap_or_default()
    }

    fn failure_clauses(&self, error: &str) -> Vec<String> {
        let status = format!("{}{}", self.status.in_words(), self.opening_in_words());
        let mut clauses = vec![status, printable(error).into_owned()];
        let from = self.from.as_deref().filter(|_| self.status == Status::Unsolvable);
        clauses.extend(from.map(losing_move_in_words));
        clauses
    }

    fn search_clauses(&self) -> Vec<String> {
        let mut clauses = vec![self.status.in_words().to_owned()];
        clauses.extend(self.pushes.map(|pushes| counted(pushes, "push", "pushes")));
        clauses.extend(self.moves.map(|moves| counted(moves, "move", "moves")));
        let first = self.objective.first_measure();
        let (one, many) = UNITS[first];
        clauses.extend(
            self.moves.filter(|_| first > 1).map(|_| counted(self.counts()[first], one, many)),
        );
        clauses.extend(self.gain().map(|gain| gain_in_words(gain, self.objective)));
        let claim = if self.is_proven() { PROVEN } else { SOUGHT };
        clauses.push(format!("{claim}{}", self.question_in_words()));
        if let Some(bound) = self.bound().filter(|&bound| bound > 0 && !self.is_proven()) {
            clauses.push(format!(
                "{BOUND}{}{}",
                counted(bound, one, many),
                self.opening_in_words()
            ));
        }
        clauses
    }

    /// Reads back [`in_full`](Self::in_full) or [`in_words`](Self::in_words), but for the cause of
    /// a failure and a gain.
    pub fn from_words(text: &str) -> Option<Self> {
        let is_solved = text.starts_with(Status::Solved.in_words());
        let split = text.split_once(BEFORE_SOLUTION).filter(|_| is_solved);
        let (words, solution) = split.unwrap_or((text, ""));
        let (solution, also) = solution.split_once(ALSO).unwrap_or((solution, ""));
        let also = Some(also).filter(|also| !also.is_empty() && !also.contains(ALSO));
        let mut record =
            Self { also: also.and_then(Self::from_words).map(Box::new), ..Self::default() };
        let mut clauses = words.split(", ");
        let status = record.read_opening(clauses.next()?)?;
        record.status = *Status::value_variants().iter().find(|it| it.in_words() == status)?;
        for clause in clauses {
            // The cause of a failure may be any text.
            record.read_clause(clause).or((!is_solved).then_some(()))?;
        }
        if is_solved {
            record.set_lurd(solution.to_owned());
        }
        Some(record)
    }

    /// Words count the moves that a search went on from, and the solution spells them.
    pub fn set_lurd(&mut self, lurd: String) {
        if let Some(from) = &mut self.from {
            from.lurd = lurd.chars().take(from.moves).collect();
        }
        self.solution = Some(lurd);
    }

    fn read_clause(&mut self, clause: &str) -> Option<()> {
        if let Some(words) = clause.strip_prefix(PROVEN).or(clause.strip_prefix(SOUGHT)) {
            self.objective = Aim::from_words(self.read_opening(words)?)?;
            self.set_proof(Some(clause.starts_with(PROVEN)), None);
        } else if let Some(bound) = clause.strip_prefix(BOUND) {
            self.set_proof(Some(false), Some(bound.split(' ').next()?.parse().ok()?));
        } else if let Some(hash) = clause.strip_prefix(BOARD) {
            self.board_hash = Some(hash.parse().ok()?);
        } else if !clause.starts_with(GAINED) {
            match clause.split_once(' ')? {
                (count, "push" | "pushes") => self.pushes = Some(count.parse().ok()?),
                (count, "move" | "moves") => self.moves = Some(count.parse().ok()?),
                (count, "node" | "nodes") => self.nodes = count.parse().ok()?,
                (count, "s") => self.seconds = count.parse().ok()?,
                // A replay counts these again.
                (_, unit) if UNITS.iter().any(|&(one, many)| unit == one || unit == many) => {}
                _ => return None,
            }
        }
        Some(())
    }

    /// Takes `after move 12` off the end of a clause.
    fn read_opening<'a>(&mut self, clause: &'a str) -> Option<&'a str> {
        let Some((rest, moves)) = clause.split_once(AFTER) else { return Some(clause) };
        self.from =
            Some(Box::new(Continuation { moves: moves.parse().ok()?, ..Default::default() }));
        Some(rest)
    }
}

/// As in `gained 2 pushes and 6 moves`, or `gained 2 pushes for 4 more moves`. Other measures are
/// named if one is the objective's, or if nothing else has changed.
pub fn gain_in_words(gain: [i64; 6], aim: Aim) -> String {
    let main = [0, 1, aim.first_measure()];
    let is_tie = main.iter().all(|&measure| gain[measure] == 0);
    let (mut fewer, mut more) = (Vec::new(), Vec::new());
    for measure in (0..UNITS.len()).filter(|measure| is_tie || main.contains(measure)) {
        let (gain, (one, many)) = (gain[measure], UNITS[measure]);
        match gain {
            1.. => fewer.push(counted(gain.unsigned_abs(), one, many)),
            0 => {}
            _ => more.push(format!("{} more {}", -gain, if gain == -1 { one } else { many })),
        }
    }
    let fewer = if fewer.is_empty() { "nothing".into() } else { fewer.join(" and ") };
    let more = if more.is_empty() { String::new() } else { format!(" for {}", more.join(" and ")) };
    format!("{GAINED}{fewer}{more}")
}

fn losing_move_in_words(from: &Continuation) -> String {
    let lost = from.lost_after.unwrap_or(from.moves);
    match from.winnable_after {
        _ if lost == 0 => "it could not be won from the start either".into(),
        None => format!("a limit came before a winnable position was found before move {lost}"),
        Some(0) => format!("it could still be won at the start but not after move {lost}"),
        Some(last) => format!("it could still be won after move {last} but not after move {lost}"),
    }
}
