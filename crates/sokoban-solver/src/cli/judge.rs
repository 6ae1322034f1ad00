//! The judge's form: a line a level, with nothing but the fewest pushes.

use std::fmt::Write as _;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use grid_core::cli::{self, Autosave, Decoding, Exit, Limits, Overwrite, Pace};
use sokoban_solver::session::Batch;
use sokoban_solver::{
    Level, Limit, Objective, Outcome, PushCount, Puzzle, Reader, TextError, Verdict,
    count_pushes_8x8, solve,
};

/// The most that the 8x8 search uses. It takes no budget, so a lower limit must do without it.
const MEMORY_OF_8X8_SEARCH: usize = 32 << 20;

/// Small levels are answered at once for this long, which is about what it takes to ask the system
/// for its memory and to start threads.
const TIME_ALONE: Duration = Duration::from_millis(1);

#[derive(clap::Args)]
pub struct Judge {
    /// A level file: XSB, SOK, SLC or JSON [default: standard input]
    file: Option<PathBuf>,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    decoding: Decoding,
    #[command(flatten)]
    limits: Limits,
}

enum Answer {
    Pushes(u32),
    Unsolvable,
    Invalid(TextError),
    /// Why there is no proof, and what is known.
    Unproven(String),
}

impl Judge {
    pub fn run(self) -> Result<Exit> {
        let file = self.file.as_deref();
        let mut output = Autosave::new(self.overwrite.destination(
            "sokoban-solver",
            self.output.as_deref(),
            [file],
        )?);
        let input = self.decoding.read_within(file, Some(&self.limits))?;
        let reader = Reader::new(&input.text).map_err(|error| error.in_file(&input.name))?;
        let (mut puzzles, mut exit, mut lines) =
            ((1..).zip(reader).peekable(), Exit::Done, String::new());
        while !self.limits.is_memory_set()
            && cli::clock() < TIME_ALONE
            && let Some(answer) = puzzles.peek().and_then(|(_, it)| answer_8x8(&it.level().ok()?))
        {
            exit = exit.max(answer.report(&mut lines));
            output.note_change();
            puzzles.next();
        }
        if puzzles.peek().is_none() {
            return output.finish(&mut lines).map(|()| exit);
        }

        let mut first_puzzles = Vec::new();
        let batch = Batch::new(self.limits.budget(0), &cli::clock, |most| {
            first_puzzles.extend(puzzles.by_ref().take(most));
            first_puzzles.len()
        });
        let work = |(number, puzzle): (usize, Puzzle)| match puzzle.level() {
            Ok(level) => answer(&level, number, &batch, self.limits.time()),
            Err(error) => Answer::Invalid(error.in_file(&input.name)),
        };
        let mut pace = Pace::default();
        cli::catch_interrupts();
        let ran = batch.run_in_order(first_puzzles.into_iter().chain(puzzles), work, |answers| {
            for answer in answers {
                exit = exit.max(answer.report(&mut lines));
                output.note_change();
            }
            match output.destination.stream() {
                Some(_) if lines.is_empty() => Ok(()),
                Some(stream) => stream.write(std::mem::take(&mut lines)),
                None => pace.when_due(|| output.save(&mut lines).map(drop)),
            }
        });
        ran.and(output.finish(&mut lines)).map(|()| exit)
    }
}

fn answer(level: &Level, number: usize, batch: &Batch, time: Option<Duration>) -> Answer {
    if batch.memory_each() >= MEMORY_OF_8X8_SEARCH
        && let Some(answer) = answer_8x8(level)
    {
        return answer;
    }
    let outcome = batch.with_budget(time, |budget| solve(level, Objective::Pushes, budget, drop));
    match &outcome.verdict {
        Verdict::Solved { solution, optimal: true } => Answer::Pushes(solution.metrics().pushes),
        Verdict::Unsolvable(_) => Answer::Unsolvable,
        _ => Answer::Unproven(format!("level {number}: {}", what_is_known(&outcome, batch))),
    }
}

fn answer_8x8(level: &Level) -> Option<Answer> {
    match count_pushes_8x8(level) {
        PushCount::Fewest(pushes) => Some(Answer::Pushes(pushes)),
        PushCount::Unsolvable => Some(Answer::Unsolvable),
        _ => None,
    }
}

fn what_is_known(outcome: &Outcome, batch: &Batch) -> String {
    let cause = match outcome.verdict {
        _ if batch.is_stopped() => "an interrupt",
        Verdict::OutOfBudget(Limit::Memory) => "the memory limit",
        Verdict::OutOfBudget(_) => "the time limit",
        _ => "a limit",
    };
    let least = outcome.lower_bound.unwrap_or(0);
    let range = match &outcome.verdict {
        Verdict::Solved { solution, .. } => format!("{least} to {}", solution.metrics().pushes),
        _ => format!("at least {least}"),
    };
    format!("{cause} came before the proof; it takes {range} pushes")
}

impl Answer {
    /// Adds its line, and prints the reason for a `?`.
    fn report(self, lines: &mut String) -> Exit {
        let (line, exit) = match self {
            Self::Pushes(pushes) => {
                writeln!(lines, "{pushes}").expect("a string takes any write");
                return Exit::Done;
            }
            Self::Unsolvable => ("-1\n", Exit::No),
            Self::Invalid(error) => {
                cli::error(error);
                ("?\n", Exit::BadInput)
            }
            Self::Unproven(reason) => {
                cli::note(reason);
                ("?\n", Exit::Limit)
            }
        };
        lines.push_str(line);
        exit
    }
}
