//! One level of a run in rounds: what is known of it, and what this run has added.

use crate::format::SavedGame;
use crate::level::{Level, Metrics};
use crate::outcome::Objective;
use crate::report::{Bests, Change, Report, Status};
use crate::session::{Known, Settings};
use crate::store::{Fit, Given, Recalled, Results};

/// In the same time a longer solution loses more steps, but a smaller part of them.
const USUAL_LENGTH: f64 = 500.0;

/// Results to be saved, each with its level and that level's slot.
pub(super) type Unsaved = Vec<(usize, Level, Report)>;

pub(super) struct Member {
    pub slot: usize,
    pub level: Level,
    pub named: Report,
    /// The solutions to start from.
    pub games: Vec<SavedGame>,
    results: Results,
    /// For each objective of the run, the best solution that its output has.
    pub stored: Vec<Option<Metrics>>,
    old: Bests,
    pub new: Bests,
    /// The objectives that are still to be searched.
    pub open: Vec<Objective>,
    pub rounds: u32,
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
            Some(Report {
                file,
                level,
                title,
                before,
                ..self.answer(objective).cloned().or_else(|| self.best(objective))?
            })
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

    pub fn answer(&self, objective: Objective) -> Option<&Report> {
        self.results.answer(objective, (0, ""))
    }

    /// The first measures of its best solutions, together.
    pub fn length(&self, settings: &Settings) -> f64 {
        let bests = settings.objectives().zip(&self.stored);
        bests.filter_map(|(objective, best)| Some(f64::from(objective.rank((*best)?)[0]))).sum()
    }

    /// What a round is expected to bring, if it takes off the part `gain`. Without a solution, few boxes, and many of them `packed`, make a solution likelier.
    pub fn promise(&self, settings: &Settings, gain: f64, packed: Option<usize>) -> f64 {
        let boxes = self.level.boxes().count() as f64;
        match self.games.is_empty() {
            true => (1.0 + 2.0 * packed.unwrap_or(0) as f64 / boxes) / boxes.sqrt(),
            false => 1.0 + gain * (USUAL_LENGTH * self.length(settings)).sqrt(),
        }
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

    pub fn take(&mut self, report: Report, settings: &Settings, unsaved: &mut Unsaved) {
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
        unsaved.push((self.slot, self.level.clone(), report));
    }

    /// A result of a `copy`, as one of its own, if that has a better solution or a proof.
    pub fn gain_from(&self, copy: &Level, report: &Report, settings: &Settings) -> Option<Report> {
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
    pub fn best(&self, objective: Objective) -> Option<Report> {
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
