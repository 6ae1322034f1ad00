//! The search of one level.

use std::time::Instant;

use anyhow::Result;
use grid_core::cli::Exit;
use grid_core::text::printable;
use sokoban_solver::{Level, Limit, Outcome, Puzzle, Solution, TextError, Verdict, improve, solve};

use super::live::Live;
use super::options::Options;
use super::record::{Record, Status};
use crate::cli::batch::Batch;
use crate::cli::given_moves::Moves;
use crate::cli::level_name;
use crate::cli::source::Source;

/// A selected level.
pub struct Job<'a> {
    pub source: &'a Source,
    /// Its place in its file, from 1.
    pub number: usize,
    pub puzzle: &'a Puzzle,
    /// Its place among the puzzles of all the files, from 0.
    pub slot: usize,
    shows_file: bool,
}

impl<'a> Job<'a> {
    pub fn all(sources: &'a [Source], options: &Options) -> Result<Vec<Self>> {
        let sizes = sources.iter().map(|source| source.collection.puzzles.len());
        options.selection.check(|| sizes.max().unwrap_or(0))?;
        let (mut jobs, mut earlier) = (Vec::new(), 0);
        for source in sources {
            let picked = options.selection.pick(&source.collection.puzzles);
            jobs.extend(picked.map(|(number, puzzle)| {
                let (slot, shows_file) = (earlier + number - 1, sources.len() > 1);
                Self { source, number, puzzle, slot, shows_file }
            }));
            earlier += source.collection.puzzles.len();
        }
        Ok(jobs)
    }

    /// As in `level 3 (The Tap)`, after the file's name if the run has several.
    pub fn name(&self) -> String {
        let level = level_name(self.number, self.puzzle.about.title.as_deref());
        if self.shows_file { format!("{} {level}", printable(&self.source.name)) } else { level }
    }
}

/// What all the searches of a run share.
pub struct Search<'a> {
    pub options: &'a Options,
    /// The moves to start from, for `improve`.
    pub moves: Option<&'a Moves>,
    pub batch: &'a Batch,
    pub live: &'a Live,
}

/// A job's result.
pub struct Finished {
    pub record: Record,
    /// A fault in the input, to be shown with its row.
    pub fault: Option<TextError>,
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
    pub fn run(&self, job: &Job<'_>, earlier: Option<Box<Record>>) -> Finished {
        let start = Instant::now();
        let mut record = Record {
            file: job.source.name.clone(),
            level: job.number,
            title: job.puzzle.about.title.clone(),
            objective: self.options.optimize,
            ..Record::default()
        };
        match self.search(job, earlier.as_deref(), start) {
            Ok(outcome) => self.fill(&mut record, outcome),
            Err(Refusal(fault, exit)) => {
                record.error = Some(fault.summary());
                return Finished { record, fault: Some(fault), exit };
            }
        }
        record.seconds = start.elapsed().as_micros() as f64 / 1e6;
        if let Some(earlier) = earlier.filter(|earlier| earlier.objective == record.objective) {
            // Only a solution shows that the earlier bound was for this very board.
            let bound = earlier.lower_bound.filter(|_| earlier.solution.is_some());
            record.lower_bound = record.lower_bound.map(|new| new.max(bound.unwrap_or(0)));
        }
        record.into()
    }

    fn search(
        &self,
        job: &Job<'_>,
        earlier: Option<&Record>,
        start: Instant,
    ) -> Result<Outcome, Refusal> {
        let level = job.source.level(job.puzzle).map_err(|fault| Refusal(fault, Exit::BadInput))?;
        let resumed = earlier.and_then(|record| record.replayed_on(&level));
        let first = match self.moves {
            Some(moves) => Some(self.best_of(moves, resumed, job, &level)?),
            None => resumed,
        };
        let aim = self.options.optimize;
        let watch = self.live.watch(job, aim);
        let progress = |progress| watch.show(progress);
        Ok(self.batch.with_budget(start, |budget| {
            let budget = budget.with_nodes(self.options.node_limit.unwrap_or(u64::MAX));
            match &first {
                Some(first) => improve(&level, first, aim.objective(), budget, progress),
                None => solve(&level, aim.objective(), budget, progress),
            }
        }))
    }

    /// The best of a level's solutions, or what is wrong with the first.
    fn best_of(
        &self,
        moves: &Moves,
        resumed: Option<Solution>,
        job: &Job<'_>,
        level: &Level,
    ) -> Result<Solution, Refusal> {
        let (games, file) = moves.of(job.puzzle, level, &job.source.name);
        let refusal = |message: String, exit| {
            Refusal(TextError::new(format!("level {} {message}", job.number)).in_file(file), exit)
        };
        let (mut solutions, mut first_refusal) = (Vec::from_iter(resumed), None);
        for game in games {
            let steps = game.steps().map_err(|fault| Refusal(fault.in_file(file), Exit::BadInput));
            let replayed = steps.and_then(|steps| {
                Solution::replay(level, steps.iter().map(|step| step.direction))
                    .map_err(|error| refusal(format!("has a wrong solution: {error}"), Exit::No))
            });
            match replayed {
                Ok(solution) => solutions.push(solution),
                Err(refusal) => first_refusal = first_refusal.or(Some(refusal)),
            }
        }
        let best = solutions.into_iter().min_by_key(|s| self.options.optimize.rank(s.metrics()));
        best.ok_or_else(|| {
            first_refusal.unwrap_or_else(|| {
                refusal("has no solution to improve: `solve` finds one".into(), Exit::BadInput)
            })
        })
    }

    fn fill(&self, record: &mut Record, outcome: Outcome) {
        (record.lower_bound, record.nodes) = (outcome.lower_bound, outcome.nodes);
        record.status = match outcome.verdict {
            Verdict::Solved { solution, optimal } => {
                record.set_solution(&solution);
                record.optimal = Some(optimal);
                Status::Solved
            }
            Verdict::Unsolvable(reason) => {
                record.error = Some(reason.to_string());
                Status::Unsolvable
            }
            Verdict::OutOfBudget(Limit::Memory) => Status::OutOfMemory,
            Verdict::OutOfBudget(Limit::Nodes) => Status::OutOfNodes,
            _ if self.batch.is_stopped() => Status::Interrupted,
            _ => Status::OutOfTime,
        };
    }
}
