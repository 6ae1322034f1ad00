//! The copies of one level, which share their rounds and their solutions.

use std::time::Duration;

use crate::format::SavedGame;
use crate::level::{Level, Metrics};
use crate::outcome::Objective;
use crate::report::{Bests, Change, LimitMet, Report, Status};
use crate::session::{Known, Settings};
use crate::store::{Fit, Given, Recalled, Results};

const FIRST_ROUND: Duration = Duration::from_millis(50);
/// Each round may take this many times as long as the last.
const GROWTH: u32 = 2;
// A level's share of the time, beside the others'.
const UNSOLVED_WEIGHT: f64 = 3.0;
const STALLED_WEIGHT: f64 = 0.5;
/// For a round that gained: 1, and this much more for each percent, up to the most.
const WEIGHT_A_PERCENT: f64 = 1.0;
const MOST_WEIGHT: f64 = 8.0;

pub(super) struct Group {
    members: Vec<Member>,
    /// The limits of its rounds so far, those of earlier runs included.
    spent: Duration,
    next_limit: Duration,
    next_seed: u64,
    weight: f64,
}

pub(super) struct Member {
    pub slot: usize,
    pub level: Level,
    pub named: Report,
    /// The solutions to start from.
    pub games: Vec<SavedGame>,
    results: Results,
    /// For each objective of the run, the best solution that its output has.
    stored: Vec<Option<Metrics>>,
    old: Bests,
    new: Bests,
    /// The objectives that are still to be searched.
    open: Vec<Objective>,
    rounds: u32,
}

impl Member {
    /// Without rounds, a search that an earlier run has made is not made again.
    pub fn new(
        recalled: Recalled,
        named: Report,
        mut known: Known,
        given: Option<&Given>,
        has_rounds: bool,
    ) -> Self {
        let Recalled { entry, results, mut games, .. } = recalled;
        games.extend(entry.puzzle.saved_games);
        known.add(&games);
        let (settings, mut old) = (known.settings().clone(), Bests::default());
        known.solutions().for_each(|(_, metrics)| old.add_solution(metrics));
        results
            .iter()
            .filter(|it| it.from.is_none() && it.board_hash.is_some())
            .for_each(|it| old.add(it));
        let stored = settings.objectives().map(|objective| known.best(objective)).collect();
        if let Some(given) = given {
            known.add(&*given.on_any_copy(known.level()));
        }
        let is_settled = !has_rounds && results.settling(&known).is_some();
        let mut member = Self {
            slot: entry.slot,
            level: known.level().clone(),
            named,
            games: known.solutions().map(|(game, _)| game.clone()).collect(),
            results,
            stored,
            new: old.clone(),
            old,
            open: settings.objectives().filter(|_| !is_settled).collect(),
            rounds: 0,
        };
        member.close_what_is_done();
        member
    }

    /// Its result for the whole run, if it has any.
    pub fn report(&self, settings: &Settings) -> Option<Report> {
        let mut reports = settings.objectives().zip(&self.stored).map(|(objective, _)| {
            let Report { file, level, title, .. } = self.named.clone();
            let before = [self.old.by_moves, self.old.by_pushes].into_iter().flatten();
            let before =
                before.min_by_key(|&it| objective.rank(it)).filter(|_| objective.is_additive());
            Some(Report { file, level, title, before, ..self.answer(objective)?.clone() })
        });
        let first = reports.next()??;
        Some(Report {
            also: reports.next().flatten().filter(|it| it.solution.is_some()).map(Box::new),
            ..first
        })
    }

    /// Whether this run has done nothing for it.
    pub fn is_kept(&self) -> bool {
        self.rounds == 0 && self.old == self.new
    }

    pub fn change(&self, report: &Report) -> Option<Change> {
        (self.old != self.new).then(|| Change {
            report: report.clone(),
            old: self.old.clone(),
            new: self.new.clone(),
        })
    }

    fn answer(&self, objective: Objective) -> Option<&Report> {
        self.results.answer(objective, (0, ""))
    }

    fn close_what_is_done(&mut self) {
        let is_done = |objective| {
            self.answer(objective).is_some_and(|it| match it.status {
                Status::Solved => it.is_proven() || objective == Objective::Any,
                status => status == Status::Unsolvable,
            })
        };
        self.open = self.open.iter().copied().filter(|&objective| !is_done(objective)).collect();
    }

    fn take(
        &mut self,
        report: Report,
        settings: &Settings,
        news: &mut Vec<(usize, Level, Report)>,
    ) {
        for (game, metrics) in report.and_also().filter_map(|it| it.game().zip(it.metrics())) {
            for (objective, best) in settings.objectives().zip(&mut self.stored) {
                *best = best.iter().copied().chain([metrics]).min_by_key(|&it| objective.rank(it));
            }
            if !self.games.iter().any(|known| known.has_same_moves(&game)) {
                self.games.push(game);
            }
        }
        self.new.add(&report);
        self.results.add(report.clone());
        self.close_what_is_done();
        news.push((self.slot, self.level.clone(), report));
    }

    /// A result of a `copy`, as one of its own, if that has a better solution or a proof.
    fn gain_from(&self, copy: &Level, report: &Report, settings: &Settings) -> Option<Report> {
        let (objective, fit) = (report.objective, Fit::new(copy, &self.level)?);
        let solution = fit.game(report.game()?).solution_on(&self.level)?;
        let mut own = Report { objective, seed: report.seed, ..self.named.clone() };
        own.set_level(&self.level);
        own.set_solution(solution.to_string(), solution.metrics());
        // Where the player starts changes the moves, but not the pushes.
        if fit.keeps_start() || objective == Objective::Pushes {
            own.set_proof(report.optimal, report.lower_bound);
            own.version.clone_from(&report.version);
        }
        let stored = settings.objectives().zip(&self.stored).find(|&(it, _)| it == objective)?.1;
        let is_better =
            stored.is_none_or(|it| objective.rank(solution.metrics()) < objective.rank(it));
        (is_better || own.is_proven() && self.open.contains(&objective)).then_some(own)
    }

    /// Its proof for `objective`, or else its best solution.
    fn best(&self, objective: Objective) -> Option<Report> {
        if let Some(proof) =
            self.answer(objective).filter(|it| it.is_proven() && it.objective == objective)
        {
            return Some(proof.clone());
        }
        let solutions = self.games.iter().filter_map(|game| game.solution_on(&self.level));
        let best = solutions.min_by_key(|solution| objective.rank(solution.metrics()))?;
        let mut report = Report { objective, ..Report::default() };
        report.set_level(&self.level);
        report.set_solution(best.to_string(), best.metrics());
        Some(report)
    }
}

impl Group {
    pub fn new(member: Member, settings: &Settings) -> Self {
        let (spent, next_seed) = (Duration::ZERO, settings.seed);
        let mut group =
            Self { members: Vec::new(), spent, next_limit: FIRST_ROUND, next_seed, weight: 1.0 };
        group.add(member);
        group
    }

    /// Its rounds go on from the last that any copy had.
    pub fn add(&mut self, member: Member) {
        for last in member.open.iter().filter_map(|&it| member.answer(it)).filter(|it| it.nodes > 0)
        {
            let time = Duration::try_from_secs_f64(last.seconds).unwrap_or_default();
            self.spent = self.spent.max(time.saturating_mul(GROWTH));
            self.next_limit = self.next_limit.max(time.saturating_mul(GROWTH));
            self.next_seed = self.next_seed.max(last.seed.wrapping_add(1));
            self.weight = if last.solution.is_some() { 1.0 } else { UNSOLVED_WEIGHT };
        }
        self.members.push(member);
    }

    /// Gives each copy the best that is known of any, or that was given.
    pub fn share_known(&mut self, settings: &Settings, news: &mut Vec<(usize, Level, Report)>) {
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
                self.share(&level, &report, settings, news);
            }
        }
    }

    pub fn open_members(&self) -> usize {
        self.members.iter().filter(|member| !member.open.is_empty()).count()
    }

    /// The least goes first.
    pub fn turn(&self) -> (Duration, usize) {
        let time = self.spent.saturating_add(self.next_limit).as_secs_f64() / self.weight;
        (Duration::try_from_secs_f64(time).unwrap_or(Duration::MAX), self.members[0].slot)
    }

    /// Has `search` work on one copy. With no `time_left` of a total, that is its only round.
    pub fn play_round(
        &mut self,
        settings: &Settings,
        time_left: Option<Duration>,
        search: impl FnOnce(&Member, Settings) -> Report,
    ) -> Vec<(usize, Level, Report)> {
        let open = self.members.iter_mut().filter(|member| !member.open.is_empty());
        let member = open.min_by_key(|member| member.rounds).expect("the group is open");
        let mut round = Settings {
            optimize: member.open[0],
            also: member.open.get(1).copied(),
            ..settings.clone()
        };
        let limit = self.next_limit.min(settings.time_limit);
        if let Some(time_left) = time_left {
            (round.time_limit, round.seed) = (limit.min(time_left), self.next_seed);
            // Until there is a solution, a second search would only do the same work again.
            round.also = round.also.filter(|_| !member.games.is_empty());
        }
        let (before, report) = (member.stored.clone(), search(member, round.clone()));
        let (mut news, level) = (Vec::new(), member.level.clone());
        let mut gained = member.new.clone();
        gained.add(&report);
        // A round that was cut short would make the next run start from less.
        let is_cut_short = round.time_limit < limit && time_left.is_some()
            || report.limit == Some(LimitMet::Interrupted);
        if !is_cut_short || gained != member.new || member.answer(round.optimize).is_none() {
            member.take(report.clone(), settings, &mut news);
        }
        member.rounds += 1;
        // It has ended by itself or for lack of memory, as it would again.
        if time_left.is_none() || matches!(report.limit, None | Some(LimitMet::OutOfMemory)) {
            member.open.retain(|&objective| round.objectives().all(|it| it != objective));
        }
        self.weight = weight(settings, &before, &member.stored);
        self.spent = self.spent.saturating_add(limit.max(FIRST_ROUND));
        (self.next_limit, self.next_seed) =
            (limit.saturating_mul(GROWTH), self.next_seed.wrapping_add(1));
        if self.members.len() > 1 {
            report.and_also().for_each(|report| self.share(&level, report, settings, &mut news));
        }
        news
    }

    pub fn into_members(self) -> Vec<Member> {
        self.members
    }

    fn share(
        &mut self,
        level: &Level,
        report: &Report,
        settings: &Settings,
        news: &mut Vec<(usize, Level, Report)>,
    ) {
        for member in &mut self.members {
            if let Some(own) = member.gain_from(level, report, settings) {
                member.take(own, settings, news);
            }
        }
    }
}

/// After a round that led from the best solutions `before` to those `after`.
fn weight(settings: &Settings, before: &[Option<Metrics>], after: &[Option<Metrics>]) -> f64 {
    let of = |(objective, (before, after)): (Objective, (&Option<Metrics>, &Option<Metrics>))| {
        let [before, after] =
            [before, after].map(|it| it.map(|it| f64::from(objective.rank(it)[0])));
        match (before, after) {
            (_, None) => UNSOLVED_WEIGHT,
            // A first solution is far from the shortest.
            (None, _) => MOST_WEIGHT / 2.0,
            (Some(before), Some(after)) if after < before => {
                (1.0 + WEIGHT_A_PERCENT * 100.0 * (before - after) / before).min(MOST_WEIGHT)
            }
            _ => STALLED_WEIGHT,
        }
    };
    settings.objectives().zip(before.iter().zip(after)).map(of).fold(0.0, f64::max)
}
