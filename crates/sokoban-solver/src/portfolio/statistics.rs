//! What each strategy has found, and which one has won.

use super::state::Bounds;
use super::strategy::{ByStrategy, Strategy};
use crate::outcome::StrategyStatistics;

/// The counts of work and memory are the scheduler's, and are filled in when they are asked for.
#[derive(Default)]
pub(super) struct Statistics {
    rows: ByStrategy<StrategyStatistics>,
    winner: Option<Strategy>,
}

impl Statistics {
    /// Credits `strategy` with the change from the bounds `before` to those `after`.
    pub fn credit(&mut self, strategy: Strategy, before: &Bounds, after: &Bounds) {
        let row = &mut self.rows[strategy];
        let best = |bounds: &Bounds| bounds.best.as_ref().map(std::sync::Arc::as_ptr);
        if best(after) != best(before) {
            (row.solutions, row.shortest) = (row.solutions + 1, Some(after.upper.first));
        }
        if after.lower > before.lower {
            let bound = Some(after.lower.first).filter(|&bound| bound != u32::MAX);
            (row.bound_rises, row.bound) = (row.bound_rises + 1, bound);
        }
        if !before.is_settled && (after.is_settled || after.upper < before.upper) {
            self.winner = Some(strategy);
        }
    }

    pub fn note_restart(&mut self, strategy: Strategy, units: u64) {
        self.rows[strategy].restarts.push(units);
    }

    pub fn of(&self, strategy: Strategy) -> StrategyStatistics {
        let (name, won) = (strategy.name().into(), self.winner == Some(strategy));
        StrategyStatistics { name, won, ..self.rows[strategy].clone() }
    }
}
