//! What a lane keeps from one attempt to the next.

use std::sync::Arc;

use super::board::{Course, Mover};
use super::deadlock::{Deadlocks, Library};
use super::effort::Effort;
use super::fess::Tools;
use super::trail::Trail;
use crate::analysis::Way;

/// What the lanes of a level learn together.
#[derive(Clone)]
pub(super) struct Commons<const N: usize> {
    trail: Arc<Trail>,
    /// One for each [`Way`].
    libraries: [Arc<Library<N>>; 2],
    /// The memory for one lane's deadlock tables, for each way.
    deadlock_bytes: usize,
    pub lanes: usize,
}

impl<const N: usize> Commons<N> {
    /// The trail and the deadlock tables may take half of `bytes`.
    pub fn new(bytes: usize, lanes: usize) -> Self {
        let trail = Arc::new(Trail::new(bytes / 4));
        Self { trail, libraries: Default::default(), deadlock_bytes: bytes / 8 / lanes, lanes }
    }
}

/// One lane's own tables. The pairs are indexed by [`Way`].
pub(super) struct Kit<'a, const N: usize> {
    pub courses: &'a [Course<'a, N>; 2],
    /// Empty until the first attempt has counted it.
    pub traffic: Vec<i32>,
    commons: Commons<N>,
    deadlocks: [Deadlocks<'a, N>; 2],
    mover: Mover<'a, N>,
}

impl<'a, const N: usize> Kit<'a, N> {
    pub fn new(courses: &'a [Course<'a, N>; 2], commons: Commons<N>) -> Self {
        for course in courses {
            for root in &course.roots {
                commons.trail.mark(course.way, root.hash(), None);
            }
        }
        let deadlocks = [0, 1].map(|way| {
            Deadlocks::new(&courses[way], commons.libraries[way].clone(), commons.deadlock_bytes)
        });
        Self {
            courses,
            traffic: Vec::new(),
            commons,
            deadlocks,
            mover: Mover::new(&courses[0].floor),
        }
    }

    /// Lends it out for one search.
    pub fn tools<'t>(&'t mut self, way: Way, effort: &'t Effort) -> Tools<'t, 'a, N> {
        // The search leaves room for these tables to grow.
        let bytes = effort.memory().saturating_sub(self.bytes()) / 2;
        let Self { courses, traffic, commons, deadlocks, mover } = self;
        let (course, deadlocks) = (&courses[way as usize], &mut deadlocks[way as usize]);
        Tools { course, deadlocks, mover, trail: &commons.trail, traffic, effort, bytes }
    }

    /// With its share of the trail.
    pub fn bytes(&self) -> usize {
        let deadlocks: usize = self.deadlocks.iter().map(Deadlocks::bytes).sum();
        deadlocks + self.mover.bytes() + self.commons.trail.bytes() / self.commons.lanes
    }
}
