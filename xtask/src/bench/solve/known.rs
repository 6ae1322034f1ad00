//! Known solutions and optima, against which every claim is checked.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use serde::Deserialize;

use super::answer::Status;
use super::job::Objective;
use super::rows::{Row, read_table};
use crate::bench::board::Length;
use crate::workspace::file_name;

/// What is known of each level, by set and number.
#[derive(Default)]
pub struct Known(BTreeMap<(String, usize), Facts>);

#[derive(Default)]
struct Facts {
    /// From `solutions.tsv`. Quality is measured against these alone.
    published: Vec<Length>,
    /// Replayed in this run.
    found: Vec<Length>,
    fewest_pushes: Option<u32>,
    fewest_moves: Option<u32>,
}

/// A row of any of the tables, with the columns that it has.
#[derive(Deserialize)]
struct Record {
    file: Option<String>,
    level: usize,
    pushes: Option<u32>,
    moves: Option<u32>,
    #[serde(default, deserialize_with = "csv::invalid_option")]
    optimal_pushes: Option<u32>,
    #[serde(default, deserialize_with = "csv::invalid_option")]
    optimal_moves: Option<u32>,
}

impl Objective {
    /// Orders solutions from the best, by the first measure and then the second.
    pub fn rank(self, Length { pushes, moves }: Length) -> (u32, u32) {
        match self {
            Self::None | Self::Pushes => (pushes, 0),
            Self::Moves => (moves, 0),
            Self::PushesMoves => (pushes, moves),
            Self::MovesPushes => (moves, pushes),
        }
    }
}

impl Known {
    /// Reads those of `solutions.tsv`, `optima.tsv` and `SET-optima.tsv` that lie beside a set.
    pub fn read_beside(&mut self, set: &Path) -> Result<()> {
        let name = file_name(set);
        let own = format!("{}-optima.tsv", file_name(&set.with_extension("")));
        let tables = ["solutions.tsv", "optima.tsv", &own].map(|table| set.with_file_name(table));
        for table in tables.iter().filter(|table| table.is_file()) {
            for record in read_table::<Record>(table)? {
                if record.file.is_none_or(|file| file == name) {
                    let facts = self.0.entry((name.clone(), record.level)).or_default();
                    facts.published.extend(length(record.pushes, record.moves));
                    facts.fewest_pushes = facts.fewest_pushes.or(record.optimal_pushes);
                    facts.fewest_moves = facts.fewest_moves.or(record.optimal_moves);
                }
            }
        }
        Ok(())
    }

    /// Lets each contestant's solutions test the others' claims.
    pub fn add_found(&mut self, rows: &[&Row]) {
        for row in rows {
            let facts = self.0.entry((row.set.clone(), row.level)).or_default();
            facts.found.extend(length(row.pushes, row.moves));
        }
    }

    /// The published solutions of a row's level.
    pub fn published(&self, row: &Row) -> &[Length] {
        self.0.get(&(row.set.clone(), row.level)).map_or(&[], |facts| &facts.published)
    }

    /// What is wrong with a row, if anything.
    pub fn fault(&self, row: &Row, objective: Objective) -> Option<String> {
        let facts = self.0.get(&(row.set.clone(), row.level))?;
        let solutions = facts.published.iter().chain(&facts.found);
        let optimum = match objective {
            Objective::Moves | Objective::MovesPushes => facts.fewest_moves,
            _ => facts.fewest_pushes,
        };
        let ranks = solutions.map(|&length| objective.rank(length));
        let best = ranks.chain(optimum.map(|first| (first, u32::MAX))).min();
        let (pushes, moves) = (row.pushes.unwrap_or(0), row.moves.unwrap_or(0));
        let claim = objective.rank(Length { pushes, moves });
        let fault = match (row.status, best) {
            (Status::Wrong, _) => "its answer does not replay".to_owned(),
            (Status::Unsolvable, Some(_)) => "the level has a solution".to_owned(),
            (Status::Optimal, Some(best)) if best < claim => {
                "a better solution is known".to_owned()
            }
            (Status::Optimal, _) if optimum > Some(claim.0) => "the optimum is higher".to_owned(),
            (_, Some((best, _))) if row.lower_bound > Some(best) => format!("{best} is enough"),
            _ => return None,
        };
        Some(format!("{row}, but {fault}"))
    }
}

fn length(pushes: Option<u32>, moves: Option<u32>) -> Option<Length> {
    Some(Length { pushes: pushes?, moves: moves? })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn false_claims_are_caught() {
        let folder = tempfile::tempdir().unwrap();
        let write = |name, text| fs::write(folder.path().join(name), text).unwrap();
        write("solutions.tsv", "file\tlevel\tmoves\tpushes\na.xsb\t1\t30\t10\nb.xsb\t1\t1\t1\n");
        write("a-optima.tsv", "level\toptimal_pushes\toptimal_moves\n1\t8\t-\n");
        let mut known = Known::default();
        known.read_beside(&folder.path().join("a.xsb")).unwrap();

        let is_fault = |status, pushes, lower_bound| {
            let row = Row {
                set: "a.xsb".into(),
                level: 1,
                orientation: 0,
                program: "peer".into(),
                status,
                seconds: 0.0,
                cpu_seconds: 0.0,
                peak_bytes: 0,
                pushes,
                moves: None,
                lower_bound,
            };
            known.fault(&row, Objective::Pushes).is_some()
        };
        assert!(!is_fault(Status::Optimal, Some(8), Some(8)));
        assert!(!is_fault(Status::Solved, Some(12), Some(6)));
        assert!(is_fault(Status::Optimal, Some(10), None));
        assert!(is_fault(Status::Optimal, Some(6), None));
        assert!(is_fault(Status::OutOfTime, None, Some(9)));
        assert!(is_fault(Status::Unsolvable, None, None));
    }
}
