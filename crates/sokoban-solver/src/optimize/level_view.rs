//! What the optimiser needs of a level, behind one type for every storage of the board.

use std::sync::Arc;

use grid_core::{CellSet, Words};

use crate::board::{BoxMove, BySearchDirection, Layout, Problem, Sides};
use crate::deadlock::Deadlocks;
use crate::parameters::named;
use crate::table::SharedTables;
use crate::work::Work;

/// No corral is searched before this much work.
const FIRST_CORRAL_UNIT: u64 = 400_000;

/// One strategy's view of the level.
pub(crate) struct LevelView {
    pub layout: Arc<Layout>,
    pub(super) sides: Arc<Sides>,
    pub(super) rules: BySearchDirection<Box<dyn Rules>>,
    pub(super) work: Work,
}

impl LevelView {
    pub fn new<W: Words>(tables: &SharedTables<W>, work: &Work) -> Self {
        let board = tables.board();
        let rules = BySearchDirection::from_fn(|search| {
            Box::new(LevelRules {
                problem: tables.problems[search].clone(),
                deadlocks: tables.deadlocks(search, work),
                others: board.empty(),
                next_corral_search: FIRST_CORRAL_UNIT,
            }) as Box<dyn Rules>
        });
        Self { layout: board.layout.clone(), sides: board.sides.clone(), rules, work: work.clone() }
    }
}

/// The level's deadlock rules hold in a window too, since its last state can be solved.
pub(super) trait Rules: Send {
    /// Takes in what other searches have learned.
    fn catch_up(&mut self);

    /// Whether `step` is a deadlock among the `others`.
    fn rejects(&mut self, others: CellSet<&[u64]>, step: BoxMove, work: &Work) -> bool;
}

struct LevelRules<W: Words> {
    problem: Arc<Problem<W>>,
    deadlocks: Deadlocks<W>,
    others: CellSet<W>,
    next_corral_search: u64,
}

impl<W: Words> Rules for LevelRules<W> {
    fn catch_up(&mut self) {
        self.deadlocks.catch_up();
    }

    fn rejects(&mut self, others: CellSet<&[u64]>, step: BoxMove, work: &Work) -> bool {
        self.others.0.as_mut()[..others.0.len()].copy_from_slice(others.0);
        if self.deadlocks.rejects_move(&self.others, step.to, step.after) {
            return true;
        }
        let before = work.units();
        if before < self.next_corral_search {
            return false;
        }
        let (board, boxes) = (&self.problem.board, self.others.with(step.to));
        let region = board.region(step.after, &boxes);
        let is_dead = self.deadlocks.has_dead_corral(&boxes, &region, &board.single(step.to));
        work.spend(2 * board.pace());
        let parts = work.parameters().wide(named!("optimizer.corral_parts"));
        self.next_corral_search = before + (work.units() - before) * parts;
        is_dead
    }
}
