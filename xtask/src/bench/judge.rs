//! Whole processes on a judge's inputs.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use tempfile::{NamedTempFile, TempDir};

use super::contestant::{Contestant, Field, seconds};
use super::table::{Table, mebibytes, median, ratio, time};
use crate::bundle;
use crate::process::Finished;
use crate::workspace::{expand_folders, file_name};

#[derive(clap::Args)]
pub struct Judge {
    /// The program whose judge's form is timed
    #[arg(value_parser = bundle::PROGRAMS)]
    program: String,

    /// Inputs, or folders of them. The answers are in NAME.out, or else all must agree
    #[arg(required = true, value_name = "PATH")]
    inputs: Vec<PathBuf>,

    #[command(flatten)]
    options: Options,
}

impl Judge {
    pub fn run(self) -> Result<()> {
        let mut race = Race::new(&self.program, &self.options)?;
        let extension = if self.program == "skywars" { "in" } else { "xsb" };
        for path in expand_folders(&self.inputs, &[extension])? {
            // A judge's input has no titles, and a plain contest answer would take them for rows.
            let text = fs::read_to_string(&path)?;
            let lines = text.split_inclusive('\n').filter(|line| !line.starts_with(';'));
            let input = NamedTempFile::new()?;
            fs::write(&input, lines.collect::<String>())?;
            let answers = fs::read_to_string(path.with_extension("out")).ok();
            race.run(&file_name(&path), input.path(), answers, None)?;
        }
        race.finish()
    }
}

#[derive(clap::Args)]
pub struct Options {
    /// Take the median of this many runs
    #[arg(long, default_value_t = 11, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,

    /// Kill a run after this many seconds
    #[arg(long, default_value = "60", value_parser = seconds, value_name = "SECONDS")]
    time_limit: Duration,

    /// Also time the program's bundle
    #[arg(long)]
    bundle: bool,

    #[command(flatten)]
    field: Field,
}

/// Contestants that take turns on each input, so that a change in the machine's load hits all.
pub struct Race<'a> {
    options: &'a Options,
    contestants: Vec<Contestant>,
    table: Table,
    wrong: Vec<String>,
    _bundle_folder: TempDir,
}

impl<'a> Race<'a> {
    pub fn new(program: &str, options: &'a Options) -> Result<Self> {
        let ours = Contestant::ours(&options.field.build.program(program)?, "--threads 1");
        let mut contestants = options.field.contestants(ours)?;
        let folder = TempDir::new()?;
        if options.bundle {
            let bundle = Contestant::ours(&bundle::compile(program, folder.path())?, "");
            contestants.insert(1, bundle.named("bundle"));
        }
        let (table, wrong) = Default::default();
        Ok(Self { options, contestants, table, wrong, _bundle_folder: folder })
    }

    /// Without `answers`, the first to finish gives them. `cells` is the size of a map.
    pub fn run(
        &mut self,
        name: &str,
        input: &Path,
        mut answers: Option<String>,
        cells: Option<usize>,
    ) -> Result<()> {
        let mut runs: Vec<Vec<Finished>> = self.contestants.iter().map(|_| Vec::new()).collect();
        for _ in 0..self.options.runs {
            for (contestant, runs) in self.contestants.iter().zip(&mut runs) {
                if runs.last().is_none_or(|run| !run.timed_out) {
                    runs.push(contestant.run(Some(input), &[], self.options.time_limit)?);
                }
            }
        }

        let wall = |runs: &[Finished]| median(runs.iter().map(|run| run.wall.as_secs_f64()));
        let cpu = |runs: &[Finished]| median(runs.iter().map(|run| run.cpu.as_secs_f64()));
        let ours = &runs[0];
        for (contestant, runs) in self.contestants.iter().zip(&runs) {
            let verdict = if runs.iter().any(|run| run.timed_out) {
                "out of time"
            } else if runs.iter().all(|run| is_right(run, &mut answers)) {
                "finished"
            } else {
                self.wrong.push(format!("{} on {name}", contestant.name));
                "WRONG"
            };
            let peak = runs.iter().map(|run| run.peak_bytes).max().unwrap_or(0);
            let per_cell = cells.map(|cells| format!("{:.1}", peak as f64 / cells as f64));
            self.table.push([
                ("input", name.to_owned()),
                ("program", contestant.name.clone()),
                ("result", verdict.to_owned()),
                ("wall", time(wall(runs))),
                ("wall / ours", ratio(wall(runs), wall(ours))),
                ("CPU", time(cpu(runs))),
                ("CPU / ours", ratio(cpu(runs), cpu(ours))),
                ("peak", mebibytes(peak)),
                ("bytes a cell", per_cell.unwrap_or_default()),
            ]);
        }
        eprintln!("{name}: {}", time(wall(ours)));
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        print!("{}", self.table);
        ensure!(self.wrong.is_empty(), "wrong answers: {}", self.wrong.join(", "));
        Ok(())
    }
}

fn is_right(run: &Finished, answers: &mut Option<String>) -> bool {
    let words = run.stdout.split_whitespace();
    // 1 is our exit code for a proof that there is no solution.
    matches!(run.code, Some(0 | 1))
        && !run.stdout.trim().is_empty()
        && words.clone().all(|word| word.parse::<i64>().is_ok())
        && words.eq(answers.get_or_insert_with(|| run.stdout.clone()).split_whitespace())
}
