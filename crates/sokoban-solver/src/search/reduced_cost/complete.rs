//! The prover on the whole level, where no box vanishes and a win is a solution.

use grid_core::Words;

use super::deepening::Deepening;
use super::lemmas::Derivation;
use super::prices::{Prices, pushes_of_bound};
use super::win::moves_among;
use crate::board::{Push, SearchDirection};

/// A complete search for the fewest pushes.
pub(crate) struct CompleteProver<'a, W: Words> {
    deepening: Deepening<'a, W>,
    /// The pushes that its bound leaves out.
    rest: i64,
}

impl<'a, W: Words> CompleteProver<'a, W> {
    pub async fn new(prices: &Prices<'a, W>, search: SearchDirection) -> Self {
        let (zone, rest) = match search {
            SearchDirection::Forward => (prices.board.empty(), prices.least_free_pushes()),
            SearchDirection::Backward => (prices.board.floor.clone(), 0),
        };
        Self { deepening: Deepening::new(prices, search, &zone).await, rest }
    }

    /// No solution has fewer pushes. `None` if there is no solution.
    pub fn bound(&self) -> Option<u32> {
        pushes_of_bound(self.deepening.bound() + self.rest)
    }

    /// What [`Self::bound`] rests on. `prices` are those that it was made with, and keep hints.
    pub async fn derivation(&self, prices: &Prices<'a, W>) -> Derivation {
        Derivation::new(prices, &[&self.deepening]).await
    }

    /// Spends about so many `units` on proving that there is no solution.
    pub async fn seek_deadlock(&mut self, units: u64) {
        self.deepening.seek_deadlock(units).await;
    }

    /// Goes on until the bound rises, or the work reaches `until`, or it has a solution.
    pub async fn run(&mut self, until: u64) -> Option<Vec<Push>> {
        self.deepening.run(self.deepening.bound() + 1, until).await;
        let moves = moves_among(&self.deepening.win()?.steps);
        let moves: Vec<_> = moves.iter().map(|priced| priced.step).collect();
        Some(self.deepening.prover.relaxation.search.pushes(&moves))
    }
}
