//! The solutions that are being shortened, which all threads share, and whose turn it is.
//!
//! Local search seldom leaves the plan that it was given, so several plans compete. A new one is
//! on trial until narrow beams no longer shorten it. It then stays only if it is among the best.

use std::sync::Arc;

use super::line::Line;
use crate::outcome::Objective;

/// The most plans on trial, and the most that are kept after it.
const MOST_PLANS: usize = 4;
/// Trials get this part of the work.
const TRIAL_PERCENT: u64 = 40;

/// A plan's effort is the logarithm of its beams' states for each push. This much doubles them.
const DOUBLING: u32 = 256;
const FIRST_EFFORT: u32 = 4 * DOUBLING;
const MOST_EFFORT: u32 = 24 * DOUBLING;
/// The part of a doubling that a sweep adds if it gains nothing, and takes off if it does.
const WIDENING_PERCENT: u32 = 80;
const NARROWING_PERCENT: u32 = 15;
/// A change of objective lasts until this effort.
const DETOUR_EFFORT: u32 = 5 * DOUBLING;
/// A trial lasts until this effort, or until it is this far below the highest.
const TRIAL_EFFORT: u32 = 6 * DOUBLING;
const TRIAL_LAG: u32 = 4 * DOUBLING;
/// The work ends after so many sweeps that gained nothing, and could not have been wider.
const MOST_VAIN_SWEEPS: u32 = 200;

struct Plan {
    id: u64,
    line: Arc<Line>,
    effort: u32,
    /// The work that it has had.
    units: u64,
    is_on_trial: bool,
    /// Whether a thread is making a pass on it.
    is_busy: bool,
    detour: Option<Objective>,
}

/// What the next pass is for.
pub(super) struct Job {
    pub plan: u64,
    pub line: Arc<Line>,
    /// For each push.
    pub states: usize,
    /// The objective to shorten it by for now, if that is another.
    pub detour: Option<Objective>,
    /// The plans that it may be crossed with.
    pub others: Vec<Arc<Line>>,
}

/// How a pass went.
pub(super) struct Report {
    pub units: u64,
    /// How many pushes its window had.
    pub length: usize,
    pub has_gained: bool,
    /// Whether a wider beam would not fit the memory, or find no more.
    pub was_widest: bool,
}

#[derive(Default)]
pub(super) struct Pool {
    /// The cheapest first.
    plans: Vec<Plan>,
    plans_seen: u64,
    pub units: u64,
    trial_units: u64,
    /// A whole sweep counts as a [`DOUBLING`].
    vain_sweeps: u32,
}

impl Pool {
    /// Puts a plan on trial, which begins with any `detour`.
    pub fn add(&mut self, line: Arc<Line>, detour: Option<Objective>) {
        let id = self.plans_seen;
        self.plans_seen += 1;
        self.plans.push(Plan {
            id,
            line,
            effort: FIRST_EFFORT,
            units: 0,
            is_on_trial: true,
            is_busy: false,
            detour,
        });
        self.rank();
    }

    /// The cheapest first.
    pub fn lines(&self) -> impl Iterator<Item = &Arc<Line>> {
        self.plans.iter().map(|plan| &plan.line)
    }

    pub fn line(&self, id: u64) -> Option<Arc<Line>> {
        self.plans.iter().find(|plan| plan.id == id).map(|plan| plan.line.clone())
    }

    pub fn replace(&mut self, id: u64, line: Arc<Line>) {
        if let Some(plan) = self.plans.iter_mut().find(|plan| plan.id == id) {
            plan.line = line;
        }
        self.rank();
    }

    /// Whether a new plan would get its trial at once.
    pub fn has_room(&self) -> bool {
        self.is_trial_due() && self.plans.iter().all(|plan| !plan.is_on_trial || plan.is_busy)
    }

    /// Forgets which plans are being worked on.
    pub fn release(&mut self) {
        self.plans.iter_mut().for_each(|plan| plan.is_busy = false);
    }

    pub fn is_spent(&self) -> bool {
        self.vain_sweeps >= MOST_VAIN_SWEEPS * DOUBLING
    }

    /// Notes that the best solution has been beaten.
    pub fn revive(&mut self) {
        self.vain_sweeps = 0;
    }

    /// Trials have their part of the work. Of the rest, a plan gets less by the square of its rank.
    ///
    /// Threads share a plan on trial only if there is no other. Most passes change it, and of two
    /// changes to one stretch only one is kept.
    pub fn next_job(&mut self) -> Option<Job> {
        let kept = || self.plans.iter().filter(|plan| !plan.is_on_trial);
        let on_trial = self.plans.iter().find(|plan| plan.is_on_trial && !plan.is_busy);
        let due = on_trial.filter(|plan| self.is_trial_due() || plan.id == self.plans[0].id);
        let behind = kept().zip(1u64..).min_by_key(|&(plan, rank)| plan.units * rank * rank);
        let plan = due.or(behind.map(|(plan, _)| plan)).or(on_trial).or(self.plans.first())?;
        let others = kept().filter(|other| other.id != plan.id && !plan.is_on_trial);
        let (doublings, part) = (plan.effort / DOUBLING, plan.effort % DOUBLING);
        let job = Job {
            plan: plan.id,
            line: plan.line.clone(),
            states: ((u64::from(DOUBLING + part) << doublings) / u64::from(DOUBLING)) as usize,
            detour: plan.detour,
            others: others.map(|other| other.line.clone()).collect(),
        };
        self.plans.iter_mut().for_each(|plan| plan.is_busy |= plan.id == job.plan);
        Some(job)
    }

    /// Beams widen while they gain nothing, and narrow a little when they do.
    pub fn note(&mut self, id: u64, Report { units, length, has_gained, was_widest }: Report) {
        self.units += units;
        let most_effort = self.plans.iter().map(|plan| plan.effort).fold(0, u32::max);
        let Some(plan) = self.plans.iter_mut().find(|plan| plan.id == id) else { return };
        let sweep =
            (DOUBLING as usize * length).div_ceil(plan.line.pushes.len().max(length)) as u32;
        (plan.units, plan.is_busy) = (plan.units + units, false);
        if has_gained {
            plan.effort =
                plan.effort.saturating_sub(sweep * NARROWING_PERCENT / 100).max(FIRST_EFFORT);
        } else if was_widest && !plan.is_on_trial {
            self.vain_sweeps += sweep;
        } else {
            plan.effort = MOST_EFFORT.min(plan.effort + (sweep * WIDENING_PERCENT).div_ceil(100));
        }
        if plan.detour.is_some() && plan.effort >= DETOUR_EFFORT {
            (plan.detour, plan.effort) = (None, FIRST_EFFORT);
        }
        if plan.is_on_trial {
            self.trial_units += units;
            plan.is_on_trial =
                plan.effort < TRIAL_EFFORT.max(most_effort.saturating_sub(TRIAL_LAG));
            self.rank();
        }
    }

    fn is_trial_due(&self) -> bool {
        self.trial_units * 100 < self.units * TRIAL_PERCENT
    }

    /// Sorts the plans, and drops the worst and the copies.
    fn rank(&mut self) {
        self.plans.sort_by_key(|plan| plan.line.price);
        self.plans.dedup_by(|one, other| {
            one.line.price == other.line.price && !one.is_on_trial && !other.is_on_trial
        });
        let mut counts = [0; 2];
        self.plans.retain(|plan| {
            let count = &mut counts[usize::from(plan.is_on_trial)];
            *count += 1;
            *count <= MOST_PLANS
        });
    }
}
