//! `verify`: replays solutions by the plain rules.

use anyhow::{Result, ensure};
use grid_core::cli::{self, Exit};
use sokoban_solver::environment::Legend;
use sokoban_solver::report::{ReplayReport, ReplayStatus, Strictness};
use sokoban_solver::store::{Entry, Given};

use super::files::{Files, GivenMoves};
use super::printing::ReportFormat;

#[derive(clap::Args)]
pub struct Verify {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    moves: GivenMoves,
    /// Also check that the pushes, and only they, are in capitals
    #[arg(long)]
    strict: bool,
    /// Play as an environment does: a blocked step is no step, and moves may be words
    #[arg(long, conflicts_with = "strict")]
    lenient: bool,
    /// Read the moves as this environment's words or numbers, as in gym-sokoban or ragen
    #[arg(long, value_name = "NAME", requires = "lenient", value_parser = Legend::named)]
    legend: Option<Legend>,
    /// How to print
    #[arg(long, default_value = "text")]
    format: ReportFormat,
}

impl Verify {
    pub fn run(self) -> Result<Exit> {
        let (inputs, mut exit) = self.files.read(None)?;
        let moves = self.moves.solution_file.as_deref();
        let mut output = self.files.destination("sokoban-solver verify", &inputs, moves)?;
        let given = match self.lenient {
            true => self.moves.read_with(&inputs, |name, text| {
                Given::read_leniently(name, text, self.legend.as_ref())
            })?,
            false => self.moves.read(&inputs)?,
        };
        let mut reports =
            inputs.entries().flat_map(|it| self.replay(&it, given.as_ref())).peekable();
        ensure!(
            reports.peek().is_some(),
            "there is no solution to replay: give one with --solution or --solution-file"
        );
        let mut all_unfinished = true;
        output.write_with(|out| {
            for report in reports {
                self.format.write(&report, inputs.are_several().then_some(&report.file), out)?;
                all_unfinished &= report.status == Some(ReplayStatus::Unfinished);
                exit = exit.max(match report.status {
                    Some(ReplayStatus::Valid | ReplayStatus::Unfinished) => Exit::Done,
                    Some(_) => Exit::No,
                    None => Exit::BadInput,
                });
                if let Some(fault) = report.fault {
                    out.flush()?;
                    cli::error(fault);
                }
            }
            Ok(())
        })?;
        if all_unfinished {
            cli::warn("these are unfinished games, and none is a solution");
        }
        Ok(exit)
    }

    fn replay(&self, entry: &Entry<'_>, given: Option<&Given>) -> Vec<ReplayReport> {
        let strictness = match (self.strict, self.lenient) {
            (true, _) => Strictness::Strict,
            (_, true) => Strictness::Lenient,
            _ => Strictness::Plain,
        };
        let (file, games) = (&entry.file.input.name, &entry.puzzle.saved_games);
        let (mut reports, source) = match (entry.level(), given) {
            (Err(fault), _) => (vec![ReplayReport::unreadable(fault)], file),
            (Ok(level), Some(given)) => (given.replay(&level, strictness), &given.name),
            (Ok(level), None) => {
                let unplayed = games
                    .iter()
                    .filter(|it| !it.is_forward())
                    .filter_map(|it| it.iter_steps().err());
                unplayed.for_each(|error| cli::warn(error.in_file(file).summary()));
                (ReplayReport::of_stored(&level, games, strictness), file)
            }
        };
        for report in &mut reports {
            (report.file, report.level) = (file.clone(), entry.number);
            report.title.clone_from(&entry.puzzle.about.title);
            report.fault = report.fault.take().map(|fault| fault.in_file(source).into());
        }
        reports
    }
}
