//! The table that sums up the rows, for each set and contestant.

use super::answer::Status;
use super::job::Objective;
use super::known::Known;
use super::rows::Row;
use crate::bench::board::Length;
use crate::bench::contestant::OURS;
use crate::bench::table::{Table, mebibytes, median, ratio, time};

/// `rows` has each level's contestants in turn, ours first. `limit` is in seconds.
pub fn table(rows: &[&Row], known: &Known, objective: Objective, limit: f64) -> Table {
    let mut groups: Vec<_> = rows.chunk_by(|a, b| a.copy() == b.copy()).collect();
    if groups.len() > 1 {
        groups.push(rows);
    }
    let scoring = Scoring { known, objective, limit };
    let mut table = Table::default();
    for (index, group) in groups.iter().enumerate() {
        let set =
            if index > 0 && index + 1 == groups.len() { "all".into() } else { group[0].copy() };
        let of = |name: &str| group.iter().copied().filter(|row| row.program == name).collect();
        let ours: Vec<&Row> = of(OURS);
        for first in &group[..group.len() / ours.len()] {
            let theirs: Vec<&Row> = of(&first.program);
            table.push(scoring.line(&set, &theirs, &ours));
        }
    }
    table
}

struct Scoring<'a> {
    known: &'a Known,
    objective: Objective,
    limit: f64,
}

impl Scoring<'_> {
    /// `rows` and `ours` have the same levels in the same order.
    fn line(&self, set: &str, rows: &[&Row], ours: &[&Row]) -> Vec<(&'static str, String)> {
        let count =
            |test: &dyn Fn(&Row) -> bool| rows.iter().filter(|r| test(r)).count().to_string();
        let proven = (self.objective != Objective::None).then(|| count(&|row| self.finished(row)));
        let total = |rows: &[&Row]| rows.iter().map(|row| self.seconds(row)).sum::<f64>();
        let both = rows.iter().zip(ours).filter(|(a, b)| self.finished(a) && self.finished(b));
        let (both_theirs, both_ours): (Vec<&Row>, Vec<&Row>) = both.unzip();
        let versus = |theirs, ours| match rows[0].program.as_str() {
            OURS => String::new(),
            _ => ratio(total(theirs), total(ours)),
        };
        vec![
            ("set", set.to_owned()),
            ("program", rows[0].program.clone()),
            ("levels", rows.len().to_string()),
            ("solved", count(&|row| matches!(row.status, Status::Solved | Status::Optimal))),
            ("proven", proven.unwrap_or_default()),
            ("within 1 s", count(&|row| self.finished(row) && row.seconds <= 1.0)),
            ("median", time(median(rows.iter().map(|row| self.seconds(row))))),
            ("total", time(total(rows))),
            ("total / ours", versus(rows, ours)),
            ("where both finish", versus(&both_theirs, &both_ours)),
            ("CPU", time(rows.iter().map(|row| row.cpu_seconds).sum())),
            ("peak", mebibytes(rows.iter().map(|row| row.peak_bytes).max().unwrap_or(0))),
            ("pushes vs best", self.excess(rows, |row| row.pushes, |length| length.pushes)),
            ("moves vs best", self.excess(rows, |row| row.moves, |length| length.moves)),
        ]
    }

    /// Whether it did, in time, all that the objective asks.
    fn finished(&self, row: &Row) -> bool {
        let is_enough = self.objective == Objective::None && row.status == Status::Solved;
        (is_enough || matches!(row.status, Status::Optimal | Status::Unsolvable))
            && row.seconds <= self.limit
    }

    /// An unfinished level counts the whole limit, even if the program gave up early.
    fn seconds(&self, row: &Row) -> f64 {
        if self.finished(row) { row.seconds } else { self.limit }
    }

    /// How far the sum of a measure is above that of the best published solutions.
    fn excess(
        &self,
        rows: &[&Row],
        found: fn(&Row) -> Option<u32>,
        published: fn(&Length) -> u32,
    ) -> String {
        let best = |row| self.known.published(row).iter().map(published).min();
        let pairs = rows.iter().filter_map(|row| Some((found(row)?, best(row)?)));
        match pairs.fold((0, 0), |sums, (found, best)| (sums.0 + found, sums.1 + best)) {
            (_, 0) => String::new(),
            (found, best) => format!("{:+.1}%", (f64::from(found) / f64::from(best) - 1.0) * 100.0),
        }
    }
}
