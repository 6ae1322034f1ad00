//! One of the searches that take turns on a level.

use std::pin::Pin;
use std::sync::Arc;

use grid_core::Words;

use super::incumbent::Incumbent;
use crate::cost::Cost;
use crate::optimize::LevelView;
use crate::table::SharedTables;
use crate::work::Work;

/// The share of a short job that goes ahead of every other strategy.
pub(super) const FIRST_SHARE: u32 = 840;

/// A search that pauses at its [checkpoints](Work::checkpoint).
pub(super) type Coroutine = Pin<Box<dyn Future<Output = ()> + Send>>;

/// Hides the board's storage from the strategies that are compiled only once.
pub(super) type ViewMaker = Arc<dyn Fn(&Work) -> LevelView + Send + Sync>;

/// A search that writes what it finds to the [`Incumbent`]. It ends as soon as that is settled.
pub(crate) trait Strategy: Send + Sync {
    fn share(&self) -> Share;

    /// How many turns it counts as having had before its first.
    fn handicap(&self) -> u64 {
        0
    }

    /// Called for its first turn, and again if it was dropped and there is more memory now.
    fn start(self: Arc<Self>, work: Work) -> Coroutine;
}

/// A strategy's claim on the time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Share {
    /// Against the others' weights.
    Weight(u32),
    /// It has nothing to do for now.
    Idle,
    /// It is of no more use.
    Done,
}

/// What every strategy of a level works on.
pub(super) struct Context<W: Words> {
    pub tables: Arc<SharedTables<W>>,
    pub incumbent: Arc<Incumbent>,
    pub seed: u64,
}

impl<W: Words> Context<W> {
    /// The share of a strategy that has this `weight` until there is a solution.
    pub fn until_solved(&self, weight: u32) -> Share {
        if self.incumbent.upper_bound() == Cost::INFINITE {
            Share::Weight(weight)
        } else {
            Share::Done
        }
    }
}
