//! `draw`: levels as a picture or a page, or a solution as an animation.

use std::borrow::Cow;

use anyhow::{Context, Result, ensure};
use grid_core::cli::{self, Exit, Limits, Progress};
use sokoban_solver::draw::{Drawing, Format, contact_sheet, write_page};
use sokoban_solver::report::level_name;
use sokoban_solver::session::Batch;
use sokoban_solver::store::{Given, InputFile, Inputs};
use sokoban_solver::{
    Budget, Cause, Level, Metrics, Objective, ReplayError, SavedGame, Solution, TextError, Verdict,
    improve, solve,
};

use super::files::{Files, FromMoves, GivenMoves, position};

// What a level takes until its picture is written, with the copies that drawing makes.
const BYTES_A_LEVEL: usize = 800;
const BYTES_A_CELL: usize = 2;
const BYTES_A_STEP: usize = 5;
/// So little is not worth a refusal, and a search reports its own lack.
const LEAST_ROOM: usize = 1 << 20;

#[derive(clap::Args)]
#[command(mut_arg("time_limit", |arg| arg.default_value("10s")))]
#[command(mut_arg("output", |arg| arg.required(true).help("A .svg, .png, .gif or .html file")))]
pub struct Draw {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    from: FromMoves,
    #[command(flatten)]
    moves: GivenMoves,
    /// Search each level for the fewest pushes
    #[arg(long)]
    solve: bool,
    /// Shade each cell by how often the solution walks it
    #[arg(long)]
    shade: bool,
    #[command(flatten)]
    limits: Limits,
}

/// A level, and what is known of it.
struct Subject {
    title: String,
    caption: String,
    level: Level,
    solution: Option<Solution>,
    cause: Option<Cause>,
    result: String,
    exit: Exit,
}

impl Draw {
    pub fn run(self) -> Result<Exit> {
        let format = self.files.output.as_deref().and_then(Format::of);
        let format = format.context("the --output must end in .svg, .png, .gif or .html")?;
        let (inputs, read) = self.files.read(Some(&self.limits))?;
        let mut output = self.files.destination(
            "sokoban-solver draw",
            &inputs,
            self.moves.solution_file.as_deref(),
        )?;
        let count = inputs.count();
        ensure!(
            count == 1 || format != Format::Gif,
            "a GIF shows one level, but there are {count}: choose one with --level, or draw them \
             all as .html, .png or .svg"
        );
        let given = self.moves.read(&inputs)?;
        let is_still = matches!(format, Format::Svg | Format::Png);
        // A still picture has no other way to show the solution that was asked for.
        let shade = self.shade || is_still && (self.solve || given.is_some());
        let title = title_of(&inputs.files[0]);

        let (mut subjects, mut exit) =
            self.subjects(&inputs, given.as_ref(), shade || !is_still)?;
        exit = exit.max(read);
        if self.solve {
            self.search_all(&mut subjects)?;
        }
        for Subject { title, result, exit: own, .. } in &subjects {
            if *own != Exit::Done {
                cli::note(format_args!("{title}: {result}"));
            }
            exit = exit.max(*own);
        }
        if subjects.is_empty() {
            return Ok(exit);
        }
        let is_solved = subjects.iter().any(|subject| subject.solution.is_some());
        if !is_solved && (format == Format::Gif || is_still && self.shade) {
            ensure!(exit != Exit::Done, "there is no solution to show: add --solve or --solution");
            return Ok(exit);
        }
        let is_sheet = is_still && count > 1;
        let drawings: Vec<_> =
            subjects.into_iter().map(|subject| subject.into_drawing(shade, is_sheet)).collect();
        let sheet = || contact_sheet(&drawings).with_title(&title);
        output.write_with(|out| match format {
            Format::Html => write_page(&title, &drawings, out),
            Format::Svg if is_sheet => sheet().write_svg(out),
            Format::Png if is_sheet => sheet().write_png(out),
            _ => drawings[0].write(format, out),
        })?;
        Ok(exit)
    }

    /// The selected levels that are valid. The others, and wrong moves, are reported.
    fn subjects(
        &self,
        inputs: &Inputs,
        given: Option<&Given>,
        shows_moves: bool,
    ) -> Result<(Vec<Subject>, Exit)> {
        let from = self.from.read(inputs)?;
        let (mut subjects, mut exit, mut bytes) = (Vec::new(), Exit::Done, 0);
        // Asked once, since what is read from here on is counted in `bytes`.
        let room = self.limits.spare_memory().max(LEAST_ROOM);
        for entry in inputs.entries_as_asked() {
            let (number, puzzle) = (entry.number, &entry.puzzle);
            let name = level_name(number, puzzle.about.title.as_deref()).replacen('l', "L", 1);
            let level = position(&entry, from.as_ref());
            let games = match (&level, given) {
                (Ok(level), Some(given)) => given.on(level),
                _ => Cow::from(if shows_moves { &puzzle.saved_games[..] } else { &[] }),
            };
            let file = given.map_or(&entry.file.input.name, |given| &given.name);
            let read = level.and_then(|level| {
                let best = shortest(&level, &games, given).map_err(|error| error.in_file(file))?;
                Ok((level, best))
            });
            let (level, best) = match read {
                Ok(read) => read,
                Err(fault) => {
                    cli::error(fault);
                    exit = Exit::BadInput;
                    continue;
                }
            };
            let best = best.unwrap_or_else(|fault| {
                cli::note(format_args!("{name}: the solution is wrong: {fault}"));
                exit = exit.max(Exit::No);
                None
            });
            let steps = best.and_then(|game| game.iter_steps().ok());
            let length = steps.as_ref().map_or(0, ExactSizeIterator::len);
            bytes += BYTES_A_LEVEL + BYTES_A_CELL * level.size().area() + BYTES_A_STEP * length;
            ensure!(
                bytes <= room,
                "the memory limit is reached at level {number}: raise --memory-limit, or draw less"
            );
            let directions = steps.into_iter().flatten().map(|step| step.direction);
            subjects.push(Subject {
                caption: caption(number, puzzle.about.title.as_deref()),
                title: name,
                solution: Solution::replay(&level, directions).ok(),
                level,
                cause: None,
                result: String::new(),
                exit: Exit::Done,
            });
        }
        Ok((subjects, exit))
    }

    fn search_all(&self, subjects: &mut [Subject]) -> Result<()> {
        let batch = Batch::new(self.limits.budget(0), &cli::clock, |_| subjects.len());
        let progress = Progress::bar(subjects.len() as u64);
        let work = |subject: &mut Subject| {
            batch.with_budget(self.limits.time(), |budget| subject.search(budget));
            progress.advance(1);
        };
        cli::catch_interrupts();
        batch.run(subjects.iter_mut(), work, |_| Ok(()))
    }
}

impl Subject {
    fn search(&mut self, budget: Budget) {
        let outcome = match &self.solution {
            Some(first) => improve(&self.level, first, Objective::Pushes, budget, drop),
            None => solve(&self.level, Objective::Pushes, budget, drop),
        };
        (self.result, self.exit) = match outcome.verdict {
            Verdict::Solved { solution, optimal } => {
                self.solution = Some(solution);
                let bound = outcome.lower_bound.unwrap_or(0);
                let unproven = || format!("no solution has fewer than {bound} pushes");
                (if optimal { "proven fewest pushes".into() } else { unproven() }, Exit::Done)
            }
            Verdict::Unsolvable(reason) => {
                let cause = Cause::find(&self.level, reason, budget);
                (format!("unsolvable: {}", self.cause.insert(cause)), Exit::No)
            }
            _ => ("a limit came before any solution".into(), Exit::Limit),
        };
    }

    fn into_drawing(self, shade: bool, is_sheet: bool) -> Drawing {
        let title = if is_sheet { self.caption } else { self.title };
        let mut drawing = Drawing::new(self.level).with_title(title).with_result(self.result);
        if let Some(solution) = self.solution {
            drawing = drawing.with_solution(solution);
        }
        if let Some(cause) = &self.cause {
            drawing = drawing.with_cause(cause);
        }
        if shade { drawing.shaded() } else { drawing }
    }
}

/// The solution with the fewest pushes. A file may store any other games too, but one that the user
/// gave has to be readable, and the inner error says why none of those solves the level.
fn shortest<'a>(
    level: &Level,
    games: &'a [SavedGame],
    given: Option<&Given>,
) -> Result<Result<Option<&'a SavedGame>, ReplayError>, TextError> {
    let (mut solutions, mut fault) = (Vec::new(), None);
    for game in games {
        let is_given =
            given.is_some_and(|it| it.is_bare() || game.is_forward() && !game.is_snapshot());
        let steps = match game.iter_steps() {
            Ok(steps) => steps,
            Err(error) if is_given => return Err(error),
            Err(_) => continue,
        };
        match Metrics::replay(level, steps.map(|step| step.direction)) {
            Ok(metrics) => solutions.push(((metrics.pushes, metrics.moves), game)),
            Err(error) => fault = fault.or(is_given.then_some(error)),
        }
    }
    let best = solutions.into_iter().min_by_key(|&(length, _)| length).map(|(_, game)| game);
    Ok(fault.filter(|_| best.is_none()).map_or(Ok(best), Err))
}

/// As in `3. The Tap`, since a contact sheet has little room.
fn caption(number: usize, title: Option<&str>) -> String {
    let first_word =
        |title: &str| title.trim_start_matches("Level ").split(' ').next()?.parse().ok();
    match title {
        Some(title) if first_word(title) == Some(number) => title.to_owned(),
        Some(title) => format!("{number}. {title}"),
        None => number.to_string(),
    }
}

/// A picture is made to be passed on, so it has the file's name but not its folder.
fn title_of(file: &InputFile) -> String {
    let name = || {
        std::path::Path::new(&file.input.name)
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into()
    };
    file.about.title.clone().unwrap_or_else(name)
}
