//! The complete searches over single pushes, behind one signature.

use grid_core::Words;

use super::astar::AStar;
use super::bae::Bae;
use super::pruning::Pruning;
use crate::board::{Push, SearchDirection};
use crate::cost::Cost;
use crate::deadlock::Deadlocks;
use crate::outcome::Objective;
use crate::table::SharedTables;
use crate::work::Work;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ExactMethod {
    AStar(SearchDirection),
    Bae,
}

/// A search that misses no solution.
pub(crate) enum ExactSearch<'a, W: Words> {
    AStar(Box<AStar<'a, W>>, Box<Deadlocks<W>>),
    Bae(Box<Bae<'a, W>>),
}

impl<'a, W: Words> ExactSearch<'a, W> {
    /// The level must not be solved already.
    pub async fn new(
        method: ExactMethod,
        tables: &'a SharedTables<W>,
        objective: Objective,
        pruning: Pruning,
        work: &'a Work,
    ) -> Self {
        let ExactMethod::AStar(direction) = method else {
            return Self::Bae(Box::new(Bae::new(tables, objective, pruning, work).await));
        };
        let distances = tables.distances(direction, work).await;
        let mut deadlocks = Box::new(tables.deadlocks(direction, work));
        let mut search =
            AStar::new(&tables.problems[direction], distances, objective, pruning, work);
        search.expand_roots(&mut deadlocks).await;
        Self::AStar(Box::new(search), deadlocks)
    }

    /// Goes on to a solution that is cheaper than `upper_bound`, or until the bound reaches that,
    /// or the work reaches `until`.
    pub async fn run(&mut self, upper_bound: Cost, until: u64) -> Option<Vec<Push>> {
        match self {
            Self::AStar(search, deadlocks) => search.run(deadlocks, upper_bound, until).await,
            Self::Bae(search) => search.run(upper_bound, until).await,
        }
    }

    /// No solution costs less. It is not clipped to the upper bounds that the search was given, so
    /// comparing it with a known solution checks the search.
    pub fn bound(&self) -> Cost {
        match self {
            Self::AStar(search, _) => search.bound(),
            Self::Bae(search) => search.bound(),
        }
    }
}
