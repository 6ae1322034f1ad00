//! The progress bar, with the best solution and the lower bound of each running search.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use grid_core::cli::Progress as Bar;
use sokoban_solver::Progress;

use super::aim::{Aim, UNITS};
use super::inputs::Entry;

pub struct Live {
    pub bar: Bar,
    /// The text for each running search, by its job's slot.
    running: Mutex<BTreeMap<usize, String>>,
}

/// One search's place on the bar, until it is dropped.
pub struct Watch<'a> {
    live: &'a Live,
    job: &'a Entry<'a>,
    aim: Aim,
}

impl Live {
    pub fn new(levels: usize, pending: usize) -> Self {
        let bar = if levels == 1 { Bar::spinner() } else { Bar::bar(levels as u64) };
        bar.advance((levels - pending) as u64);
        Self { bar, running: Mutex::default() }
    }

    pub fn watch<'a>(&'a self, job: &'a Entry<'a>, aim: Aim) -> Watch<'a> {
        let watch = Watch { live: self, job, aim };
        watch.show(Progress::default());
        watch
    }

    /// Off a terminal, `change` is never called.
    fn update(&self, change: impl FnOnce(&mut BTreeMap<usize, String>)) {
        self.bar.set_message(|| {
            let mut running = self.running.lock().unwrap_or_else(PoisonError::into_inner);
            change(&mut running);
            running.values().map(String::as_str).collect::<Vec<_>>().join(" | ")
        });
    }
}

impl Watch<'_> {
    pub fn show(&self, progress: Progress) {
        self.live.update(|running| {
            let unit = UNITS[self.aim.first_measure()].1;
            let state =
                match (progress.best.map(|best| self.aim.rank(best)[0]), progress.lower_bound) {
                    (Some(best), Some(bound)) => format!("best {best} {unit}, at least {bound}"),
                    (Some(best), None) => format!("best {best} {unit}"),
                    (None, Some(bound)) => format!("at least {bound} {unit}"),
                    (None, None) => "searching".into(),
                };
            running.insert(self.job.slot, format!("level {}: {state}", self.job.number));
        });
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        self.live.update(|running| drop(running.remove(&self.job.slot)));
    }
}
