//! One thread's lane: an attempt a turn, each by a new recipe, with more effort each round.
//!
//! An attempt that is going to succeed mostly does so soon, and different recipes fail on different
//! levels, so many short attempts beat one long one. The trail and the deadlock patterns carry over.

use grid_core::{Budget, Limit};

use super::Courses;
use super::attempt::{Attempt, Finish};
use super::effort::Effort;
use super::kit::{Commons, Kit};
use crate::search::{Lane, Meter, Record, Turn};

/// More lanes than this would only split the memory.
const MOST_LANES: usize = 64;
/// Of the time, against the exact searches, until there is a solution.
const SHARE: u32 = 40;
/// A node of A* takes about this much effort, on bitboards of up to 32 words.
const EFFORT_PER_EXACT_NODE: u64 = 16;

pub(super) struct Portfolio<'a, const N: usize> {
    ground: &'a dyn Courses<N>,
    commons: Commons<N>,
    /// Made on its first turn.
    kit: Option<Kit<'a, N>>,
    /// Attempts are numbered across the team, and dealt out in turn.
    next_attempt: u64,
    pace: u64,
}

impl<'a, const N: usize> Portfolio<'a, N> {
    /// A lane for each thread of `budget`.
    pub fn team(
        ground: &'a dyn Courses<N>,
        budget: &Budget,
    ) -> impl Iterator<Item = Self> + use<'a, N> {
        let commons = Commons::new(budget.memory(), budget.threads().min(MOST_LANES));
        (0..commons.lanes as u64).map(move |next_attempt| Self {
            ground,
            commons: commons.clone(),
            kit: None,
            next_attempt,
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
        let kit =
            self.kit.get_or_insert_with(|| Kit::new(self.ground.courses(), self.commons.clone()));
        let finish = Attempt::new(kit, &effort, self.next_attempt).run();
        self.next_attempt += self.commons.lanes as u64;
        meter.count(effort.nodes());
        let exact_nodes = effort.spent() * N.div_ceil(32) as u64 / EFFORT_PER_EXACT_NODE;
        self.pace = (exact_nodes / effort.nodes().max(1)).max(1);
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
