//! What the threads share: the best map so far.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use grid_core::Budget;
use grid_core::account::Meter;

use crate::Map;
use crate::score::{Maze, Ring, Scorer};

/// A map with the steps that the scorer gives it.
#[derive(Clone, Debug)]
pub struct Scored {
    pub steps: u32,
    pub map: Map,
}

impl Scored {
    /// `map` with its target moved to where it takes longest. `None` if the box cannot move.
    pub fn with_best_target(map: &Map) -> Option<Self> {
        let maze = Maze::new(&map.floor);
        let start = maze.start_of(map);
        let farthest = Scorer::default().farthest(&maze, &Ring::of(&maze), start)?;
        Some(Self { steps: farthest.steps, map: maze.to_map(start, farthest.target) })
    }
}

/// The budget is used up, or the caller has said to stop.
pub struct Spent;

pub struct Incumbent<'a> {
    budget: Budget<'a>,
    on_gain: &'a (dyn Fn(&Map, u32) + Sync),
    best: Mutex<Scored>,
    /// The steps of `best`, to be read without the lock.
    steps: AtomicU32,
}

impl<'a> Incumbent<'a> {
    pub fn new(first: Scored, budget: Budget<'a>, on_gain: &'a (dyn Fn(&Map, u32) + Sync)) -> Self {
        on_gain(&first.map, first.steps);
        Self { budget, on_gain, steps: first.steps.into(), best: first.into() }
    }

    pub fn best(&self) -> Scored {
        self.best.lock().expect("no worker has panicked").clone()
    }

    pub fn worker(&self, meter: &Meter<'a>) -> Worker<'_> {
        Worker { incumbent: self, meter: meter.fork() }
    }
}

/// One thread's handle on the [`Incumbent`].
pub struct Worker<'a> {
    incumbent: &'a Incumbent<'a>,
    meter: Meter<'a>,
}

impl Worker<'_> {
    /// Pays for one try.
    #[inline]
    pub fn spend(&mut self) -> Result<(), Spent> {
        self.meter.work(1).map_err(|_| Spent)
    }

    /// Asks the stop condition out of turn, for tries so slow that a batch of them would be late.
    pub fn check_stop(&self) -> Result<(), Spent> {
        if self.incumbent.budget.is_stopped() { Err(Spent) } else { Ok(()) }
    }

    pub fn best(&self) -> Scored {
        self.incumbent.best()
    }

    pub fn best_steps(&self) -> u32 {
        self.incumbent.steps.load(Relaxed)
    }

    /// Keeps and reports `found` if it beats every map so far.
    pub fn offer(&self, found: &Scored) {
        if found.steps > self.best_steps() {
            let mut best = self.incumbent.best.lock().expect("no worker has panicked");
            if found.steps > best.steps {
                best.clone_from(found);
                self.incumbent.steps.store(found.steps, Relaxed);
                (self.incumbent.on_gain)(&found.map, found.steps);
            }
        }
    }
}
