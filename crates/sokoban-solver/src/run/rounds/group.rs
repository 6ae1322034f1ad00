//! The copies of one level, which share their rounds and their solutions.

use std::time::Duration;

use super::member::{Member, Unsaved};
use crate::level::Level;
use crate::outcome::Objective;
use crate::report::{LimitMet, Report};
use crate::session::Settings;

const FIRST_ROUND: Duration = Duration::from_millis(30);
/// Each round may take this many times as long as the last. Each starts anew, so less would waste more.
const GROWTH: u32 = 3;
/// In less time the optimiser hardly begins.
const FIRST_SHORTENING: Duration = Duration::from_millis(90);
/// So many rounds on a solution are for the first objective alone.
const FIRST_OBJECTIVE_ROUNDS: i32 = 2;
/// With more boxes a proof seldom comes in those rounds, so the optimiser gets most of them.
const FEW_BOXES: usize = 16;
// The part of its length that a round is expected to take off a usual solution, on top of what the last
// one took: at first, over how much that falls with each round, and at least.
const FIRST_GAIN: f64 = 0.6;
const DECAY: f64 = 8.0;
const LEAST_GAIN: f64 = 0.002;

pub(super) struct Group {
    members: Vec<Member>,
    next_limit: Duration,
    next_seed: u64,
    /// The rounds that have worked on its solution.
    shortenings: i32,
    /// What its next round is expected to bring: steps taken off, or for a level without a solution
    /// a number that grows with its chance.
    promise: f64,
}

impl Group {
    pub fn new(member: Member, settings: &Settings) -> Self {
        let members = Vec::with_capacity(1);
        let mut group = Self {
            members,
            next_limit: FIRST_ROUND,
            next_seed: settings.seed,
            shortenings: 0,
            promise: 0.0,
        };
        group.add(member);
        group
    }

    /// Its rounds go on from the last that any copy had.
    pub fn add(&mut self, member: Member) {
        for last in member.open.iter().filter_map(|&it| member.answer(it)).filter(|it| it.nodes > 0)
        {
            let time = Duration::try_from_secs_f64(last.seconds).unwrap_or_default();
            self.next_limit = self.next_limit.max(time.saturating_mul(GROWTH));
            self.shortenings = if last.solution.is_some() { FIRST_OBJECTIVE_ROUNDS } else { 0 };
            self.next_seed = self.next_seed.max(last.seed.wrapping_add(1));
        }
        self.members.push(member);
    }

    /// Gives each copy the best that is known of any, or that was given.
    pub fn share_known(&mut self, settings: &Settings, unsaved: &mut Unsaved) {
        if matches!(&self.members[..], [only] if only.open.is_empty()) {
            return;
        }
        for objective in settings.objectives() {
            let bests = self.members.iter().filter_map(|it| Some((it.best(objective)?, it)));
            let best = bests.min_by_key(|(it, _)| {
                (
                    it.metrics().map(|it| objective.cost_of(it)),
                    !it.is_proven(),
                    it.metrics().map(|it| objective.rank(it)),
                )
            });
            if let Some((report, level)) =
                best.map(|(report, member)| (report, member.level.clone()))
            {
                self.share(&level, &report, settings, unsaved);
            }
        }
        self.promise = self.members[0].promise(settings, expected_gain(self.shortenings), None);
    }

    pub fn open_members(&self) -> usize {
        self.members.iter().filter(|member| !member.open.is_empty()).count()
    }

    pub fn is_solved(&self) -> bool {
        !self.members[0].games.is_empty()
    }

    fn limit(&self) -> Duration {
        self.next_limit.max(if self.is_solved() { FIRST_SHORTENING } else { FIRST_ROUND })
    }

    /// The time for each unit of its promise. The least goes first.
    pub fn turn(&self) -> (Duration, usize) {
        let time = self.limit().as_secs_f64() / self.promise;
        (Duration::try_from_secs_f64(time).unwrap_or(Duration::MAX), self.members[0].slot)
    }

    /// Has `search` work on one copy. With no `time_left` of a total, that is its only round.
    pub fn play_round(
        &mut self,
        settings: &Settings,
        time_left: Option<Duration>,
        search: impl FnOnce(&Member, Settings) -> Report,
    ) -> Unsaved {
        let limit = self.limit().min(settings.time_limit);
        let open = self.members.iter_mut().filter(|member| !member.open.is_empty());
        let member = open.min_by_key(|member| member.rounds).expect("the group is open");
        let mut round = Settings {
            optimize: member.open[0],
            also: member.open.get(1).copied(),
            ..settings.clone()
        };

        if let Some(time_left) = time_left {
            (round.time_limit, round.seed) = (limit.min(time_left), self.next_seed);
            if self.shortenings < FIRST_OBJECTIVE_ROUNDS {
                round.also = None;
                round.tuning.favours_optimizer = member.level.boxes().count() > FEW_BOXES;
            }
        }
        let (before, seeks_first) =
            (member.length(settings), time_left.is_some() && member.games.is_empty());
        let report = if seeks_first {
            // Any solution comes sooner, and later rounds shorten it.
            let any =
                Settings { optimize: Objective::Any, also: None, tidy: false, ..round.clone() };
            Report { objective: round.optimize, ..search(member, any) }
        } else {
            search(member, round.clone())
        };
        let has_first = seeks_first && report.solution.is_some();
        let (mut unsaved, level) = (Vec::new(), member.level.clone());
        let mut gained = member.new.clone();
        gained.add(&report);
        // A round that was cut short would make the next run start from less.
        let is_cut_short = round.time_limit < limit && time_left.is_some()
            || report.limit == Some(LimitMet::Interrupted);
        if !is_cut_short || gained != member.new || member.answer(round.optimize).is_none() {
            member.take(report.clone(), settings, &mut unsaved);
        }
        member.rounds += 1;
        // It has ended by itself or for lack of memory, as it would again.
        if time_left.is_none()
            || !has_first && matches!(report.limit, None | Some(LimitMet::OutOfMemory))
        {
            member.open.retain(|&objective| round.objectives().all(|it| it != objective));
        }
        self.shortenings += i32::from(!seeks_first);
        let gain = expected_gain(self.shortenings);
        self.promise = member.promise(settings, gain, report.packed)
            + (before - member.length(settings)).max(0.0);
        self.next_limit = limit.saturating_mul(if has_first { 1 } else { GROWTH });
        self.next_seed = self.next_seed.wrapping_add(1);
        if self.members.len() > 1 {
            report.and_also().for_each(|report| self.share(&level, report, settings, &mut unsaved));
        }
        unsaved
    }

    pub fn into_members(self) -> Vec<Member> {
        self.members
    }

    fn share(
        &mut self,
        level: &Level,
        report: &Report,
        settings: &Settings,
        unsaved: &mut Unsaved,
    ) {
        for member in &mut self.members {
            if let Some(own) = member.gain_from(level, report, settings) {
                member.take(own, settings, unsaved);
            }
        }
    }
}

fn expected_gain(shortenings: i32) -> f64 {
    (FIRST_GAIN / DECAY.powi(shortenings)).max(LEAST_GAIN)
}
