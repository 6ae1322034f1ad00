//! The one merge of results, whatever format holds them.

use std::cmp::Reverse;

use crate::cost::Cost;
use crate::format::SavedGame;
use crate::level::{BoardHash, Level, Metrics};
use crate::outcome::Objective;
use crate::report::{LimitMet, Report, Status, Wording};
use crate::session::Known;

/// A longer game is not replayed only to test a claim.
const LONGEST_WITNESS: usize = 1 << 20;

/// What is known of one board: a result for each objective and opening.
///
/// A result without a [`board_hash`](Report::board_hash) is kept until another takes its place, but
/// only its solution is believed.
#[derive(Clone, Debug, Default)]
pub struct Results {
    /// In order of their openings' lengths, and then of their objectives.
    items: Vec<Item>,
    /// The claims that solutions have refuted, in words.
    pub(super) withdrawn: Vec<String>,
}

#[derive(Clone, Debug)]
struct Item {
    /// Without its result for a second objective, which is another item.
    report: Report,
    /// The second objective that was asked for with it.
    also: Option<Objective>,
    /// Whether it has only ever been a second objective.
    is_only_second: bool,
    /// As its file has it, until it changes.
    text: Option<Box<str>>,
}

impl Results {
    /// Takes in the result of a search of this board.
    pub fn add(&mut self, report: Report) {
        self.add_with_text(report, None);
    }

    /// Each result by itself.
    pub fn iter(&self) -> impl Iterator<Item = &Report> {
        self.items.iter().map(|item| &item.report)
    }

    /// Takes in a result from a file, where it stands as `text`, as far as it holds for `level`.
    pub(super) fn add_stored(&mut self, mut report: Report, text: &str, level: Option<&Level>) {
        if let Some(level) = level {
            check(&mut report, level);
            report.also.iter_mut().for_each(|also| check(also, level));
        }
        self.add_with_text(report, Some(text));
    }

    /// Withdraws the claims that any of `games` refutes.
    pub(super) fn test_against(&mut self, games: &[SavedGame], level: &Level) {
        let is_short =
            |game: &&SavedGame| game.iter_steps().is_ok_and(|it| it.len() <= LONGEST_WITNESS);
        for game in games.iter().filter(is_short) {
            if self.iter().any(has_claim)
                && let Some(metrics) = game.metrics_on(level)
            {
                self.withdraw_refuted(game, metrics);
            }
        }
    }

    /// Each result by itself, with its text if that is still right.
    pub(super) fn with_texts(&self) -> impl Iterator<Item = (&Report, Option<&str>)> {
        self.items.iter().map(|item| (&item.report, item.text.as_deref()))
    }

    /// Like [`with_texts`](Self::with_texts), with those for a second objective inside the first's.
    #[cfg(feature = "files")]
    pub(super) fn nested(&self) -> impl Iterator<Item = (Report, Option<&str>)> {
        let second_of = |first: &Item| self.find(first.also?, first.report.opening());
        let is_nested = move |at| self.items.iter().any(|first| second_of(first) == Some(at));
        let own = self.items.iter().enumerate();
        own.filter(move |&(at, it)| !(it.is_only_second && it.also.is_none() && is_nested(at))).map(
            move |(_, item)| {
                let second = second_of(item).map(|at| &self.items[at]);
                let is_unchanged = second.is_none_or(|second| second.text == item.text);
                let also = second.map(|second| second.report.clone().into());
                (
                    Report { also, ..item.report.clone() },
                    item.text.as_deref().filter(|_| is_unchanged),
                )
            },
        )
    }

    /// Whether it has a result from a line that is about another file's copy of the board.
    #[cfg(feature = "files")]
    pub(crate) fn is_borrowed(&self) -> bool {
        self.items.iter().any(|item| item.text.as_deref() == Some(""))
    }

    /// The believed result for an objective, after the moves of `opening`.
    pub(crate) fn answer(&self, objective: Objective, opening: (usize, &str)) -> Option<&Report> {
        let serves = |it: &&Report| match it.status {
            Status::Unsolvable => true,
            Status::Solved if objective == Objective::Any => true,
            _ => it.objective == objective,
        };
        let believed = self.iter().filter(|it| it.board_hash.is_some() && it.opening() == opening);
        believed.filter(serves).max_by_key(|it| (it.is_answer(), it.objective == objective))
    }

    /// The stored answer to a search, if making it would only repeat earlier work. That an
    /// unsolvable level is so rests on its hash alone, so it is never such an answer.
    pub fn settling(&self, known: &Known) -> Option<Report> {
        let (settings, asked) =
            (known.settings(), known.describe(Objective::Any, Report::default()));
        if known.has_ending() {
            return None;
        }
        let settled = |objective: Objective| {
            let stored = self.answer(objective, asked.opening())?;
            let rank =
                |metrics: Option<Metrics>| metrics.map_or([u32::MAX; 6], |it| objective.rank(it));
            // Words round the time.
            let has_spent = stored.seconds + 0.005 >= settings.time_limit.as_secs_f64()
                || settings.node_limit.is_some_and(|limit| stored.nodes >= limit);
            let has_more_memory = stored.short_of_memory.as_ref().is_some_and(|shortage| {
                known.memory() >> 20 > shortage.mebibytes + shortage.mebibytes / 4
            });
            let is_repeat = has_spent
                && stored.seed == settings.seed
                && !has_more_memory
                && rank(stored.metrics()) <= rank(known.best(objective));
            let is_settled = match stored.status {
                Status::Solved => stored.is_proven() || objective == Objective::Any || is_repeat,
                Status::OutOfTime | Status::OutOfNodes => is_repeat,
                _ => false,
            };
            is_settled.then(|| stored.clone())
        };
        let mut first = settled(settings.optimize)?;
        if let Some(also) = settings.also.filter(|_| first.is_answer()) {
            first.also = Some(settled(also)?.into());
        }
        Some(first)
    }

    fn add_with_text(&mut self, mut report: Report, text: Option<&str>) {
        let (second, text) = (report.also.take(), text.map(Box::from));
        let second = second.filter(|second| second.is_answer()).map(|second| {
            let (file, title) = (report.file.clone(), report.title.clone());
            Report { file, level: report.level, title, ..*second }
        });
        let also = second.as_ref().map(|second| second.objective);
        self.insert(Item { report, also, is_only_second: false, text: text.clone() });
        if let Some(report) = second {
            self.insert(Item { report, also: None, is_only_second: true, text });
        }
    }

    #[cfg(feature = "files")]
    fn find(&self, objective: Objective, opening: (usize, &str)) -> Option<usize> {
        self.iter().position(|it| it.objective == objective && it.opening() == opening)
    }

    fn insert(&mut self, mut new: Item) {
        // A run holds those of many levels.
        self.items.reserve_exact(1);
        if self.items.is_empty() {
            return self.items.push(new);
        }
        for (game, metrics) in self.iter().filter_map(witness) {
            if is_refuted(&new.report, &game, metrics) {
                new.text = None;
                if !withdraw(&mut new.report) {
                    return;
                }
            }
        }
        witness(&new.report).inspect(|(game, metrics)| self.withdraw_refuted(game, *metrics));

        let same = self.items.iter().position(|old| is_same_question(&old.report, &new.report));
        let mut item = match same.map(|at| self.items.remove(at)) {
            Some(old) => old.merged(new),
            None => new,
        };
        self.items.retain(|old| !is_superseded(&old.report, &item.report));
        item.also = item.also.filter(|_| item.report.status == Status::Solved);
        self.items.push(item);
        self.items.sort_by_key(|item| (item.report.opening().0, item.report.objective));
    }

    fn withdraw_refuted(&mut self, game: &SavedGame, metrics: Metrics) {
        self.items.retain_mut(|item| {
            if !is_refuted(&item.report, game, metrics) {
                return true;
            }
            self.withdrawn.push(item.report.in_words(Wording::Brief));
            item.text = None;
            withdraw(&mut item.report)
        });
    }
}

impl Item {
    fn merged(self, new: Self) -> Self {
        let report = merged(&self.report, &new.report);
        let also = new.also.or(self.also);
        let is_only_second = self.is_only_second && new.is_only_second;
        let unchanged = [self, new].into_iter().find(|it| it.report == report && it.also == also);
        Self { text: unchanged.and_then(|it| it.text), report, also, is_only_second }
    }
}

/// Leaves of a stored report what holds for `level`. A solution must replay. Any other claim needs
/// the board's hash too, and must agree with that replay.
fn check(report: &mut Report, level: &Level) {
    report.board_hash.take_if(|hash| *hash != BoardHash::of(level.tiles()));
    if report.status != Status::Solved {
        return;
    }
    let Some((game, metrics)) = report.game().and_then(|it| it.metrics_on(level).map(|m| (it, m)))
    else {
        (report.status, report.board_hash) = (Status::Invalid, None);
        return;
    };
    let agrees = (report.pushes, report.moves) == (Some(metrics.pushes), Some(metrics.moves))
        && report.bound().is_none_or(|bound| bound <= report.objective.rank(metrics)[0])
        && follows_opening(report, &game);
    report.board_hash.take_if(|_| !agrees);
    let gain = report.gain();
    report.set_metrics(metrics);
    gain.into_iter().for_each(|gain| report.set_gain(gain));
}

fn witness(report: &Report) -> Option<(SavedGame, Metrics)> {
    (report.status == Status::Solved).then(|| report.game().zip(report.metrics()))?
}

fn has_claim(report: &Report) -> bool {
    report.status == Status::Unsolvable || report.is_proven() || report.bound().is_some()
}

/// False also for a stored result that does not spell its opening.
fn follows_opening(report: &Report, game: &SavedGame) -> bool {
    let (moves, lurd) = report.opening();
    let steps = lurd.parse().ok().and_then(|opening: SavedGame| opening.steps().ok());
    steps.is_some_and(|it| it.len() == moves && game.starts_with(it.iter().map(|s| s.direction)))
}

/// Whether a solution with these `metrics` shows a claim to be false.
pub(super) fn is_refuted(claim: &Report, game: &SavedGame, metrics: Metrics) -> bool {
    let cost = claim.objective.cost_of(metrics);
    let least = match claim.metrics().filter(|_| claim.is_proven()) {
        _ if claim.status == Status::Unsolvable => Cost::INFINITE,
        Some(best) => claim.objective.cost_of(best),
        None => Cost { first: claim.bound().unwrap_or(0), second: 0 },
    };
    cost < least && follows_opening(claim, game)
}

/// Says whether anything is left of it.
fn withdraw(report: &mut Report) -> bool {
    report.set_proof(Some(false), None);
    report.status == Status::Solved
}

/// That there is no solution answers every objective.
fn is_same_question(old: &Report, new: &Report) -> bool {
    let is_for_all = |it: &Report| it.status == Status::Unsolvable && it.board_hash.is_some();
    old.opening() == new.opening()
        && (old.objective == new.objective || is_for_all(old) || is_for_all(new))
}

/// Whether an `old` result says nothing that is worth a place beside `new`.
fn is_superseded(old: &Report, new: &Report) -> bool {
    match old.status {
        Status::Solved => false,
        Status::Invalid => true,
        Status::Unsolvable => {
            new.is_answer() && old.board_hash.is_none() && old.opening() == new.opening()
        }
        _ => old.board_hash.is_none() || is_same_question(old, new),
    }
}

/// The better solution, the stronger claims and the greater work of two results to one question.
fn merged(old: &Report, new: &Report) -> Report {
    let quality = |it: &Report| {
        let solution = it.metrics().filter(|_| it.is_answer()).map(|m| it.objective.rank(m));
        let is_tied = it.board_hash.is_some();
        (it.is_answer(), Reverse(solution), is_tied, it.is_proven(), it.status != Status::Invalid)
    };
    let is_tie = quality(new) == quality(old);
    // Of two causes the later is likelier to be the smaller.
    let has_new_cause = is_tie && new.in_words(Wording::Brief) != old.in_words(Wording::Brief);
    let prefers_new = quality(new) > quality(old)
        || is_tie && new.solution < old.solution
        || has_new_cause && new.error.is_some();
    let (best, other) = if prefers_new { (new, old) } else { (old, new) };
    let mut merged = best.clone();
    if let Some(certified) =
        [new, old].into_iter().find(|it| it.certified.is_some() && it.board_hash.is_some())
    {
        (merged.certificate, merged.certified) =
            (certified.certificate.clone(), certified.certified.clone());
    }
    merged.stats = new.stats.clone().or(merged.stats);
    if other.board_hash.is_none() || other.status == Status::Invalid || best.error.is_some() {
        return merged;
    }
    if best.board_hash.is_none() {
        merged = other.clone();
        if let Some((lurd, metrics)) = best.solution.clone().zip(best.metrics()) {
            merged.set_solution(lurd, metrics);
        }
    }
    if merged.status == Status::Solved {
        merged.before = old.before.or(new.before);
    }
    if merged.is_proven() {
        return merged;
    }
    let is_proven = (merged.status == Status::Solved).then(|| other.is_proven());
    merged.set_proof(is_proven, merged.bound().max(other.bound()));
    // The same nodes on a slower machine are no more work.
    let took_longer = new.seconds > old.seconds + 0.005 && new.limit != Some(LimitMet::OutOfNodes);
    let has_new_work = new.seed != old.seed
        || new.short_of_memory != old.short_of_memory
        || new.nodes > old.nodes
        || took_longer;
    let work = if has_new_work || old.status == Status::Interrupted { new } else { old };
    let source = if other.is_proven() { other } else { work };
    (merged.nodes, merged.seconds, merged.seed) = (source.nodes, source.seconds, source.seed);
    (merged.limit, merged.short_of_memory) = (source.limit, source.short_of_memory.clone());
    merged.version.clone_from(&source.version);
    if !merged.is_answer() {
        merged.status = work.status;
        merged.copy_closest(std::cmp::max_by_key(old, new, |it| (it.closest.is_some(), it.packed)));
    }
    merged
}
