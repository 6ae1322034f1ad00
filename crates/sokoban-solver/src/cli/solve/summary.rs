//! The closing line of a run, and its exit code.

use std::collections::BTreeMap;
use std::time::Duration;

use grid_core::cli::Exit;

use super::aim::Aim;
use super::job::Finished;
use super::record::{Record, Status};
use super::words::gain_in_words;
use crate::cli::counted;

#[derive(Default)]
pub struct Summary {
    levels: usize,
    statuses: BTreeMap<Status, usize>,
    proven: usize,
    /// How many results an earlier run had left.
    resumed: usize,
    /// For `improve`: what this run saved of each measure, on how many levels, and by what aim.
    gain: Option<([i64; 6], u64, Aim)>,
    exit: Exit,
}

impl Summary {
    pub fn new(levels: usize) -> Self {
        Self { levels, ..Self::default() }
    }

    pub fn add(&mut self, finished: &Finished) {
        *self.statuses.entry(finished.record.status).or_default() += 1;
        self.proven += usize::from(finished.record.optimal == Some(true));
        self.exit = self.exit.max(finished.exit);
        if let Some(gain) = finished.record.gain() {
            let (sum, levels, _) = self.gain.get_or_insert(([0; 6], 0, finished.record.objective));
            sum.iter_mut().zip(gain).for_each(|(sum, gain)| *sum += gain);
            *levels += u64::from(gain != [0; 6]);
        }
    }

    pub fn add_resumed(&mut self, record: Record) {
        self.add(&Record { before: None, ..record }.into());
        self.resumed += 1;
    }

    pub fn exit(&self) -> Exit {
        self.exit
    }

    /// As in `3 levels in 0.25 s: 2 solved (1 proven optimal), 1 out of time`.
    pub fn in_words(&self, time: Duration) -> String {
        let mut counts = Vec::new();
        for (&status, count) in &self.statuses {
            counts.push(match status {
                Status::Solved if self.proven > 0 => {
                    format!("{count} solved ({} proven optimal)", self.proven)
                }
                _ => format!("{count} {}", status.in_words()),
            });
        }
        let not_started = self.levels - self.statuses.values().sum::<usize>();
        counts.extend((not_started > 0).then(|| format!("{not_started} not started")));
        let resumed = match self.resumed {
            0 => String::new(),
            count => format!("; {count} kept from the earlier run"),
        };
        let gain = match self.gain {
            None => String::new(),
            Some((gain, 0, aim)) => format!("; {}", gain_in_words(gain, aim)),
            Some((gain, levels, aim)) => {
                let levels = counted(levels, "level", "levels");
                format!("; {} on {levels}", gain_in_words(gain, aim))
            }
        };
        if counts.is_empty() {
            counts.push("this shard is empty".into());
        }
        let (levels, seconds) =
            (counted(self.levels as u64, "level", "levels"), time.as_secs_f64());
        format!("{levels} in {seconds:.2} s: {}{gain}{resumed}", counts.join(", "))
    }
}
