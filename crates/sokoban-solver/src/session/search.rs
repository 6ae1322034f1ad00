//! The search for one request, which keeps its report up to date and can pause anywhere.

use std::time::Duration;

use grid_core::{Budget, Limit};

use super::known::BYTES_A_STEP;
use super::staging::Staging;
use super::{Clock, Known, Settings};
use crate::analysis::Cause;
use crate::format::SavedGame;
use crate::level::{Level, Metrics, Opening, Solution};
use crate::outcome::{Event, Outcome, Progress, Unsolvable, Verdict};
use crate::report::{LimitMet, Report, Shortage, Status};
use crate::solver::{LosingMoveSearch, Options, Solver};

/// Beating a very long solution is often quicker than writing it out, so it is always tried.
const LEAST_SEARCH: Duration = Duration::from_millis(20);
/// The small searches for a cause cannot pause, so a pause waits this long for them.
const TIME_FOR_CAUSE: Duration = Duration::from_millis(150);

/// What a running [`Search`] has to tell.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Update<'a> {
    /// How far it has got.
    Progress(Progress),
    /// The report so far, with a better solution than before.
    Gain(&'a Report),
}

/// A search under its own limits on time and nodes.
pub struct Search {
    report: Report,
    settings: Settings,
    /// Perhaps of no moves. `None` for a request that was refused.
    opening: Option<Opening>,
    stage: Stage,
    spent: Duration,
    /// The memory of the known solutions, which the solver does not count.
    held: usize,
    /// A known solution that the solver was not given. It is the answer unless that beats it.
    too_long: Option<(SavedGame, Metrics)>,
    /// For a position other than the goals. All else here is then about one of its searches.
    staging: Option<Box<Staging>>,
}

enum Stage {
    Solving(Solver),
    FindingLosingMove(Box<LosingMoveSearch>),
    Ended,
}

impl Search {
    /// For the level that `named` names.
    pub fn new(mut known: Known, named: Report) -> Self {
        if let Some(ending) = known.ending.take() {
            let (staging, first) = Staging::new(&known, ending, named);
            return Self { staging: Some(staging.into()), ..Self::new(first, Report::default()) };
        }
        let mut settings = known.settings.clone();
        let mut report = known.describe(settings.optimize, named.clone());
        report.status = Status::Interrupted;
        report.also = settings
            .also
            .map(|also| Report { status: report.status, ..known.describe(also, named) }.into());

        let too_long = known.too_long();
        let solutions = if too_long.is_some() { Vec::new() } else { known.worth_handing_over() };
        if too_long.is_some() {
            // It was replayed once, and as much time is kept to do that again.
            let left = settings.time_limit.saturating_sub(2 * known.spent());
            settings.time_limit = known.spent() + left.max(LEAST_SEARCH);
        }
        let held = solutions.iter().map(|it| it.steps().len() * BYTES_A_STEP).sum();
        let opening = known.opening.take().unwrap_or_else(|| Opening::none(&known.level));
        let options = Options::new(settings.optimize).with_seed(settings.seed);
        let options = options.with_tidying(settings.tidy).with_opening(opening.clone());
        let options = options.with_tuning(settings.tuning.clone());
        let options = settings.also.into_iter().fold(options, Options::with_also);
        let options = solutions.into_iter().fold(options, Options::with_solution);
        let solver = Solver::new(&known.level, options).expect("the solutions were replayed");
        let (stage, spent) = (Stage::Solving(solver), known.spent());
        Self {
            report,
            settings,
            opening: Some(opening),
            stage,
            spent,
            held,
            too_long,
            staging: None,
        }
    }

    /// A search that has ended with this report.
    pub(super) fn refused(report: Report) -> Self {
        let (settings, stage, spent) = (Settings::default(), Stage::Ended, Duration::ZERO);
        Self {
            report,
            settings,
            opening: None,
            stage,
            spent,
            held: 0,
            too_long: None,
            staging: None,
        }
    }

    /// Goes on until it is finished, or until the nodes or the stop condition of `budget` pause it.
    pub fn run(
        &mut self,
        budget: Budget,
        clock: Clock,
        mut on_update: impl FnMut(Update),
    ) -> &Report {
        if self.is_finished() {
            return self.report();
        }
        let Some(mut staging) = self.staging.take() else {
            self.advance(budget, clock, &mut on_update);
            return &self.report;
        };
        loop {
            self.advance(budget, clock, &mut |update| {
                matches!(update, Update::Progress(_)).then(|| on_update(update));
            });
            let next = staging.review(&self.report, self.is_finished(), budget.memory(), clock);
            let Some(next) = next else { break };
            *self = Self::new(next, Report::default());
            if budget.is_stopped() {
                staging.review(&self.report, false, budget.memory(), clock);
                break;
            }
        }
        &self.staging.insert(staging).report
    }

    fn advance(&mut self, budget: Budget, clock: Clock, on_update: &mut dyn FnMut(Update)) {
        let began = clock();
        let deadline = began + self.settings.time_limit.saturating_sub(self.spent);
        let stop = || budget.is_stopped() || clock() >= deadline;
        let node_limit = self.settings.node_limit.unwrap_or(u64::MAX);
        let last_node = node_limit.min(self.report.nodes.saturating_add(budget.nodes()));
        let slice = budget.with_stop(&stop).with_memory(budget.memory().saturating_sub(self.held));
        let rest = |report: &Report| slice.with_nodes(last_node.saturating_sub(report.nodes));

        let mut limit = None;
        if let Some(outcome) = self.solve(rest(&self.report), on_update) {
            // The first objective may be settled while the second is not.
            limit = outcome.limit.or(outcome.also.as_ref().and_then(|second| second.limit));
            if let Verdict::Unsolvable(reason) = outcome.verdict {
                let grace = clock() + TIME_FOR_CAUSE;
                let stop = || clock() >= deadline || clock() >= grace && budget.is_stopped();
                let nodes = node_limit.saturating_sub(outcome.nodes);
                self.explain(reason, slice.with_stop(&stop).with_nodes(nodes));
            }
        }
        if let Stage::FindingLosingMove(search) = &mut self.stage {
            let before = search.found().nodes;
            limit = search.run(rest(&self.report));
            let (found, from) = (search.found(), self.report.from.get_or_insert_default());
            from.winnable_after = found.winnable_after;
            from.lost_after = found.lost_after.or(Some(from.moves));
            self.report.nodes += found.nodes - before;
        }
        let limit = limit.map(|limit| match limit {
            Limit::Nodes if last_node.max(self.report.nodes) < node_limit => LimitMet::Interrupted,
            limit => LimitMet::new(limit, clock() >= deadline),
        });
        self.spent += clock().saturating_sub(began);
        self.conclude(limit, budget.memory());
    }

    /// Whether it has its answer, or has met one of its own limits.
    pub fn is_finished(&self) -> bool {
        matches!(self.stage, Stage::Ended)
    }

    /// How things stood after its last run.
    pub fn report(&self) -> &Report {
        self.staging.as_ref().map_or(&self.report, |staging| &staging.report)
    }

    /// The same, for a search that is not to go on.
    pub fn into_report(mut self) -> Report {
        self.add_closest();
        self.staging.map_or(self.report, |staging| staging.report)
    }

    /// The position and the solution from there, unless that is proven the best.
    pub(super) fn unproven_rest(&self) -> Option<(Level, Solution)> {
        let opening =
            self.opening.as_ref().filter(|_| !self.report.is_proven() && self.staging.is_none())?;
        let whole = self.report.game()?.solution_on(opening.start())?;
        Some((opening.position().clone(), opening.rest_of(&whole)?))
    }

    /// `None` if the solver's work is behind it.
    fn solve(&mut self, budget: Budget, on_update: &mut dyn FnMut(Update)) -> Option<Outcome> {
        let Self { stage: Stage::Solving(solver), report, settings, too_long, .. } = self else {
            return None;
        };
        let mut second = report.also.take();
        let outcome = solver.run(budget, |event| {
            let (solution, to) = match (event, &mut second) {
                (Event::Progress(progress), _) => return on_update(Update::Progress(progress)),
                (Event::Also(solution), Some(second)) => (solution, &mut **second),
                (Event::Solution(solution) | Event::Also(solution), _) => (solution, &mut *report),
            };
            to.set_solution(solution.to_string(), solution.metrics());
            if report.solution.is_some() && too_long.is_none() {
                report.also = second.clone().filter(|second| second.solution.is_some());
                on_update(Update::Gain(report));
            }
        });
        fill_in(report, &outcome, settings, budget.memory());
        report.also = second.zip(outcome.also.as_deref()).map(|(mut second, outcome)| {
            fill_in(&mut second, outcome, settings, budget.memory());
            second
        });
        too_long.take_if(|(_, known)| {
            let rank = |metrics| settings.optimize.rank(metrics);
            solver.best().is_some_and(|found| rank(found.metrics()) <= rank(*known))
        });
        Some(outcome)
    }

    /// Only for the last report, since it takes time.
    fn add_closest(&mut self) {
        if let (Stage::Solving(solver), Some(opening), None) =
            (&self.stage, &self.opening, &self.too_long)
        {
            solver.closest().inspect(|closest| self.report.set_closest(opening.start(), closest));
        }
    }

    fn explain(&mut self, reason: Unsolvable, budget: Budget) {
        let opening = self.opening.as_ref().expect("there was a search");
        self.stage = match opening.steps() {
            [] => Stage::Ended,
            _ => Stage::FindingLosingMove(LosingMoveSearch::new(opening.clone()).into()),
        };
        self.report.set_cause(&Cause::find(opening.position(), reason, budget));
    }

    fn conclude(&mut self, limit: Option<LimitMet>, memory: usize) {
        if limit != Some(LimitMet::Interrupted) {
            self.add_closest();
            self.stage = Stage::Ended;
            self.report.also.take_if(|second| second.solution.is_none());
        }
        if let Some(limit) = limit.filter(|_| !self.report.is_answer()) {
            self.report.status = limit.into();
        }
        if let Some(((game, metrics), opening)) = self.too_long.as_ref().zip(self.opening.as_ref())
        {
            let fits = metrics.moves as usize * BYTES_A_STEP / 2 <= memory;
            match fits.then(|| game.solution_on(opening.start())).flatten() {
                Some(solution) => self.report.set_solution(solution.to_string(), *metrics),
                None if self.report.is_answer() => {}
                None => {
                    let error =
                        format!("a solution of {} moves is too long to hold", metrics.moves);
                    (self.report.status, self.report.error) = (Status::OutOfMemory, Some(error));
                }
            }
        }
        let seconds = self.spent.as_micros() as f64 / 1e6;
        (self.report.limit, self.report.seconds) = (limit, seconds);
        if let Some(second) = &mut self.report.also {
            (second.limit, second.seconds) = (limit, seconds);
            if let Some(limit) = limit.filter(|_| !second.is_answer()) {
                second.status = limit.into();
            }
        }
    }
}

impl std::fmt::Debug for Search {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Search").field("report", &self.report).finish_non_exhaustive()
    }
}

fn fill_in(report: &mut Report, outcome: &Outcome, settings: &Settings, memory: usize) {
    report.stats = settings.stats.then(|| outcome.statistics.clone());
    report.nodes = outcome.nodes;
    report.set_proof(None, outcome.lower_bound);
    if let Verdict::Solved { solution, optimal } = &outcome.verdict {
        report.set_solution(solution.to_string(), solution.metrics());
        report.set_proof(Some(*optimal), outcome.lower_bound);
    }
    let dropped: Vec<_> = outcome.dropped.iter().map(|&name| name.to_owned()).collect();
    let is_short = outcome.limit.is_some_and(|it| it == Limit::Memory || !dropped.is_empty());
    report.short_of_memory = is_short.then(|| Shortage { mebibytes: memory >> 20, dropped }.into());
}
