//! What all the searches of one level share.

use std::sync::Arc;

use grid_core::Words;

use crate::board::{Board, BySearchDirection, Problem, SearchDirection};
use crate::deadlock::{Deadlocks, PatternLibrary};
use crate::heuristic::{Distances, Pairing, Windows};
use crate::work::{Lazy, Work};

/// A level's two problems, their distance tables and the deadlock patterns learned so far.
pub(crate) struct SharedTables<W: Words> {
    pub problems: BySearchDirection<Arc<Problem<W>>>,
    distances: BySearchDirection<Lazy<Arc<Distances>>>,
    pairings: BySearchDirection<Lazy<Pairing>>,
    windows: Lazy<Windows>,
    patterns: BySearchDirection<Arc<PatternLibrary<W>>>,
}

impl<W: Words> SharedTables<W> {
    pub fn new(forward: Problem<W>) -> Self {
        let backward = Arc::new(forward.backward());
        let problems = BySearchDirection([Arc::new(forward), backward]);
        let (distances, pairings, windows, patterns) = Default::default();
        Self { problems, distances, pairings, windows, patterns }
    }

    pub fn forward(&self) -> &Problem<W> {
        &self.problems[SearchDirection::Forward]
    }

    pub fn board(&self) -> &Board<W> {
        &self.forward().board
    }

    /// To the targets of `search`. The first to ask builds them.
    pub async fn distances(&self, search: SearchDirection, work: &Work) -> Arc<Distances> {
        let build = async { Arc::new(Distances::of(&self.problems[search], work).await) };
        self.distances[search].get(work, build).await.clone()
    }

    pub async fn pairing(&self, search: SearchDirection, work: &Work) -> &Pairing {
        self.pairings[search].get(work, Pairing::new(&self.problems[search], work)).await
    }

    pub async fn windows(&self, work: &Work) -> &Windows {
        self.windows.get(work, Windows::new(&self.board().layout, work)).await
    }

    /// Rules that share their patterns with every other search in that direction.
    pub fn deadlocks(&self, search: SearchDirection, work: &Work) -> Deadlocks<W> {
        Deadlocks::new(self.problems[search].clone(), self.patterns[search].clone(), work)
    }
}
