//! A level decomposed into two relaxations whose bounds add up.

use std::sync::Arc;

use grid_core::{CellSet, Words};

use super::deepening::Deepening;
use super::prices::Prices;
use crate::board::BySearchDirection;
use crate::board::SearchDirection::{self, Backward, Forward};

/// The forward and the backward relaxation of one zone, under one set of prices.
pub(super) struct Decomposition<'a, W: Words> {
    pub prices: Arc<Prices<'a, W>>,
    pub zone: CellSet<W>,
    pub deepenings: BySearchDirection<Deepening<'a, W>>,
}

impl<'a, W: Words> Decomposition<'a, W> {
    pub async fn new(prices: Arc<Prices<'a, W>>, zone: CellSet<W>) -> Self {
        let forward = Deepening::new(&prices, Forward, &zone).await;
        let backward = Deepening::new(&prices, Backward, &zone).await;
        Self { prices, zone, deepenings: BySearchDirection([forward, backward]) }
    }

    /// No solution has fewer pushes.
    pub fn bound(&self) -> i64 {
        self.deepenings[Forward].bound() + self.deepenings[Backward].bound()
    }

    pub fn is_won(&self) -> bool {
        self.deepenings.0.iter().all(|deepening| deepening.win().is_some())
    }

    /// The work of its dearer relaxation.
    pub fn units(&self) -> u64 {
        self.deepenings[Forward].units.max(self.deepenings[Backward].units)
    }

    /// Gives each relaxation so many `units`, unless it is won or the bound is `enough` sooner.
    pub async fn deepen(&mut self, enough: i64, units: u64) {
        for search in SearchDirection::BOTH {
            let enough = enough - self.deepenings[search.reversed()].bound();
            self.deepenings[search].run(enough, self.prices.work.units() + units).await;
        }
    }
}
