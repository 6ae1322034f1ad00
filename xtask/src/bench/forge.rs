//! Searches for long one-box maps. Each map is judged by `sokoban-forge check`.

use std::fs;
use std::path::{self, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use super::contestant::{Contestant, Field, GRACE, seconds};
use super::table::{Table, median, ratio, time};

#[derive(clap::Args)]
pub struct Forge {
    /// Width x height
    #[arg(long, default_value = "20x20")]
    size: String,

    /// The seconds for each run; {seconds} to a peer
    #[arg(long, default_value = "10", value_parser = seconds, value_name = "SECONDS")]
    time_limit: Duration,

    /// The threads for each run; {threads} to a peer
    #[arg(long, default_value_t = 1, value_name = "N")]
    threads: usize,

    /// Run with this many seeds, from 0; {seed} to a peer
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..))]
    seeds: u16,

    /// Start from this map; {from} to a peer
    #[arg(long, value_name = "MAP")]
    from: Option<PathBuf>,

    #[command(flatten)]
    field: Field,
}

/// What one run reached.
struct Reached {
    steps: f64,
    seconds: f64,
    /// Maps tried in a second of CPU time, or 0 if the program does not say.
    rate: f64,
}

impl Forge {
    pub fn run(self) -> Result<()> {
        let forge = self.field.build.program("sokoban-forge")?;
        let rules = format!("--size {} --at-least 1", self.size);
        let from = if self.from.is_some() { "--from {from}" } else { "" };
        let search = "--time-limit {seconds} --threads {threads} --seed {seed}";
        let ours = Contestant::ours(&forge, &format!("{rules} {search} {from}"));
        let check = Contestant::ours(&forge, &format!("check {rules}"));
        let contestants = self.field.contestants(ours)?;

        let mut results: Vec<Vec<Reached>> = contestants.iter().map(|_| Vec::new()).collect();
        for seed in 0..self.seeds {
            for (contestant, results) in contestants.iter().zip(&mut results) {
                results.push(self.run_one(contestant, seed, &check)?);
            }
        }
        let rate = |runs: &[Reached]| median(runs.iter().map(|run| run.rate));
        let mut table = Table::default();
        for (contestant, runs) in contestants.iter().zip(&results) {
            let steps = || runs.iter().map(|run| run.steps);
            table.push([
                ("program", contestant.name.clone()),
                ("seeds", runs.len().to_string()),
                ("fewest steps", steps().fold(f64::MAX, f64::min).to_string()),
                ("median", median(steps()).to_string()),
                ("most", steps().fold(0.0, f64::max).to_string()),
                ("time", time(median(runs.iter().map(|run| run.seconds)))),
                ("tries a CPU second", format!("{:.0}", rate(runs))),
                ("ours / this", ratio(rate(&results[0]), rate(runs))),
            ]);
        }
        print!("{table}");
        Ok(())
    }

    fn run_one(&self, contestant: &Contestant, seed: u16, check: &Contestant) -> Result<Reached> {
        let from = self.from.as_ref().map(path::absolute).transpose()?.unwrap_or_default();
        let values = [
            ("{seconds}", self.time_limit.as_secs_f64().to_string()),
            ("{threads}", self.threads.to_string()),
            ("{seed}", seed.to_string()),
            ("{from}", from.display().to_string()),
        ];
        let run = contestant.run(None, &values, self.time_limit + GRACE)?;
        let map = NamedTempFile::new()?;
        fs::write(&map, &run.stdout)?;
        let context = || format!("{} gave no valid map: {}", contestant.name, run.stderr);
        let verdict = check.answer(map.path()).with_context(context)?;
        let steps = verdict.lines().next().unwrap_or_default().parse()?;
        eprintln!("seed {seed}, {}: {steps} steps", contestant.name);
        let rate = tries_in(&run.stderr).unwrap_or(0.0) / run.cpu.as_secs_f64();
        Ok(Reached { steps, seconds: run.wall.as_secs_f64(), rate })
    }
}

/// The number in the last `N tries`.
fn tries_in(report: &str) -> Option<f64> {
    let (before, _) = report.rsplit_once(" tries")?;
    before.rsplit([' ', '\n', '(']).next()?.replace(',', "").parse().ok()
}
