//! The search for long maps: find [`rooms`], lay them out as a loop, [`relay`] windows of it, then
//! [`anneal`] the cells.
//!
//! The search is a series of rounds, each seeded by its number. Threads take the next round as
//! they finish one, and share only the best map.

mod anneal;
mod edit;
mod incumbent;
mod layout;
mod relay;
mod rooms;
mod round;
mod starts;

use grid_core::account::Meter;
use grid_core::{Budget, Size, jobs};

use crate::{Map, SizeError};
use incumbent::{Incumbent, Scored};
use round::{Round, Settings};

/// A worker asks the stop condition once in so many tries.
const TRIES_A_LOOK: u64 = 16;

/// A search for the map whose shortest solution is longest.
#[derive(Clone, Debug)]
pub struct Search(Settings);

/// The longest map that a [`Search`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Forged {
    /// It is always solvable.
    pub map: Map,
    /// The fewest steps that solve it.
    pub steps: u32,
    /// The work done: edited maps and pieces laid.
    pub tries: u64,
}

impl Search {
    /// A search from nothing.
    ///
    /// # Errors
    /// If no map has that size.
    pub fn new(size: Size) -> Result<Self, SizeError> {
        Ok(Self(Settings { size: Map::check_size(size)?, from: None, seed: 0 }))
    }

    /// A search that edits `map`, which need not be solvable, and never gives a shorter one.
    pub fn from_map(map: Map) -> Self {
        Self(Settings { size: map.size(), from: Some(map), seed: 0 })
    }

    /// With one thread and a limit on work, a seed gives the same map on every machine.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self(Settings { seed, ..self.0 })
    }

    /// The size of the map that it gives.
    pub fn size(&self) -> Size {
        self.0.size
    }

    /// Searches until `budget` ends it, so that must limit the work or have a stop condition.
    /// Less memory makes the search narrower, but does not end it.
    ///
    /// `on_gain` gets the first map and then each longer one, with its steps.
    pub fn run(&self, budget: Budget<'_>, on_gain: impl Fn(&Map, u32) + Sync) -> Forged {
        let incumbent = Incumbent::new(self.first_map(), budget, &on_gain);
        let threads = budget.threads().min(budget.memory() / Round::LEAST_MEMORY).max(1);
        let (meter, memory) = (Meter::new(budget, TRIES_A_LOOK), budget.memory() / threads);
        // The rounds never run out, so the budget is what ends them.
        let _ =
            jobs::for_each((0..threads).map(|_| incumbent.worker(&meter)), 0.., |worker, round| {
                Round::new(&self.0, round, memory).play(worker)
            });
        let Scored { map, steps } = incumbent.best();
        Forged { map, steps, tries: meter.spent().min(budget.nodes()) }
    }

    /// The given map with its best target, or else the simplest loop.
    fn first_map(&self) -> Scored {
        let first = self.0.from.clone().unwrap_or_else(|| starts::rim_loop(self.size()));
        Scored::with_best_target(&first)
            .or_else(|| Scored::with_best_target(&starts::in_the_corner(first.floor)))
            .expect("the box can be pushed")
    }
}
