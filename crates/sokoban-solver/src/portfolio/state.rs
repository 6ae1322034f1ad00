//! How far the searches of a level have got, as the policy sees it.

use std::ops::Range;
use std::sync::Arc;

use super::forecast::Forecast;
use super::strategy::ByStrategy;
use crate::cost::Cost;
use crate::level::Solution;

/// The incumbent at one moment.
pub(super) struct Bounds {
    pub best: Option<Arc<Solution>>,
    pub lower: Cost,
    pub upper: Cost,
    /// The same two by pushes alone, whatever the objective.
    pub pushes: Range<u32>,
    pub is_settled: bool,
    /// Whether a solution other than the best waits for the optimiser.
    pub has_other: bool,
}

/// What the strategies say of themselves.
#[derive(Default)]
pub(super) struct Reports {
    /// Of A*, BAE* and the provers.
    pub forecasts: ByStrategy<Forecast>,
    pub exhaustive_units: u64,
    pub reduced_cost_tasks: u64,
    pub optimizer: OptimizerReport,
    /// The work of all strategies but the tidy-up.
    pub untidy_units: u64,
    /// The last solution that was tidied, and the work that was allowed.
    pub tidied: Option<(Arc<Solution>, u64)>,
}

#[derive(Default)]
pub(super) struct OptimizerReport {
    pub units: u64,
    /// The cost of the last solution that it took from the incumbent or gave to it.
    pub known: Option<Cost>,
    /// Its work by then.
    pub units_at_gain: u64,
    /// Whether the widest beams have gained nothing for long.
    pub is_spent: bool,
}

impl Reports {
    pub fn proof_units(&self) -> u64 {
        self.forecasts.values().map(|forecast| forecast.units).sum()
    }
}
