//! `analyze`: what an author wants to know of each draft, in words, as JSON or as a picture.

use anyhow::{Result, ensure};
use grid_core::cli::{self, Exit, Limits, Output, Progress};
use sokoban_solver::analyze;
use sokoban_solver::draw::{Drawing, Format, contact_sheet};
use sokoban_solver::report::AnalysisReport;
use sokoban_solver::session::Batch;
use sokoban_solver::store::Entry;

use super::files::{Files, FromMoves, position};
use super::printing::ReportFormat;

/// What a picture holds for each cell until it is written, with the copies that drawing makes.
const BYTES_A_CELL: usize = 4;

#[derive(clap::Args)]
#[command(mut_arg("time_limit", |arg| {
    arg.default_value("60s").help("Stop each level's analysis after this long, as in 90, 1.5s or 10m")
}))]
#[command(mut_arg("output", |arg| {
    arg.help("Also draw the levels in this .svg or .png file; any other file gets the report")
}))]
#[command(after_help = "\
Examples:
  sokoban-solver analyze draft.xsb -o draft.png
  sokoban-solver analyze levels.sok --time-limit 5 --format json")]
pub struct Analyze {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    from: FromMoves,
    /// How to print
    #[arg(long, default_value = "text")]
    format: ReportFormat,
    #[command(flatten)]
    limits: Limits,
    /// Stop each level's analysis after this much work; on one thread it repeats exactly
    #[arg(long, value_name = "N")]
    node_limit: Option<u64>,
}

impl Analyze {
    pub fn run(self) -> Result<Exit> {
        let picture = self.files.output.as_deref().and_then(Format::of);
        ensure!(
            matches!(picture, None | Some(Format::Svg | Format::Png)),
            "an analysis can be drawn as .svg or .png only"
        );
        let (inputs, mut exit) = self.files.read(Some(&self.limits))?;
        let mut output = self.files.destination("sokoban-solver analyze", &inputs, None)?;
        let (from, count) = (self.from.read(&inputs)?, inputs.count());
        let cells = |entry: Entry| entry.puzzle.tiles().map_or(0, |tiles| tiles.size().area());
        let reserved =
            picture.map_or(0, |_| BYTES_A_CELL * inputs.entries().map(cells).sum::<usize>());
        self.limits.check_room(reserved, "the picture")?;
        let batch = Batch::new(self.limits.budget(reserved), &cli::clock, |_| count);

        let work = |entry: Entry| {
            let nodes = self.node_limit.unwrap_or(u64::MAX);
            let found = position(&entry, from.as_ref()).map(|level| {
                (
                    batch.with_budget(self.limits.time(), |it| {
                        analyze(&level, it.with_nodes(nodes))
                    }),
                    level,
                )
            });
            let mut report = match &found {
                Ok((analysis, level)) => AnalysisReport::new(level, analysis, batch.is_stopped()),
                Err(fault) => AnalysisReport::invalid(fault),
            };
            (report.file, report.level) = (entry.file.input.name.clone(), entry.number);
            report.title = entry.puzzle.about.title;
            (report, found)
        };
        // A file is written whole at the end, and a terminal gets each report as it comes.
        let is_printed =
            picture.is_some() || self.files.output.as_deref().is_none_or(|it| it == "-");
        let (screen, progress) = (Output::open(None)?, Progress::bar(count as u64));
        let (mut text, mut drawings) = (Vec::new(), Vec::new());
        cli::catch_interrupts();
        batch.run_in_order(inputs.entries(), work, |arrived| {
            for (report, found) in arrived {
                progress.advance(1);
                self.format.write(
                    &report,
                    inputs.are_several().then_some(&report.file),
                    &mut text,
                )?;
                if is_printed {
                    progress.suspend(|| screen.write(std::mem::take(&mut text)))?;
                }
                exit = exit.max(match (&found, report.solvable) {
                    (Err(_), _) => Exit::BadInput,
                    (_, Some(true)) => Exit::Done,
                    (_, Some(false)) => Exit::No,
                    (_, None) => Exit::Limit,
                });
                match found {
                    Ok((analysis, level)) => drawings.extend(picture.map(|_| {
                        Drawing::new(level).with_title(report.caption()).with_analysis(&analysis)
                    })),
                    Err(fault) => progress.suspend(|| cli::error(fault)),
                }
            }
            anyhow::Ok(())
        })?;
        drop(progress);
        match picture {
            None => output.write(text)?,
            _ if drawings.is_empty() => {}
            Some(Format::Svg) => {
                output.write_with(|out| contact_sheet(&drawings).write_svg(out))?
            }
            _ => output.write_with(|out| contact_sheet(&drawings).write_png(out))?,
        }
        Ok(exit)
    }
}
