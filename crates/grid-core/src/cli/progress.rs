//! A progress line on standard error, shown only on a terminal.

use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::text::printable;

const TICK: Duration = Duration::from_millis(125);

/// A progress line that clears itself when dropped. Threads may share it, and off a terminal it
/// costs nothing.
#[derive(Debug)]
pub struct Progress(Option<ProgressBar>);

impl Progress {
    /// A bar that fills as `total` jobs finish.
    pub fn bar(total: u64) -> Self {
        Self::show("{bar:24} {pos}/{len} {elapsed} {wide_msg}", || ProgressBar::new(total))
    }

    /// A spinner, for one job of unknown length.
    pub fn spinner() -> Self {
        Self::show("{spinner} {elapsed} {wide_msg}", ProgressBar::new_spinner)
    }

    fn show(template: &str, make: impl FnOnce() -> ProgressBar) -> Self {
        Self(io::stderr().is_terminal().then(|| {
            let style = ProgressStyle::with_template(template).expect("the template is valid");
            let bar = make().with_style(style).with_finish(ProgressFinish::AndClear);
            bar.enable_steady_tick(TICK);
            bar
        }))
    }

    /// Counts finished jobs.
    pub fn advance(&self, jobs: u64) {
        if let Some(bar) = &self.0 {
            bar.inc(jobs);
        }
    }

    /// Sets the text after the bar. `message` is called only if it will be seen.
    pub fn set_message(&self, message: impl FnOnce() -> String) {
        if let Some(bar) = &self.0 {
            bar.set_message(printable(&message()).into_owned());
        }
    }

    /// Takes the line off the screen while `print` writes to the terminal.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}
