//! A run in rounds over a folder, beside one that gives each level an equal share of the time.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::TempDir;

use super::board::Board;
use super::contestant::{Build, Contestant, seconds};
use super::table::{Table, time};
use crate::process::{self, Finished};

const FILES: usize = 30;
/// The work for the poor solution that every second level starts with, if it finds one.
const FIRST_NODES: u64 = 3_000;

#[derive(clap::Args)]
pub struct Night {
    /// A collection, from which the levels are taken at even steps
    file: PathBuf,
    /// How many levels
    #[arg(long, default_value_t = 2_000)]
    levels: usize,
    /// The seconds for each of the two runs
    #[arg(long, default_value = "300", value_parser = seconds)]
    total_time: Duration,
    /// The threads of each. The two run side by side
    #[arg(long, default_value_t = 1)]
    threads: u32,
    #[command(flatten)]
    build: Build,
}

impl Night {
    pub fn run(self) -> Result<()> {
        let program = self.build.program("sokoban-solver")?;
        let all = Board::read_all(&self.file, &program)?;
        ensure!(all.len() >= self.levels && self.levels >= FILES, "there are too few levels");
        let boards: Vec<_> =
            (0..self.levels).map(|at| &all[at * all.len() / self.levels]).collect();
        let folders = [TempDir::new()?, TempDir::new()?];
        for (number, text) in files(&boards, &program)?.iter().enumerate() {
            folders
                .iter()
                .try_for_each(|it| fs::write(it.path().join(format!("{number:02}.sok")), text))?;
        }
        let first = fewest_moves(&boards, folders[0].path(), &program)?;

        let total = self.total_time.as_secs_f64();
        let share = total * f64::from(self.threads) / self.levels as f64;
        let flags = [format!("--total-time={total}"), format!("--time-limit={share}")];
        let solve = |which: usize| {
            let mut command = Command::new(&program);
            command.args([
                "solve",
                "--in-place",
                "--optimize=moves",
                "--also=pushes",
                &flags[which],
            ]);
            command.arg(format!("--threads={}", self.threads)).arg(folders[which].path());
            process::run(&mut command, None, 3 * self.total_time)
        };
        let runs: [Result<Finished>; 2] = std::thread::scope(|scope| {
            let rounds = scope.spawn(|| solve(0));
            let equal = solve(1);
            [rounds.join().expect("it does not panic"), equal]
        });
        let [rounds, equal] =
            [0, 1].map(|which| fewest_moves(&boards, folders[which].path(), &program));
        let moves = [rounds?, equal?];

        let mut table = Table::default();
        for ((name, run), own) in ["rounds", "equal shares"].into_iter().zip(runs).zip(&moves) {
            let run = run?;
            ensure!(
                matches!(run.code, Some(0 | 1 | 3)),
                "the run with {name} failed: {}",
                run.stderr
            );
            ensure!(
                first
                    .iter()
                    .zip(own)
                    .all(|(old, new)| old.is_none() || new.is_some() && new <= old),
                "a solution was lost"
            );
            let both = (0..self.levels).filter(|&at| moves.iter().all(|it| it[at].is_some()));
            table.push([
                ("time in", name.to_owned()),
                ("solved before", first.iter().flatten().count().to_string()),
                ("solved", own.iter().flatten().count().to_string()),
                (
                    "moves where both solve",
                    both.filter_map(|at| own[at]).map(u64::from).sum::<u64>().to_string(),
                ),
                ("wall", format!("{:.2} s", run.wall.as_secs_f64())),
                ("CPU", time(run.cpu.as_secs_f64())),
            ]);
        }
        print!("{table}");
        Ok(())
    }
}

/// The text of each file. Half of the levels have a first solution, where one is soon found.
fn files(boards: &[&Board], program: &Path) -> Result<Vec<String>> {
    let input = tempfile::NamedTempFile::new()?;
    fs::write(&input, boards.iter().map(|board| format!("{board}\n")).collect::<String>())?;
    let solve = format!(
        "solve {{file}} --optimize none --no-tidy --format lurd --node-limit {FIRST_NODES}"
    );
    let lines = Contestant::ours(program, &solve)
        .run(Some(input.path()), &[], Duration::from_secs(3_600))?
        .stdout;
    ensure!(lines.lines().count() == boards.len(), "the first solutions are not a line a level");
    let solved = lines.lines().filter(|lurd| !lurd.is_empty()).count();
    let (mut files, mut seen) = (vec![String::new(); FILES], 0);
    for (at, (board, lurd)) in boards.iter().zip(lines.lines()).enumerate() {
        // Spread evenly over those that have one.
        let stored = |seen: usize| seen * solved.min(boards.len() / 2) / solved.max(1);
        let before = stored(seen);
        seen += usize::from(!lurd.is_empty());
        let solution =
            if stored(seen) > before { format!("Solution\n{lurd}\n\n") } else { String::new() };
        files[at * FILES / boards.len()] += &format!("Level {at}\n\n{board}\n{solution}");
    }
    Ok(files)
}

/// For each level, the moves of the shortest solution in `folder`, by our own replay.
fn fewest_moves(boards: &[&Board], folder: &Path, program: &Path) -> Result<Vec<Option<u32>>> {
    let json = Contestant::ours(program, "convert {file} --to json").answer(folder)?;
    ensure!(json.lines().count() == boards.len(), "a level was lost");
    let fewest = |(board, line): (&&Board, &str)| {
        let level: Value = serde_json::from_str(line)?;
        let games = level["saved_games"].as_array().into_iter().flatten();
        let moves = games.map(|game| Some(board.replay(game["moves"].as_str()?)?.length.moves));
        Ok(moves
            .collect::<Option<Vec<_>>>()
            .context("a stored solution is wrong")?
            .into_iter()
            .min())
    };
    boards.iter().zip(json.lines()).map(fewest).collect()
}
