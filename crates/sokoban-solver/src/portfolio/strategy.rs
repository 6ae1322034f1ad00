//! The names of the searches that take turns on a level.

use std::ops::{Index, IndexMut};

/// In the order of their first turns, where their shares are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Strategy {
    Tidy,
    Rewalk,
    Delivery,
    Patterns,
    Bae,
    AStarForward,
    AStarBackward,
    ProverForward,
    ProverBackward,
    Exhaustive,
    ReducedCost,
    Reseeding,
    Fess,
    GreedyWide,
    GreedyLocal,
    Lns,
    Optimizer,
}

const NAMES: [(Strategy, &str); 17] = [
    (Strategy::Tidy, "tidy"),
    (Strategy::Rewalk, "rewalk"),
    (Strategy::Delivery, "delivery"),
    (Strategy::Patterns, "patterns"),
    (Strategy::Bae, "bae"),
    (Strategy::AStarForward, "astar-forward"),
    (Strategy::AStarBackward, "astar-backward"),
    (Strategy::ProverForward, "prover-forward"),
    (Strategy::ProverBackward, "prover-backward"),
    (Strategy::Exhaustive, "exhaustive"),
    (Strategy::ReducedCost, "reduced-cost"),
    (Strategy::Reseeding, "reseeding"),
    (Strategy::Fess, "fess"),
    (Strategy::GreedyWide, "greedy-wide"),
    (Strategy::GreedyLocal, "greedy-local"),
    (Strategy::Lns, "lns"),
    (Strategy::Optimizer, "optimizer"),
];

impl Strategy {
    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.into_iter().map(|(strategy, _)| strategy)
    }

    pub fn name(self) -> &'static str {
        NAMES[self as usize].1
    }

    /// Whether it tries something new each time that it is started. Several copies can then run at
    /// once, and one that was dropped for memory is worth starting again.
    pub fn restarts(self) -> bool {
        matches!(
            self,
            Self::Fess | Self::GreedyWide | Self::GreedyLocal | Self::Lns | Self::Optimizer
        )
    }
}

/// A value for each [`Strategy`].
#[derive(Clone, Debug, Default)]
pub(super) struct ByStrategy<T>([T; NAMES.len()]);

impl<T> ByStrategy<T> {
    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter()
    }
}

impl<T> Index<Strategy> for ByStrategy<T> {
    type Output = T;

    fn index(&self, strategy: Strategy) -> &T {
        &self.0[strategy as usize]
    }
}

impl<T> IndexMut<Strategy> for ByStrategy<T> {
    fn index_mut(&mut self, strategy: Strategy) -> &mut T {
        &mut self.0[strategy as usize]
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_names_are_in_the_order_of_the_strategies() {
        assert!(super::Strategy::all().enumerate().all(|(place, it)| it as usize == place));
    }
}
