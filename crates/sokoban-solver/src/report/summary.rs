//! What a run over many levels came to.

use std::collections::BTreeMap;
use std::time::Duration;

use super::words::gain_in_words;
use super::{Report, Status, counted};
use crate::outcome::Objective;

/// The counts of a run.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Summary {
    /// How many levels were selected.
    pub levels: usize,
    /// How many ended in each way.
    pub statuses: BTreeMap<Status, usize>,
    /// How many solutions are proven the best from the start.
    pub proven: usize,
    /// How many results an earlier run had left.
    pub kept: usize,
    /// How many of the invalid ones are levels whose given solution is wrong.
    pub wrong_solutions: usize,
    /// Whether an input file could not be read.
    pub lacks_input: bool,
    /// For each objective, what was saved of each measure, and on how many levels.
    gains: Vec<(Objective, [i64; 6], usize)>,
}

impl Summary {
    /// Of a run over so many levels, before any result.
    pub fn new(levels: usize) -> Self {
        Self { levels, ..Self::default() }
    }

    /// Counts a level's result.
    pub fn add(&mut self, report: &Report) {
        *self.statuses.entry(report.status).or_default() += 1;
        self.proven += usize::from(report.optimal == Some(true));
        let gains = report.and_also().map_while(|it| Some((it.objective, it.gain()?)));
        for (place, (objective, gain)) in gains.enumerate() {
            if place == self.gains.len() {
                self.gains.push((objective, [0; 6], 0));
            }
            let (_, sum, levels) = &mut self.gains[place];
            sum.iter_mut().zip(gain).for_each(|(sum, gain)| *sum += gain);
            *levels += usize::from(gain != [0; 6]);
        }
    }

    /// Counts a result that an earlier run left, but not its gain.
    pub fn add_kept(&mut self, report: Report) {
        self.add(&Report { before: None, ..report });
        self.kept += 1;
    }

    /// How many levels have no result.
    pub fn not_started(&self) -> usize {
        self.levels - self.statuses.values().sum::<usize>()
    }

    /// As in `3 levels in 0.25 s: 2 solved (1 proven optimal), 1 out of time`.
    pub fn in_words(&self, time: Duration) -> String {
        let count = |(&status, count): (&Status, &usize)| match status {
            Status::Solved if self.proven > 0 => {
                format!("{count} solved ({} proven optimal)", self.proven)
            }
            _ => format!("{count} {}", status.in_words()),
        };
        let mut counts: Vec<_> = self.statuses.iter().map(count).collect();
        let not_started = self.not_started();
        counts.extend((not_started > 0).then(|| format!("{not_started} not started")));
        counts.extend(counts.is_empty().then(|| "this shard is empty".into()));
        let mut parts = vec![counts.join(", ")];
        for &(objective, gain, levels) in &self.gains {
            let mut part = gain_in_words(gain, objective);
            part.extend(
                (levels > 0).then(|| format!(" on {}", counted(levels, "level", "levels"))),
            );
            part.extend((self.gains.len() > 1).then(|| format!(" by {}", objective.in_words())));
            parts.push(part);
        }
        parts.extend((self.kept > 0).then(|| format!("{} kept from the earlier run", self.kept)));
        let levels = counted(self.levels, "level", "levels");
        format!("{levels} in {:.2} s: {}", time.as_secs_f64(), parts.join("; "))
    }
}
