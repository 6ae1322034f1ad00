//! Follows one recipe: a search or two that scout for another.

use std::sync::Arc;

use grid_core::Limit;

use super::board::{Bits, Course, Mover};
use super::deadlock::Deadlocks;
use super::effort::Effort;
use super::fess::{End, Fess, Path, Tools};
use super::guide::{Aim, Guide, Packing, Planning, Ranking, Scatter};
use super::portfolio::Commons;
use super::recipes::{Method, Recipe};
use super::trail::Trail;
use crate::analysis::{Push, Way};

/// Why no further attempt is needed.
pub(super) enum Finish {
    Solved(Vec<Push>),
    Unsolvable,
    Limit(Limit),
}

impl From<Limit> for Finish {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// What a lane keeps from one attempt to the next. The pairs are indexed by [`Way`].
pub(super) struct Kit<'a, const N: usize> {
    courses: &'a [Course<'a, N>; 2],
    deadlocks: [Deadlocks<'a, N>; 2],
    mover: Mover<'a, N>,
    trail: Arc<Trail>,
    team_size: usize,
}

impl<'a, const N: usize> Kit<'a, N> {
    pub fn new(courses: &'a [Course<'a, N>; 2], commons: &Commons<N>, team_size: usize) -> Self {
        for course in courses {
            for root in &course.roots {
                commons.trail.mark(course.way, root.hash(), None);
            }
        }
        let deadlocks = [0, 1].map(|way| {
            Deadlocks::new(&courses[way], commons.libraries[way].clone(), commons.deadlock_bytes)
        });
        let (mover, trail) = (Mover::new(&courses[0].floor), commons.trail.clone());
        Self { courses, deadlocks, mover, trail, team_size }
    }

    /// With its share of the trail.
    pub fn bytes(&self) -> usize {
        let deadlocks: usize = self.deadlocks.iter().map(Deadlocks::bytes).sum();
        deadlocks + self.trail.bytes() / self.team_size
    }
}

pub(super) struct Attempt<'t, 'a, const N: usize> {
    pub kit: &'t mut Kit<'a, N>,
    pub effort: &'t Effort<'t>,
    pub seed: u64,
}

impl<'a, const N: usize> Attempt<'_, 'a, N> {
    /// `Ok` if it came to nothing within about `allowance` of effort.
    pub fn run(&mut self, recipe: Recipe, allowance: u64) -> Result<(), Finish> {
        let Recipe { way, ranking, method } = recipe;
        match method {
            Method::Direct => {
                let targets = self.kit.courses[way as usize].targets;
                self.aim(way, targets, ranking, allowance)?;
            }
            Method::Plan { taste, scout } => {
                let mut planning = Planning::new(&mut self.tools(way.reversed()), taste)?;
                let plan = self.search(way.reversed(), &mut planning, scout, allowance / 2)?;
                if !plan.is_empty() {
                    let mut packing = Packing::new(&mut self.tools(way), &plan)?;
                    self.search(way, &mut packing, ranking, allowance)?;
                }
            }
            Method::Meet { scout } => {
                let mut scatter = Scatter::new(&mut self.tools(way.reversed()))?;
                let mut path = self.search(way.reversed(), &mut scatter, scout, allowance / 2)?;
                for way in [way, way.reversed()] {
                    let Some(&(best, _)) = path.first() else { break };
                    path = self.aim(way, best.boxes, ranking, allowance / 2)?;
                }
            }
        }
        Ok(())
    }

    fn aim(
        &mut self,
        way: Way,
        marks: Bits<N>,
        ranking: Ranking,
        allowance: u64,
    ) -> Result<Path<N>, Finish> {
        let mut aim = Aim::new(&mut self.tools(way), marks)?;
        self.search(way, &mut aim, ranking, allowance)
    }

    /// Runs one search, and returns the path to its best position unless it settles the level.
    fn search(
        &mut self,
        way: Way,
        guide: &mut dyn Guide<N>,
        ranking: Ranking,
        allowance: u64,
    ) -> Result<Path<N>, Finish> {
        let (forward, effort, seed) =
            (&self.kit.courses[Way::Push as usize], self.effort, self.seed);
        let is_relaxed = guide.is_relaxed();
        let mut fess = Fess::new(self.tools(way), guide, ranking, seed);
        match fess.run(allowance)? {
            End::Solved(route) => match route.pushes(forward, effort)? {
                Some(pushes) => Err(Finish::Solved(pushes)),
                None => Ok(fess.best_path()),
            },
            End::Exhausted if !is_relaxed => Err(Finish::Unsolvable),
            End::Exhausted | End::Cleared | End::OutOfEffort => Ok(fess.best_path()),
        }
    }

    fn tools(&mut self, way: Way) -> Tools<'_, 'a, N> {
        // The trail and the deadlock tables grow meanwhile, up to half of all.
        let bytes = self.effort.memory().saturating_sub(self.kit.bytes()) / 2;
        let Kit { courses, deadlocks, mover, trail, .. } = self.kit;
        let (course, deadlocks) = (&courses[way as usize], &mut deadlocks[way as usize]);
        Tools { course, deadlocks, mover, trail, effort: self.effort, bytes }
    }
}
