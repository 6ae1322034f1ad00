//! One level of a run: the solution to beat, the search, and the result.

use std::time::{Duration, Instant};

use grid_core::cli::Exit;
use sokoban_solver::{Level, Metrics, SavedGame, Solution, TextError};

use super::aim::Aim;
use super::gains::Gains;
use super::inputs::Entry;
use super::live::Live;
use super::options::Options;
use super::question::{BYTES_A_STEP, News, Question};
use super::record::{Record, Status, metrics_on};
use super::start::Start;
use crate::cli::batch::Batch;
use crate::cli::given_moves::Moves;

/// So many steps of a level's solutions are replayed however short its time limit.
const STEPS_ALWAYS_REPLAYED: usize = 1 << 20;
/// A search takes in a solution at about this many steps a second, and cannot be stopped meanwhile.
const STEPS_A_SECOND: f64 = 2e6;
/// Beating a very long solution is often quicker than writing it out, so it is always tried.
const LEAST_SEARCH: Duration = Duration::from_millis(20);
/// Solutions other than the best are handed to the search until they have so many steps together.
const STEPS_OF_OTHERS: usize = 1 << 15;

/// What all the searches of a run share.
pub struct Search<'a> {
    pub options: &'a Options,
    pub start: &'a Start,
    pub batch: &'a Batch,
    pub live: &'a Live,
    /// `None` unless the output is a file.
    pub gains: Option<&'a Gains>,
}

/// A job's result.
pub struct Finished {
    pub record: Record,
    /// A fault in the input, to be shown with its row.
    pub fault: Option<Box<TextError>>,
    pub exit: Exit,
}

impl From<Record> for Finished {
    fn from(record: Record) -> Self {
        Self { exit: record.status.exit(), record, fault: None }
    }
}

/// Why a job has nothing to search.
struct Refusal(TextError, Exit);

impl Search<'_> {
    /// Searches a level, going on from the `earlier` result if it has one.
    pub fn run(&self, job: &Entry<'_>, earlier: Option<&Record>) -> Finished {
        let began = Instant::now();
        let mut record = Record {
            file: job.file.input.name.clone(),
            level: job.number,
            title: job.puzzle.about.title.clone(),
            objective: self.options.optimize,
            ..Record::default()
        };
        let searched = self.search(job, &mut record, earlier, began);
        self.gains.inspect(|gains| gains.withdraw(job.slot));
        match searched {
            Ok(()) => {
                record.seconds = began.elapsed().as_micros() as f64 / 1e6;
                record.also.iter_mut().for_each(|also| also.seconds = record.seconds);
                record.into()
            }
            Err(Refusal(fault, exit)) => {
                record.error = Some(fault.summary());
                Finished { record, fault: Some(Box::new(fault)), exit }
            }
        }
    }

    fn search(
        &self,
        job: &Entry<'_>,
        record: &mut Record,
        earlier: Option<&Record>,
        began: Instant,
    ) -> Result<(), Refusal> {
        let bad_input = |fault| Refusal(fault, Exit::BadInput);
        let (level, memory) = (job.level().map_err(bad_input)?, self.batch.memory_each());
        let mut question = self.start.question(job, &level, memory).map_err(bad_input)?;
        question.describe(record);
        let same_question = earlier.filter(|earlier| earlier.answers_same_question(record));
        // Without a solution to replay, a bound would rest on the board's hash alone.
        record.set_proof(None, same_question.and_then(|it| it.solution.as_ref().and(it.bound())));

        let games: Vec<_> =
            earlier.iter().flat_map(|it| it.and_also()).filter_map(Record::game).collect();
        let resumed = games.iter().filter_map(|game| Some((game, metrics_on(&level, game)?)));
        let resumed: Vec<_> = resumed.collect();
        let mut known = match self.start {
            Start::Solutions(moves) => match self.valid_of(moves, job, &level, began) {
                Err(refusal) if resumed.is_empty() => return Err(refusal),
                given => given.unwrap_or_else(|_| resumed.clone()),
            },
            _ => Vec::new(),
        };
        let rank = |&(_, metrics): &(_, Metrics)| self.options.optimize.rank(metrics);
        record.before = known.iter().copied().min_by_key(rank).map(|(_, metrics)| metrics.into());
        known.extend(resumed);
        known.sort_by_key(rank);
        known.dedup_by_key(|&mut (_, metrics)| metrics);
        (question.seed, question.tidies) = (self.options.seed, !self.options.no_tidy);
        question.also = self.options.also;
        match known.first() {
            Some(&(game, metrics)) if self.is_too_long(metrics) => {
                self.beat_from_the_start(job, question, record, (game, metrics), began);
            }
            _ => {
                let handed = worth_handing_over(&known, self.options.also);
                question.known = handed.filter_map(|game| solution_on(&level, game)).collect();
                let deadline = self.options.limits.time().map(|time| began + time);
                self.answer(job, question, record, self.gains.map(|it| (it, began)), deadline);
            }
        }
        Ok(())
    }

    /// `gains` is where to post them, with the time at which the job began.
    fn answer(
        &self,
        job: &Entry<'_>,
        question: Question<'_>,
        record: &mut Record,
        gains: Option<(&Gains, Instant)>,
        deadline: Option<Instant>,
    ) {
        let watch = self.live.watch(job, record.objective);
        let held: usize = question.known.iter().map(|it| it.steps().len() * BYTES_A_STEP).sum();
        self.batch.with_deadline(deadline, |budget| {
            let budget = budget.with_nodes(self.options.node_limit.unwrap_or(u64::MAX));
            let budget = budget.with_memory(budget.memory().saturating_sub(held));
            question.answer(record, budget, |news| match news {
                News::Progress(progress) => watch.show(progress),
                News::Gain(record) => {
                    gains.into_iter().for_each(|(to, began)| to.post(job.slot, record, began))
                }
            });
        });
        if record.status == Status::OutOfTime && self.batch.is_stopped() {
            record.status = Status::Interrupted;
        }
    }

    /// Whether handing a solution to the search would take it past a limit.
    fn is_too_long(&self, solution: Metrics) -> bool {
        let steps = solution.moves as usize;
        let is_slow = |time: Duration| steps as f64 > time.as_secs_f64() * STEPS_A_SECOND;
        steps * BYTES_A_STEP > self.batch.memory_each().max(1 << 20) / 2
            || steps > STEPS_ALWAYS_REPLAYED && self.options.limits.time().is_some_and(is_slow)
    }

    /// Searches without the `known` solution, which is the answer unless that finds a better one.
    fn beat_from_the_start(
        &self,
        job: &Entry<'_>,
        question: Question<'_>,
        record: &mut Record,
        (known, metrics): (&SavedGame, Metrics),
        began: Instant,
    ) {
        let (level, aim, unanswered) = (question.level, record.objective, record.clone());
        // It was replayed once, and as much time is kept to do that again.
        let (spent, time) = (began.elapsed(), self.options.limits.time().unwrap_or(Duration::MAX));
        let left = time.saturating_sub(2 * spent).max(LEAST_SEARCH);
        let deadline = Instant::now().checked_add(left);
        self.answer(job, question, record, None, deadline);
        let found = record.game().and_then(|game| metrics_on(level, &game));
        if record.from.is_some() || found.is_some_and(|found| aim.rank(found) < aim.rank(metrics)) {
            return;
        }
        *record = Record { nodes: record.nodes, ..unanswered };
        let fits = metrics.moves as usize * BYTES_A_STEP / 2 <= self.batch.memory_each();
        match fits.then(|| solution_on(level, known)).flatten() {
            Some(solution) => record.set_solution(&solution),
            None => {
                record.status = Status::OutOfMemory;
                record.error =
                    Some(format!("a solution of {} moves is too long to hold", metrics.moves));
            }
        }
    }

    /// A level's valid solutions, or what is wrong with the first. They are replayed from
    /// the shortest, and once one is valid the rest get only a quarter of the time limit.
    fn valid_of<'m>(
        &self,
        moves: &'m Moves,
        job: &'m Entry<'_>,
        level: &Level,
        began: Instant,
    ) -> Result<Vec<(&'m SavedGame, Metrics)>, Refusal> {
        let (games, file) = moves.of(&job.puzzle, level, &job.file.input.name);
        let length = |game: &SavedGame| game.iter_steps().map_or(0, |steps| steps.len());
        let mut by_length: Vec<_> = games.iter().map(|game| (length(game), game)).collect();
        by_length.sort_by_key(|&(length, _)| length);
        let is_late = || self.options.limits.time().is_some_and(|time| began.elapsed() > time / 4);
        let (mut valid, mut steps) = (Vec::new(), 0);
        for (length, game) in by_length {
            steps += length;
            if !valid.is_empty() && steps > STEPS_ALWAYS_REPLAYED && is_late() {
                break;
            }
            valid.extend(metrics_on(level, game).map(|metrics| (game, metrics)));
        }
        if valid.is_empty() {
            let Refusal(fault, exit) = why_no_solution(games, level, job.number);
            return Err(Refusal(fault.in_file(file), exit));
        }
        Ok(valid)
    }
}

/// Of the `known` solutions, which start with the best: that, the best for a second objective, and
/// then as many as take little memory.
fn worth_handing_over<'a>(
    known: &[(&'a SavedGame, Metrics)],
    also: Option<Aim>,
) -> impl Iterator<Item = &'a SavedGame> {
    let second =
        also.and_then(|aim| (0..known.len()).min_by_key(|&place| aim.rank(known[place].1)));
    let mut steps = 0;
    known.iter().enumerate().filter_map(move |(place, &(game, metrics))| {
        steps += metrics.moves as usize;
        let is_second = Some(place) == second && metrics.moves as usize <= STEPS_ALWAYS_REPLAYED;
        (place == 0 || is_second || steps <= STEPS_OF_OTHERS).then_some(game)
    })
}

fn solution_on(level: &Level, game: &SavedGame) -> Option<Solution> {
    Solution::replay(level, game.iter_steps().ok()?.map(|step| step.direction)).ok()
}

/// For `games` of which none solves the level. An unfinished saved game is no wrong solution.
fn why_no_solution(games: &[SavedGame], level: &Level, number: usize) -> Refusal {
    let refusal =
        |message, exit| Refusal(TextError::new(format!("level {number} {message}")), exit);
    let wrong = games.iter().find(|game| !game.is_snapshot()).map(SavedGame::iter_steps);
    match wrong.map(|steps| Ok(Metrics::replay(level, steps?.map(|step| step.direction)))) {
        Some(Err(fault)) => Refusal(fault, Exit::BadInput),
        Some(Ok(Err(error))) => refusal(format!("has a wrong solution: {error}"), Exit::No),
        _ => refusal("has no solution to improve: `solve` finds one".into(), Exit::BadInput),
    }
}
