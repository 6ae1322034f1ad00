//! One thread's lane: an attempt a turn, each with a fresh seed, and more effort every round.
//!
//! An attempt that is going to succeed mostly does so soon, and different recipes fail on different
//! levels, so many short attempts beat one long one. The trail and the deadlock patterns carry over.

use std::sync::Arc;

use grid_core::{Budget, Limit};

use super::Courses;
use super::attempt::{Attempt, Finish, Kit};
use super::deadlock::Library;
use super::effort::Effort;
use super::recipes::Recipe;
use super::trail::Trail;
use crate::search::{Lane, Meter, Record, Turn};

/// More lanes than this would only split the memory.
const MOST_LANES: usize = 64;
/// Of the time, against the exact searches, until there is a solution.
const SHARE: u32 = 40;
/// A node of A* takes about this much effort.
const EFFORT_PER_EXACT_NODE: u64 = 16;

/// What the lanes of a level learn together.
#[derive(Clone)]
pub(super) struct Commons<const N: usize> {
    pub trail: Arc<Trail>,
    /// One for each way.
    pub libraries: [Arc<Library<N>>; 2],
    /// The memory for one lane's deadlock tables, for each way.
    pub deadlock_bytes: usize,
}

pub(super) struct Portfolio<'a, const N: usize> {
    ground: &'a dyn Courses<N>,
    commons: Commons<N>,
    /// Made on its first turn.
    kit: Option<Kit<'a, N>>,
    /// Attempts are numbered across the team, and dealt out in turn.
    next_attempt: u64,
    team_size: usize,
    pace: u64,
}

impl<'a, const N: usize> Portfolio<'a, N> {
    pub fn team(
        ground: &'a dyn Courses<N>,
        budget: &Budget,
    ) -> impl Iterator<Item = Self> + use<'a, N> {
        let team_size = budget.threads().min(MOST_LANES);
        let commons = Commons {
            trail: Arc::new(Trail::new(budget.memory() / 4)),
            libraries: Default::default(),
            deadlock_bytes: budget.memory() / 8 / team_size,
        };
        (0..team_size as u64).map(move |next_attempt| Self {
            ground,
            commons: commons.clone(),
            kit: None,
            next_attempt,
            team_size,
            pace: 1,
        })
    }
}

impl<const N: usize> Lane for Portfolio<'_, N> {
    fn share(&self, _: &Record) -> u32 {
        SHARE
    }

    fn advance(&mut self, record: &Record, meter: &mut Meter) -> Result<Turn, Limit> {
        if record.has_solution() {
            return Ok(Turn::Done);
        }
        let budget = meter.budget_left();
        let stop = || record.has_solution() || budget.is_stopped();
        let effort = Effort::new(budget.with_stop(&stop), N);
        let kit = self
            .kit
            .get_or_insert_with(|| Kit::new(self.ground.courses(), &self.commons, self.team_size));
        let seed = self.next_attempt;
        self.next_attempt += self.team_size as u64;
        let (recipe, allowance) = Recipe::of_attempt(seed);
        let finish = Attempt { kit, effort: &effort, seed }.run(recipe, allowance);
        meter.count(effort.nodes());
        self.pace = (effort.spent() / EFFORT_PER_EXACT_NODE / effort.nodes().max(1)).max(1);
        match finish {
            Ok(()) => return Ok(Turn::More),
            Err(Finish::Solved(pushes)) => _ = record.offer(pushes),
            Err(Finish::Unsolvable) => record.prove_pushes(None),
            Err(Finish::Limit(Limit::Stopped)) if record.has_solution() => {}
            Err(Finish::Limit(limit)) => return Err(limit),
        }
        Ok(Turn::Done)
    }

    fn bytes(&self) -> usize {
        self.kit.as_ref().map_or(0, Kit::bytes)
    }

    fn pace(&self) -> u64 {
        self.pace
    }
}
