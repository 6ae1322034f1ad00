//! A run over level files: it searches their levels, and keeps the results safe as they come.

mod certificates;
mod job;
mod outputs;
mod pass;
mod rounds;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use grid_core::cli::Limits;

pub use certificates::Certificates;
pub use job::{Finished, From, Observer, Start};
pub use outputs::{OutputFormat, Target, read_for_saving_in_place};

use crate::outcome::Objective;
use crate::report::{Change, Summary};
use crate::session::{Clock, Settings};
use crate::store::Inputs;
use job::Searcher;
use outputs::Outputs;

/// What `solve` and `improve` do.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Run {
    /// For each level's search.
    pub settings: Settings,
    /// Where the searches start.
    pub start: Start,
    /// Where the results are saved.
    pub target: Target,
    /// Whether to leave out the searches that the output shows to be done, and go on from the rest.
    pub resume: bool,
    /// For the whole run, which then goes in rounds. The settings' time limit is that of the longest.
    pub total_time: Option<Duration>,
    /// The threads and the memory.
    pub limits: Limits,
    /// Files that the output must not replace, besides the inputs.
    pub other_inputs: Vec<PathBuf>,
    /// Where to write a proof of each result.
    pub certificates: Option<Certificates>,
}

/// What a [`Run`] came to.
#[derive(Debug)]
#[non_exhaustive]
pub struct Ran {
    /// The counts.
    pub summary: Summary,
    /// After a run [in rounds](Run::is_in_rounds), the levels that it changed, in order.
    pub changes: Vec<Change>,
}

impl Run {
    /// Sets the time for each level and for the whole run. With only a total, a round may take any
    /// part of it.
    pub fn set_times(&mut self, each: Option<Duration>, total: Option<Duration>) {
        self.settings.time_limit = each.or(total).unwrap_or(Settings::default().time_limit);
        self.total_time = total;
    }

    /// Whether it treats its levels as one collection, in which copies share their solutions.
    pub fn is_in_rounds(&self) -> bool {
        self.start.is_from_the_start()
            && (self.total_time.is_some() || matches!(self.target, Target::InPlace))
    }

    /// Searches the selected levels until all are done, the time is up or `is_stopped`. The total
    /// time runs from the zero of `clock`.
    ///
    /// # Errors
    /// If the output is refused or cannot be written, or the run would not fit in the memory.
    pub fn go(
        self,
        inputs: &Inputs,
        clock: Clock,
        is_stopped: &(dyn Fn() -> bool + Sync),
        observer: &dyn Observer,
    ) -> Result<Ran> {
        self.settings.check().map_err(anyhow::Error::msg)?;
        self.start.check(inputs.count()).map_err(anyhow::Error::msg)?;
        ensure!(
            self.total_time.is_none() || self.is_in_rounds(),
            "a total time is for whole solutions"
        );
        let is_in_rounds = self.is_in_rounds();
        if self.certificates.is_some() {
            let is_in_pushes =
                matches!(self.settings.optimize, Objective::Pushes | Objective::PushesMoves);
            ensure!(
                is_in_pushes,
                "a certificate is about pushes, so the objective must count those first"
            );
            ensure!(
                self.start.is_from_the_start() && !is_in_rounds,
                "a certificate needs one search of the whole level"
            );
        }
        let mut outputs =
            Outputs::open(inputs, self.target, self.resume, &self.settings, &self.other_inputs)?;
        let searcher = Searcher::new(&self.start, &self.limits, clock, is_stopped, observer);
        let mut summary = Summary::new(inputs.count());
        summary.lacks_input = !inputs.errors.is_empty();
        let changes = match is_in_rounds {
            true => {
                rounds::run(&searcher, &self.settings, self.total_time, &mut outputs, &mut summary)
            }
            false => pass::run(
                &searcher,
                &self.settings,
                self.certificates.as_ref(),
                inputs,
                &mut outputs,
                &mut summary,
            )
            .map(|()| Vec::new()),
        };
        let saved = outputs.finish(observer);
        changes.and_then(|changes| saved.map(|()| Ran { summary, changes }))
    }
}
