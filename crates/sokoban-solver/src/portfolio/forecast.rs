//! Shares the time among the complete searches for the fewest pushes, by when each is likely to end.
//!
//! A search's work grows by about the same factor for each rise of its bound. So one that is behind
//! only because it has had little time can be told from one that will never catch up.

use std::ops::Range;

use crate::parameters::{Parameters, named};

/// Work is compared by its logarithm, in this many steps to a doubling.
const DOUBLING: u32 = 8;
/// Less work than this says nothing of how it grows.
const LEAST_UNITS: u64 = 16_000;

/// How one search's bound has risen.
#[derive(Clone, Default)]
pub(super) struct Forecast {
    pub units: u64,
    /// Each bound that it has had, and the work by then.
    rises: Vec<(u32, u64)>,
}

impl Forecast {
    /// Notes the search's `bound` after so many `units` in all.
    pub fn note(&mut self, bound: u32, units: u64) {
        self.units = units;
        if self.rises.last().is_none_or(|&(last, _)| last < bound) {
            self.rises.push((bound, units));
        }
    }

    /// Its first and its latest. `None` before the first note.
    pub fn bounds(&self) -> Option<(u32, u32)> {
        Some((self.rises.first()?.0, self.rises.last()?.0))
    }

    /// While the fewest pushes lie in `open`, or at its end, and the complete searches have done
    /// `all_units`. `None` before the first note.
    pub fn share(&self, open: Range<u32>, all_units: u64, parameters: &Parameters) -> Option<u32> {
        let (&(bound, _), now) = (self.rises.last()?, logarithm(self.units));
        let measured = parameters[named!("forecast.pushes_measured")];
        let earlier = self.rises.iter().rfind(|rise| rise.0 + measured <= bound);
        let &(old_bound, old_units) = earlier.or(self.rises.first())?;
        let ahead = open.start.saturating_add(parameters[named!("forecast.pushes_ahead")]);
        let to_go = open.end.min(ahead).saturating_sub(bound);
        let growth = (now - logarithm(old_units)).max(DOUBLING);
        let end = now.saturating_add(growth.saturating_mul(to_go) / (bound - old_bound + 1));
        let horizon = logarithm(all_units + parameters.wide(named!("forecast.spare_work")));
        let doublings = end.saturating_sub(horizon) / DOUBLING;
        let leads = bound >= open.start
            && open.start >= open.end / 2
            && now + parameters[named!("forecast.leader_doublings")] * DOUBLING >= horizon;
        let most = if leads { named!("forecast.leader_share") } else { named!("forecast.share") };
        Some(parameters[most].checked_shr(doublings).unwrap_or(0).max(1))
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
        let mut forecast = Forecast::default();
        (0..5).for_each(|rise| forecast.note(20 + 2 * rise, LEAST_UNITS * factor.pow(rise)));
        forecast.share(open, forecast.units, &Parameters::default()).unwrap()
    }

    #[test]
    fn a_search_that_is_behind_gets_time_only_if_it_can_catch_up() {
        assert_eq!(share(2, 32..50), Parameters::default()[named!("forecast.share")]);
        assert_eq!((share(8, 32..50), share(2, 60..90)), (1, 1));
    }
}
