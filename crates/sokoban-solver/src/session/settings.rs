//! How to search, and the defaults.

use std::time::Duration;

use crate::outcome::Objective;
use crate::portfolio::Tuning;

/// The time since any fixed moment. The library reads no clock of its own.
pub type Clock<'a> = &'a (dyn Fn() -> Duration + Sync);

/// How to search a level. Its default is every front's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// What to have fewest of.
    pub optimize: Objective,
    /// A second objective, whose best solution is kept too.
    pub also: Option<Objective>,
    /// Whether a little work goes to the measures that the objective leaves open.
    pub tidy: bool,
    /// Settles the random choices.
    pub seed: u64,
    /// For each level.
    pub time_limit: Duration,
    /// For each level. On one thread the result is then the same on every machine.
    pub node_limit: Option<u64>,
    /// Whether a report says what each strategy did.
    pub stats: bool,
    #[doc(hidden)]
    pub tuning: Tuning,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            optimize: Objective::Pushes,
            also: None,
            tidy: true,
            seed: 0,
            time_limit: Duration::from_secs(60),
            node_limit: None,
            stats: false,
            tuning: Tuning::default(),
        }
    }
}

impl Settings {
    /// # Errors
    /// A message for the user, if they contradict each other.
    pub fn check(&self) -> Result<(), &'static str> {
        match self.also == Some(self.optimize) {
            true => Err("the second objective must differ from the first"),
            false => Ok(()),
        }
    }

    /// The objective, and then any second one.
    pub fn objectives(&self) -> impl Iterator<Item = Objective> + use<> {
        [self.optimize].into_iter().chain(self.also)
    }
}
