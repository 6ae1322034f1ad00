//! Shares the time among the complete searches for the fewest pushes, by when each is likely to end.
//!
//! A search's work grows by about the same factor for each rise of its bound. So one that is behind
//! only because it has had little time can be told from one that will never catch up.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::strategy::Share;

/// Work is compared by its logarithm, in this many steps to a doubling.
const DOUBLING: u32 = 8;
/// Less work than this says nothing of how it grows.
const LEAST_UNITS: u64 = 16_000;
/// The growth is measured over so many pushes.
const PUSHES_MEASURED: u32 = 6;
/// The forecast is for a bound this far above the highest.
const PUSHES_AHEAD: u32 = 4;
/// The share of a search that gets there within twice the work of all of them so far, and this much
/// more. It halves for each doubling beyond.
const MOST_SHARE: u32 = 64;
const SPARE_UNITS: u64 = 2_000_000;
/// In its place, for a search that holds the highest bound, once that is half the solution and the
/// search's work is within so many doublings of all.
const LEADER_SHARE: u32 = 256;
const LEADER_DOUBLINGS: u32 = 3;

/// One search's history.
pub(super) struct Forecast {
    all_units: Arc<AtomicU64>,
    history: Mutex<History>,
}

#[derive(Default)]
struct History {
    units: u64,
    /// Each bound that it has had, and the work by then.
    rises: Vec<(u32, u64)>,
}

impl Forecast {
    /// Searches that compete have the same count of `all_units`.
    pub fn new(all_units: Arc<AtomicU64>) -> Self {
        Self { all_units, history: Mutex::default() }
    }

    /// Notes the search's `bound` after so many `units` in all.
    pub fn note(&self, bound: u32, units: u64) {
        let mut history = self.history();
        self.all_units.fetch_add(units - std::mem::replace(&mut history.units, units), Relaxed);
        if history.rises.last().is_none_or(|&(last, _)| last < bound) {
            history.rises.push((bound, units));
        }
    }

    /// While the fewest pushes lie in `open`, or at its end. `None` before the first note.
    pub fn share(&self, open: Range<u32>) -> Option<Share> {
        let history = self.history();
        let (&(bound, _), now) = (history.rises.last()?, logarithm(history.units));
        let earlier = history.rises.iter().rfind(|rise| rise.0 + PUSHES_MEASURED <= bound);
        let &(old_bound, old_units) = earlier.or(history.rises.first())?;
        let to_go = open.end.min(open.start.saturating_add(PUSHES_AHEAD)).saturating_sub(bound);
        let growth = (now - logarithm(old_units)).max(DOUBLING);
        let end = now.saturating_add(growth.saturating_mul(to_go) / (bound - old_bound + 1));
        let horizon = logarithm(self.all_units.load(Relaxed) + SPARE_UNITS);
        let doublings = end.saturating_sub(horizon) / DOUBLING;
        let leads = bound >= open.start && now + LEADER_DOUBLINGS * DOUBLING >= horizon;
        let most = if leads && open.start >= open.end / 2 { LEADER_SHARE } else { MOST_SHARE };
        Some(Share::Weight(most.checked_shr(doublings).unwrap_or(0).max(1)))
    }

    fn history(&self) -> MutexGuard<'_, History> {
        self.history.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Linear between the powers of two, so that it is the same on every machine.
fn logarithm(units: u64) -> u32 {
    let (units, whole) = (units.max(LEAST_UNITS), units.max(LEAST_UNITS).ilog2());
    whole * DOUBLING + (units >> (whole - DOUBLING.ilog2())) as u32 - DOUBLING
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The share of a search whose work grows by `factor` for each two pushes, up to a bound of 28.
    fn share(factor: u64, open: Range<u32>) -> u32 {
        let forecast = Forecast::new(Arc::default());
        (0..5).for_each(|rise| forecast.note(20 + 2 * rise, LEAST_UNITS * factor.pow(rise)));
        let Some(Share::Weight(share)) = forecast.share(open) else { panic!("it has notes") };
        share
    }

    #[test]
    fn a_search_that_is_behind_gets_time_only_if_it_can_catch_up() {
        assert_eq!(share(2, 32..50), MOST_SHARE);
        assert_eq!((share(8, 32..50), share(2, 60..90)), (1, 1));
    }
}
