//! One search, judged by counted work, so that a busy machine changes nothing.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rand::Rng;
use serde::Deserialize;
use serde_json::Value;

use crate::bench::board::Board;
use crate::bench::contestant::Contestant;

/// What every search of a run is asked for.
#[derive(clap::Args)]
pub struct Request {
    /// The objective
    #[arg(long, default_value = "none")]
    optimize: String,
    /// The most work for one search
    #[arg(long, default_value_t = 20_000_000, value_name = "UNITS")]
    pub work: u64,
}

/// A level, turned, and a seed: all that two sides have in common.
pub struct Trial {
    board: Board,
    seed: u32,
}

/// What a search came to. Less is better, in the order of the fields.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Score {
    pub is_open: bool,
    pub length: u64,
    pub gap: u64,
    pub work: u64,
}

/// A row of `--stats`.
#[derive(Clone, Deserialize)]
pub struct Strategy {
    pub name: String,
    /// The level's.
    pub family: String,
    pub work: u64,
    pub won: bool,
    /// The work of each that ended.
    pub restarts: Vec<u64>,
}

impl Trial {
    pub fn new(board: &Board, random: &mut impl Rng) -> Self {
        Self { board: board.oriented(random.random_range(0..8)), seed: random.random() }
    }

    /// Also gives each strategy's statistics.
    pub fn run(
        &self,
        solver: &Path,
        request: &Request,
        flags: &str,
    ) -> Result<(Score, Vec<Strategy>)> {
        let (Self { board, seed }, Request { optimize, work }) = (self, request);
        let arguments = format!(
            "solve {{file}} --format json --stats --no-tidy --threads 1 --time-limit 1h --memory-limit 4GiB \
             --seed {seed} --optimize {optimize} --set scheduler.most_work={work} {flags}"
        );
        let file = tempfile::NamedTempFile::new()?;
        fs::write(&file, board.to_string())?;
        let run = Contestant::ours(solver, &arguments).run(
            Some(file.path()),
            &[],
            Duration::from_secs(3_700),
        )?;
        let row: Value = serde_json::from_str(&run.stdout)
            .with_context(|| format!("no answer: {}", run.stderr))?;
        ensure!(
            row["solution"].as_str().is_none_or(|it| board.replay(it).is_some()),
            "a wrong solution of\n{board}"
        );
        let strategies = Option::<Vec<Strategy>>::deserialize(&row["stats"])?.unwrap_or_default();
        let work = strategies.iter().map(|it| it.work).sum();
        let first = optimize
            .replace("-lines", "_lines")
            .replace("-changes", "_changes")
            .replace("-sessions", "_sessions");
        let length = row[first.split('-').next().unwrap_or_default()].as_u64().unwrap_or(u64::MAX);
        let gap = length.saturating_sub(row["lower_bound"].as_u64().unwrap_or(0));
        Ok((Score { is_open: !row["limit"].is_null(), length, gap, work }, strategies))
    }
}
