//! Results in words, for a line of text or a note in SOK.

use grid_core::text::printable;

use super::{Continuation, Report, Shortage, Status};
use crate::outcome::Objective;

/// The words for one and for many of each measure, in the order in which pushes rank them.
pub(crate) const UNITS: [(&str, &str); 6] = [
    ("push", "pushes"),
    ("move", "moves"),
    ("box line", "box lines"),
    ("box change", "box changes"),
    ("pushing session", "pushing sessions"),
    ("player line", "player lines"),
];

/// Where a result's words are to stand, which says what follows the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wording {
    /// In a message: nothing.
    Brief,
    /// On the screen: the work, and the solution.
    Printed,
    /// In a file of text: also all the conditions of its claims.
    Stored,
    /// Among a level's notes: the conditions, and the work only while there is more to do.
    Note,
}

/// As in `1 push` and `2 pushes`.
pub fn counted(count: impl TryInto<u64>, one: &str, many: &str) -> String {
    match count.try_into().unwrap_or(u64::MAX) {
        1 => format!("1 {one}"),
        count => format!("{count} {many}"),
    }
}

/// As in `level 3 (The Tap)`. A title that only repeats the number is left out.
pub fn level_name(number: usize, title: Option<&str>) -> String {
    let level = if number == 0 { "a former level".into() } else { format!("level {number}") };
    match title.filter(|title| title.trim_start_matches("Level ").parse() != Ok(number)) {
        Some(title) => format!("{level} ({})", printable(title)),
        None => level,
    }
}

/// The place in [`UNITS`] of an objective's first measure.
pub(crate) fn unit_of(objective: Objective) -> usize {
    let in_order = Objective::Pushes.order();
    in_order.iter().position(|&metric| metric == objective.first()).expect("it has all six")
}

impl Status {
    /// As in `out of time`.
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

impl crate::StrategyStatistics {
    /// A row for each strategy, under a heading.
    pub fn table(all: &[Self]) -> String {
        let number = |it: Option<u32>| it.map_or("-".into(), |it| it.to_string());
        let row = |it: &Self| {
            let end = if it.won {
                "won"
            } else if it.dropped {
                "dropped"
            } else {
                ""
            };
            let [work, nodes, memory] =
                [it.work, it.nodes, it.peak_bytes.div_ceil(1 << 20)].map(|it| it.to_string());
            let (found, rises) = (it.solutions.to_string(), it.bound_rises.to_string());
            [
                it.name.clone(),
                work,
                nodes,
                memory,
                found,
                number(it.shortest),
                rises,
                number(it.bound),
                end.into(),
            ]
        };
        table(
            ["Strategy", "Work", "Nodes", "MiB", "Solutions", "Best", "Rises", "Bound", ""],
            all.iter().map(row),
        )
    }
}

/// Columns that line up. It is empty if there are no rows.
pub(super) fn table<const N: usize>(
    heading: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> String {
    let rows: Vec<_> = [heading.map(String::from)].into_iter().chain(rows).collect();
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: [usize; N] = std::array::from_fn(width);
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  "));
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().filter(|_| rows.len() > 1).map(line).collect()
}

impl crate::Progress {
    /// As in `best 12 pushes, at least 10`.
    pub fn in_words(&self, objective: Objective) -> String {
        let unit = UNITS[unit_of(objective)].1;
        match (self.best.map(|best| objective.rank(best)[0]), self.lower_bound) {
            (Some(best), Some(bound)) => format!("best {best} {unit}, at least {bound}"),
            (Some(best), None) => format!("best {best} {unit}"),
            (None, Some(bound)) => format!("at least {bound} {unit}"),
            (None, None) => "searching".into(),
        }
    }
}

impl Report {
    /// As in `level 3 (The Tap)`, after the name of its file if that is asked for.
    pub fn name(&self, names_file: bool) -> String {
        let level = level_name(self.level, self.title.as_deref());
        let names_file = names_file && !self.file.is_empty();
        if names_file { format!("{} {level}", printable(&self.file)) } else { level }
    }

    /// As in `solved, 6 pushes, 20 moves, proven fewest pushes, 120 nodes, 0.25 s: dRR`.
    pub fn in_words(&self, wording: Wording) -> String {
        let mut clauses = match &self.error {
            Some(error) => self.failure_clauses(error),
            None => self.search_clauses(),
        };
        let has_solution = matches!(wording, Wording::Printed | Wording::Stored);
        let solution = self.solution.as_deref().filter(|lurd| has_solution && !lurd.is_empty());
        if self.status != Status::Invalid && wording != Wording::Brief {
            let is_open = !self.is_proven() && self.status != Status::Unsolvable;
            if wording != Wording::Note || is_open {
                clauses.extend(self.work_clauses(wording));
            }
            clauses.extend(
                self.certified
                    .as_ref()
                    .filter(|_| has_solution)
                    .map(|it| format!("certified {it}")),
            );
            clauses.extend(self.closest_clauses().filter(|_| has_solution).into_iter().flatten());
            if wording != Wording::Printed {
                let opening = Some(self.opening().1).filter(|it| !it.is_empty());
                let opening = opening.filter(|_| solution.is_none());
                clauses.extend(opening.map(|lurd| format!("opening {lurd}")));
                clauses.extend(self.version.as_ref().map(|version| format!("version {version}")));
                clauses.extend(self.board_hash.map(|hash| format!("board {hash}")));
            }
        }
        let mut words = clauses.join(", ");
        if let Some(lurd) = solution {
            words.extend([": ", lurd]);
            words.extend(self.also.iter().map(|also| format!("; also {}", also.in_words(wording))));
        }
        words
    }

    /// As in `fewest pushes`, or `fewest pushes after move 12`.
    pub(crate) fn question_in_words(&self) -> String {
        format!("{}{}", self.objective.in_words(), self.opening_in_words())
    }

    fn opening_in_words(&self) -> String {
        self.from.as_ref().map(|from| format!(" after move {}", from.moves)).unwrap_or_default()
    }

    fn failure_clauses(&self, error: &str) -> Vec<String> {
        let status = format!("{}{}", self.status.in_words(), self.opening_in_words());
        let mut clauses = vec![status, printable(error).into_owned()];
        clauses.extend(self.from.as_deref().and_then(losing_move_in_words));
        clauses
    }

    fn search_clauses(&self) -> Vec<String> {
        let mut clauses = vec![self.status.in_words().to_owned()];
        let first = unit_of(self.objective);
        if let Some(metrics) = self.metrics() {
            let counts = Objective::Pushes.rank(metrics);
            let shown = [0, 1].into_iter().chain((first > 1).then_some(first));
            clauses.extend(shown.map(|at| counted(counts[at], UNITS[at].0, UNITS[at].1)));
        }
        clauses.extend(self.gain().map(|gain| gain_in_words(gain, self.objective)));
        let claim = if self.is_proven() { "proven" } else { "sought" };
        clauses.push(format!("{claim} {}", self.question_in_words()));
        if let Some(bound) = self.bound().filter(|&bound| bound > 0 && !self.is_proven()) {
            let least = counted(bound, UNITS[first].0, UNITS[first].1);
            clauses.push(format!("no solution has fewer than {least}{}", self.opening_in_words()));
        }
        clauses
    }

    /// As in `packed 1 of 4:7 3:7, closest rrUU`, with rows and columns from 1.
    fn closest_clauses(&self) -> Option<Vec<String>> {
        let goals = self
            .packing_order
            .iter()
            .flatten()
            .map(|[row, column]| format!(" {}:{}", row + 1, column + 1));
        let order = Some(goals.collect::<String>()).filter(|order| !order.is_empty());
        let packed =
            self.packed.zip(order).map(|(packed, order)| format!("packed {packed} of{order}"));
        let lurd = self.closest.as_ref().filter(|lurd| lurd.len() > self.opening().0)?;
        Some(packed.into_iter().chain([format!("closest {lurd}")]).collect())
    }

    fn work_clauses(&self, wording: Wording) -> impl Iterator<Item = String> {
        let shortage = self.short_of_memory.as_deref().map(|Shortage { mebibytes, dropped }| {
            let without = if dropped.is_empty() { "" } else { " and dropped " };
            format!("short of memory in {mebibytes} MiB{without}{}", dropped.join(" "))
        });
        let time = wording != Wording::Note || self.seconds > 0.0;
        let seed = wording != Wording::Printed && self.seed != 0;
        let clauses = [
            shortage,
            Some(counted(self.nodes, "node", "nodes")),
            time.then(|| format!("{:.2} s", self.seconds)),
            seed.then(|| format!("seed {}", self.seed)),
        ];
        clauses.into_iter().flatten()
    }
}

/// As in `gained 2 pushes and 6 moves`, or `gained 2 pushes for 4 more moves`. Other measures are
/// named if one is the objective's, or if nothing else has changed.
pub(super) fn gain_in_words(gain: [i64; 6], objective: Objective) -> String {
    let main = [0, 1, unit_of(objective)];
    let is_tie = main.iter().all(|&measure| gain[measure] == 0);
    let (mut fewer, mut more) = (Vec::new(), Vec::new());
    for measure in (0..UNITS.len()).filter(|measure| is_tie || main.contains(measure)) {
        let (gain, (one, many)) = (gain[measure], UNITS[measure]);
        match gain {
            1.. => fewer.push(counted(gain, one, many)),
            0 => {}
            _ => more.push(format!("{} more {}", -gain, if gain == -1 { one } else { many })),
        }
    }
    let fewer = if fewer.is_empty() { "nothing".into() } else { fewer.join(" and ") };
    let more = if more.is_empty() { String::new() } else { format!(" for {}", more.join(" and ")) };
    format!("gained {fewer}{more}")
}

fn losing_move_in_words(from: &Continuation) -> Option<String> {
    let lost = from.lost_after?;
    Some(match from.winnable_after {
        _ if lost == 0 => "it could not be won from the start either".into(),
        None => format!("a limit came before a winnable position was found before move {lost}"),
        Some(0) => format!("it could still be won at the start but not after move {lost}"),
        Some(last) => format!("it could still be won after move {last} but not after move {lost}"),
    })
}
