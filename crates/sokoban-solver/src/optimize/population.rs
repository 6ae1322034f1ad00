//! The solutions that are being shortened, which all threads share, and whose turn it is.
//!
//! Local search seldom gets far from the solution that it was given, so several compete. A new one is
//! on trial until narrow beams no longer shorten it. It then stays only if it is among the best.

use std::sync::Arc;

use super::line::Line;
use crate::outcome::Objective;

/// The most members on trial, and the most that are kept after it.
const MOST_MEMBERS: usize = 4;
/// Trials get this part of the work.
const TRIAL_PERCENT: u64 = 40;

/// A member's effort is the logarithm of its beams' states for each push. This much doubles them.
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

struct Member {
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
    pub member: u64,
    pub line: Arc<Line>,
    /// For each push.
    pub states: usize,
    /// The objective to shorten it by for now, if that is another.
    pub detour: Option<Objective>,
    /// The members that it may be crossed with.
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
pub(super) struct Population {
    /// The cheapest first.
    members: Vec<Member>,
    members_seen: u64,
    pub units: u64,
    trial_units: u64,
    /// A whole sweep counts as a [`DOUBLING`].
    vain_sweeps: u32,
}

impl Population {
    /// Puts a member on trial, which begins with any `detour`.
    pub fn add(&mut self, line: Arc<Line>, detour: Option<Objective>) {
        let id = self.members_seen;
        self.members_seen += 1;
        self.members.push(Member {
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
        self.members.iter().map(|member| &member.line)
    }

    pub fn line(&self, id: u64) -> Option<Arc<Line>> {
        self.members.iter().find(|member| member.id == id).map(|member| member.line.clone())
    }

    pub fn replace(&mut self, id: u64, line: Arc<Line>) {
        if let Some(member) = self.members.iter_mut().find(|member| member.id == id) {
            member.line = line;
        }
        self.rank();
    }

    /// Whether a new member would get its trial at once.
    pub fn has_room(&self) -> bool {
        self.is_trial_due()
            && self.members.iter().all(|member| !member.is_on_trial || member.is_busy)
    }

    /// Forgets which members are being worked on.
    pub fn release(&mut self) {
        self.members.iter_mut().for_each(|member| member.is_busy = false);
    }

    pub fn is_spent(&self) -> bool {
        self.vain_sweeps >= MOST_VAIN_SWEEPS * DOUBLING
    }

    /// Notes that the best solution has been beaten.
    pub fn revive(&mut self) {
        self.vain_sweeps = 0;
    }

    /// Trials have their part of the work. Of the rest, a member gets less by the square of its rank.
    ///
    /// Threads share a member on trial only if there is no other. Most passes change it, and of two
    /// changes to one stretch only one is kept.
    pub fn next_job(&mut self) -> Option<Job> {
        let kept = || self.members.iter().filter(|member| !member.is_on_trial);
        let on_trial = self.members.iter().find(|member| member.is_on_trial && !member.is_busy);
        let due = on_trial.filter(|member| self.is_trial_due() || member.id == self.members[0].id);
        let behind = kept().zip(1u64..).min_by_key(|&(member, rank)| member.units * rank * rank);
        let member =
            due.or(behind.map(|(member, _)| member)).or(on_trial).or(self.members.first())?;
        let others = kept().filter(|other| other.id != member.id && !member.is_on_trial);
        let (doublings, part) = (member.effort / DOUBLING, member.effort % DOUBLING);
        let job = Job {
            member: member.id,
            line: member.line.clone(),
            states: ((u64::from(DOUBLING + part) << doublings) / u64::from(DOUBLING)) as usize,
            detour: member.detour,
            others: others.map(|other| other.line.clone()).collect(),
        };
        self.members.iter_mut().for_each(|member| member.is_busy |= member.id == job.member);
        Some(job)
    }

    /// Beams widen while they gain nothing, and narrow a little when they do.
    pub fn note(&mut self, id: u64, Report { units, length, has_gained, was_widest }: Report) {
        self.units += units;
        let most_effort = self.members.iter().map(|member| member.effort).fold(0, u32::max);
        let Some(member) = self.members.iter_mut().find(|member| member.id == id) else { return };
        let sweep =
            (DOUBLING as usize * length).div_ceil(member.line.pushes.len().max(length)) as u32;
        (member.units, member.is_busy) = (member.units + units, false);
        if has_gained {
            member.effort =
                member.effort.saturating_sub(sweep * NARROWING_PERCENT / 100).max(FIRST_EFFORT);
        } else if was_widest && !member.is_on_trial {
            self.vain_sweeps += sweep;
        } else {
            member.effort =
                MOST_EFFORT.min(member.effort + (sweep * WIDENING_PERCENT).div_ceil(100));
        }
        if member.detour.is_some() && member.effort >= DETOUR_EFFORT {
            (member.detour, member.effort) = (None, FIRST_EFFORT);
        }
        if member.is_on_trial {
            self.trial_units += units;
            member.is_on_trial =
                member.effort < TRIAL_EFFORT.max(most_effort.saturating_sub(TRIAL_LAG));
            self.rank();
        }
    }

    fn is_trial_due(&self) -> bool {
        self.trial_units * 100 < self.units * TRIAL_PERCENT
    }

    /// Sorts the members, and drops the worst and the copies.
    fn rank(&mut self) {
        self.members.sort_by_key(|member| member.line.price);
        self.members.dedup_by(|one, other| {
            one.line.price == other.line.price && !one.is_on_trial && !other.is_on_trial
        });
        let mut counts = [0; 2];
        self.members.retain(|member| {
            let count = &mut counts[usize::from(member.is_on_trial)];
            *count += 1;
            *count <= MOST_MEMBERS
        });
    }
}
