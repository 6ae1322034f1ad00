//! `solve` and `improve`: from their flags to a [`Run`].

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use grid_core::cli::{self, Exit, Output, parse_time};
use sokoban_solver::Puzzle;
use sokoban_solver::report::{Change, Status, Summary};
use sokoban_solver::run::{self, Certificates, OutputFormat, Run, Target};
use sokoban_solver::session::{Board, Shard};
use sokoban_solver::store::{Inputs, Reading};

use super::files::{Files, FromMoves, GivenMoves, with_errors_shown};
use super::printing::write_json_line;
use super::search_flags::SearchFlags;
use super::terminal::Terminal;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sokoban-solver solve levels.sok -o solved.sok --resume
  sokoban-solver solve collections/ --in-place --optimize moves --also pushes --total-time 8h
  sokoban-solver solve hard.xsb --from rrUUl --to stage.xsb")]
pub struct Solve {
    #[command(flatten)]
    shared: Shared,
    #[command(flatten)]
    from: FromMoves,
    /// Go on from each level's saved game, up to its *; one in reverse mode ends the solution
    #[arg(long, conflicts_with = "from")]
    from_saved: bool,
    /// Search for this position in place of the goals: a level file, or rows parted by |
    #[arg(long, value_name = "BOARD")]
    to: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Improve {
    #[command(flatten)]
    shared: Shared,
}

#[derive(clap::Args)]
#[command(mut_arg("output", |arg| arg.help("Save results in this file as they come, instead of printing them")))]
struct Shared {
    #[command(flatten)]
    files: Files,
    /// Only the Kth of N equal parts of the levels, as in 3/8
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// How to write results [default: text, unless the output is the input, *.sok or *.json]
    #[arg(long)]
    format: Option<OutputFormat>,
    /// Keep the results that the output already has, and go on from there
    #[arg(long, requires = "output")]
    resume: bool,
    /// Save each solution in its level's file, and go on from what is there
    #[arg(long, conflicts_with = "output")]
    in_place: bool,
    /// End the whole run after this long, and share the time among the levels in rounds
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    total_time: Option<Duration>,
    /// Write a proof of each result in this folder, for sokoban-check
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["in_place", "total_time"])]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    moves: GivenMoves,
    #[command(flatten)]
    search: SearchFlags,
}

impl Solve {
    pub fn run(self) -> Result<Exit> {
        let (inputs, mut run) = self.shared.prepare()?;
        run.start.from = match self.from.read(&inputs)? {
            Some(game) => run::From::Moves(game),
            None if self.from_saved => run::From::SavedGames,
            None => run::From::TheStart,
        };
        run.start.to = self.to.as_deref().map(|to| board(to, &inputs.reading)).transpose()?;
        run.other_inputs.extend(self.to);
        self.shared.go(run, &inputs)
    }
}

impl Improve {
    pub fn run(self) -> Result<Exit> {
        let (inputs, mut run) = self.shared.prepare()?;
        run.start.improves = true;
        self.shared.go(run, &inputs)
    }
}

fn board(to: &Path, reading: &Reading) -> Result<Puzzle> {
    let text = match to.to_str().filter(|text| text.contains('#') && !to.exists()) {
        Some(rows) => rows.to_owned(),
        None => reading.decoding.read_within(Some(to), reading.limits.as_ref())?.text,
    };
    Ok(Board::Text(text).puzzle().map_err(|error| error.in_file("--to"))?)
}

impl Shared {
    fn prepare(&self) -> Result<(Inputs, Run)> {
        let (mut run, limits) = (Run::default(), &self.search.limits);
        (run.settings, run.limits, run.resume) =
            (self.search.settings()?, limits.clone(), self.resume);
        run.set_times(limits.time(), self.total_time);
        let reading = Reading { shard: self.shard, ..self.files.reading(Some(limits)) };
        let read = if self.in_place { run::read_for_saving_in_place } else { Inputs::read };
        let (inputs, _) = with_errors_shown(read(&self.files.paths(), reading)?);
        run.start.given = self.moves.read(&inputs)?;
        run.other_inputs.extend(self.moves.solution_file.clone());
        run.certificates = self.certificate.as_deref().map(Certificates::in_folder).transpose()?;
        Ok((inputs, run))
    }

    fn go(&self, mut run: Run, inputs: &Inputs) -> Result<Exit> {
        let output = Output::open(self.files.output.as_deref())?;
        let format = self.format.unwrap_or(OutputFormat::of(self.files.output.as_deref()));
        let is_stream = output.file().is_none_or(|file| file.is_stream());
        let mut stream = None;
        if self.in_place {
            let is_table = matches!(format, OutputFormat::Text | OutputFormat::Json);
            ensure!(is_table, "with --in-place, --format is that of the changes: text or json");
            run.target = Target::InPlace;
        } else if is_stream && format != OutputFormat::Sok && !self.resume {
            format.check(&run.settings, false)?;
            stream = Some(output);
        } else {
            run.target = Target::Output {
                output,
                format: self.format,
                is_forced: self.files.overwrite.is_forced(),
            };
        }
        let terminal = Terminal::new(stream, format, inputs.are_several());
        cli::catch_interrupts();
        let ran = run.go(inputs, &cli::clock, &cli::interrupted, &terminal);
        drop(terminal);
        let run::Ran { summary, changes, .. } = ran?;

        let table = || Change::table(&changes, inputs.are_several());
        match format {
            _ if changes.is_empty() => {}
            // The results have standard output to themselves.
            _ if is_stream && !self.in_place => cli::note(table().trim_end()),
            OutputFormat::Json => Output::open(None)?
                .write_with(|out| changes.iter().try_for_each(|it| write_json_line(out, it)))?,
            _ => Output::open(None)?.write(table())?,
        }
        cli::note(summary.in_words(cli::clock()));
        Ok(exit_of(&summary))
    }
}

fn exit_of(summary: &Summary) -> Exit {
    let of = |(&status, &count): (&Status, &usize)| match status {
        Status::Solved => Exit::Done,
        Status::Unsolvable => Exit::No,
        Status::Invalid if count == summary.wrong_solutions => Exit::No,
        Status::Invalid => Exit::BadInput,
        _ => Exit::Limit,
    };
    let lacks = [(summary.lacks_input, Exit::BadInput), (summary.not_started() > 0, Exit::Limit)];
    let lacks = lacks.into_iter().filter_map(|(applies, exit)| applies.then_some(exit));
    summary.statuses.iter().map(of).chain(lacks).max().unwrap_or_default()
}
