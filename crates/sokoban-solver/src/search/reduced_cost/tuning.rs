//! Looks for the cut with the highest bound, by local search over zones and ascent over prices.
//!
//! Every zone and every set of prices gives a sound bound, so nothing here has to be proven.

use std::sync::Arc;

use grid_core::{CellSet, Words};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::ascent::repriced;
use super::cut::Cut;
use super::prices::Prices;
use super::zones;

/// A relaxation on trial gets this much work, and one part in so many of all trials' so far.
const FIRST_ALLOWANCE: u64 = 100_000;
const PARTS_OF_TRIALS: u64 = 100;
/// While an ascent gains, each step may take this many times the work of the last.
const GROWTH: u64 = 4;
/// An ascent ends after so many steps in a row that gain nothing: for the best cut, and on trial.
const VAIN_STEPS: u32 = 6;
const VAIN_STEPS_ON_TRIAL: u32 = 2;
/// The local search starts again after so many zones that gained nothing.
const VAIN_ZONES: u32 = 40;

/// A cut without its relaxations.
#[derive(Clone)]
struct Setting<'a, W: Words> {
    prices: Arc<Prices<'a, W>>,
    zone: CellSet<W>,
    bound: i64,
}

impl<'a, W: Words> Setting<'a, W> {
    fn of(cut: &Cut<'a, W>) -> Self {
        Self { prices: cut.prices.clone(), zone: cut.zone.clone(), bound: cut.bound() }
    }
}

/// The search for a better cut.
pub(super) struct Tuning<'a, W: Words> {
    /// The first cut with the highest bound, or the latest whose wins fit together.
    pub best: Cut<'a, W>,
    /// Whether an ascent has gone on from there.
    has_ascended: bool,
    /// Where the local search is, and where it starts again if not from the best.
    current: Setting<'a, W>,
    first: Setting<'a, W>,
    vain_zones: u32,
    trial_units: u64,
    random: Xoshiro256PlusPlus,
}

impl<'a, W: Words> Tuning<'a, W> {
    /// Begins with the prices of a `main` cut that is won.
    pub async fn new(main: &Cut<'a, W>, enough: i64, seed: u64) -> Self {
        let first = Setting::of(main);
        let mut best = Cut::new(main.prices.clone(), main.zone.clone()).await;
        best.deepen(enough, GROWTH * main.units()).await;
        Self {
            best,
            has_ascended: false,
            current: first.clone(),
            first,
            vain_zones: 0,
            trial_units: 0,
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
        }
    }

    /// Ascends from the best cut if it is newly won, and otherwise tries another zone.
    pub async fn step(&mut self, enough: i64) {
        if self.best.is_won() && !std::mem::replace(&mut self.has_ascended, true) {
            self.ascend_from_best(enough).await;
        } else {
            self.try_zone(enough).await;
        }
    }

    async fn ascend_from_best(&mut self, enough: i64) {
        (self.current, self.vain_zones) = (Setting::of(&self.best), 0);
        if let Some(prices) = repriced(&self.best, &mut self.random).await {
            let mut cut = Cut::new(Arc::new(prices), self.best.zone.clone()).await;
            cut.deepen(enough, self.allowance().max(GROWTH * self.best.units())).await;
            let tried = self.ascend(cut, VAIN_STEPS, enough).await;
            if tried.bound > self.current.bound {
                self.current = tried;
            }
        }
        if self.current.zone == self.first.zone {
            self.first = self.current.clone();
        }
    }

    async fn try_zone(&mut self, enough: i64) {
        if self.vain_zones >= VAIN_ZONES {
            (self.current, self.vain_zones) = (self.first.clone(), 0);
        }
        let Setting { prices, zone, bound } = self.current.clone();
        let (other, first_unit) =
            (zones::varied(&prices, &zone, &mut self.random), prices.work.units());
        let is_smaller = other.is_subset(&zone);
        let mut cut = Cut::new(prices.clone(), other).await;
        cut.deepen(enough, self.allowance()).await;
        let is_won = cut.is_won();
        let tried = self.ascend(cut, VAIN_STEPS_ON_TRIAL, enough).await;
        self.trial_units += prices.work.units() - first_unit;
        self.vain_zones = if tried.bound > bound { 0 } else { self.vain_zones + 1 };
        // A larger zone leaves more pushes to neither relaxation, so it is taken less readily.
        if tried.bound > bound
            || tried.bound == bound && is_won && (is_smaller || self.random.random_ratio(1, 3))
        {
            self.current = tried;
        }
    }

    /// Changes the prices of `cut` until so many steps are `vain`, and gives the best that it had.
    async fn ascend(&mut self, mut cut: Cut<'a, W>, vain: u32, enough: i64) -> Setting<'a, W> {
        let (mut top, mut steps_left) = (Setting::of(&cut), vain);
        loop {
            let (prices, zone) = (repriced(&cut, &mut self.random).await, cut.zone.clone());
            let (fits, mut units) = (cut.is_won() && prices.is_none(), self.allowance());
            if cut.bound() > top.bound {
                (top, steps_left) = (Setting::of(&cut), vain);
            }
            if cut.bound() >= self.best.bound() && steps_left == vain {
                units = units.max(GROWTH * cut.units());
            }
            if cut.bound() > self.best.bound()
                || fits && cut.bound() == self.best.bound() && self.best.is_won()
            {
                (self.has_ascended, self.best) = (cut.is_won(), cut);
            }
            let Some(prices) = prices.filter(|_| steps_left > 0 && top.bound < enough) else {
                return top;
            };
            steps_left -= 1;
            cut = Cut::new(Arc::new(prices), zone).await;
            cut.deepen(enough, units).await;
        }
    }

    fn allowance(&self) -> u64 {
        FIRST_ALLOWANCE * self.first.prices.board.pace() + self.trial_units / PARTS_OF_TRIALS
    }
}
