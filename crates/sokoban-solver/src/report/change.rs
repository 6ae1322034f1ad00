//! What a run did for a level, beside what was known before.

use serde::{Deserialize, Serialize};

use super::Report;
use super::words::table;
use crate::level::Metrics;
use crate::outcome::Objective;

/// A level that a run changed: a line of `solve --in-place --format json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Change {
    /// The level's result.
    #[serde(flatten)]
    pub report: Report,
    /// What was known before the run.
    pub old: Bests,
    /// What is known now.
    pub new: Bests,
}

/// The best that is known of a level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Bests {
    /// The solution with the fewest moves.
    pub by_moves: Option<Metrics>,
    /// The solution with the fewest pushes.
    pub by_pushes: Option<Metrics>,
    /// The objectives whose best solution is proven.
    pub proven: Vec<Objective>,
    /// Whether it is proven to have no solution.
    pub unsolvable: bool,
}

#[cfg(feature = "files")]
impl Bests {
    pub(crate) fn add_solution(&mut self, metrics: Metrics) {
        let bests =
            [(&mut self.by_moves, Objective::Moves), (&mut self.by_pushes, Objective::Pushes)];
        for (best, objective) in bests {
            *best = best.iter().copied().chain([metrics]).min_by_key(|&it| objective.rank(it));
        }
    }

    /// Takes in a result from the start of the level.
    pub(crate) fn add(&mut self, report: &Report) {
        for report in report.and_also() {
            report.metrics().into_iter().for_each(|metrics| self.add_solution(metrics));
            self.unsolvable |= report.status == super::Status::Unsolvable;
            if report.is_proven() && !self.proven.contains(&report.objective) {
                self.proven.push(report.objective);
            }
        }
    }
}

impl Change {
    /// A table of some changes, with each solution as moves/pushes. It is empty if they are.
    pub fn table(changes: &[Self], names_files: bool) -> String {
        let counts = |best: Option<Metrics>| {
            best.map_or("none".into(), |best| format!("{}/{}", best.moves, best.pushes))
        };
        let cell = |old, new| match (counts(old), counts(new)) {
            (old, new) if old == new => new,
            (old, new) => format!("{old} -> {new}"),
        };
        let row = |Self { report, old, new }: &Self| {
            let proven = new.proven.iter().map(|objective| objective.in_words());
            let proven: Vec<_> = proven.chain(new.unsolvable.then_some("unsolvable")).collect();
            let (moves, pushes) =
                (cell(old.by_moves, new.by_moves), cell(old.by_pushes, new.by_pushes));
            [report.name(names_files), moves, pushes, proven.join(", ")]
        };
        table(["Level", "Best by moves", "Best by pushes", "Proven"], changes.iter().map(row))
    }
}
