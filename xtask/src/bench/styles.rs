//! A forged set of any style beside its models, by what `sokoban-solver analyze` says of them.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::NamedTempFile;

use super::board::Board;
use super::contestant::{Build, Contestant};
use super::table::{Table, median, time};
use crate::workspace::file_name;

const TIME_LIMIT: Duration = Duration::from_secs(3600);

#[derive(clap::Args)]
pub struct Styles {
    /// Level files to compare with
    #[arg(value_name = "FILE")]
    models: Vec<PathBuf>,

    /// The flags of `sokoban-forge levels`
    #[arg(last = true, value_name = "FLAG")]
    flags: Vec<String>,

    /// The time for analysing one level
    #[arg(long, default_value = "2", value_name = "TIME")]
    time_limit: String,

    /// Write the forged boards to this file
    #[arg(long, value_name = "FILE")]
    keep: Option<PathBuf>,

    #[command(flatten)]
    build: Build,
}

impl Styles {
    pub fn run(self) -> Result<()> {
        let solver = self.build.program("sokoban-solver")?;
        let arguments = format!("levels --format json {}", self.flags.join(" "));
        let forge = Contestant::ours(&self.build.program("sokoban-forge")?, &arguments);
        let run = forge.run(None, &[], TIME_LIMIT)?;
        ensure!(run.code == Some(0), "the forge failed: {}", run.stderr);
        let forged = run.stdout.lines().map(replayed).collect::<Result<Vec<_>>>()?;
        let (boards, claims): (Vec<_>, Vec<_>) = forged.into_iter().unzip();
        if let Some(path) = &self.keep {
            fs::write(path, text(&boards))?;
        }

        let analyses = self.analyze(&boards, &solver)?;
        for (claim, analysis) in claims.iter().zip(&analyses) {
            let (ours, found) =
                (claim["pushes"].as_u64(), analysis["pushes"].as_u64().or(Some(u64::MAX)));
            let agrees = if analysis["optimal"] == true { found == ours } else { found >= ours };
            ensure!(agrees && analysis["solvable"] != false, "{claim} is refuted by {analysis}");
        }
        let mut table = Table::default();
        let spent = [run.wall, run.cpu].map(|spent| time(spent.as_secs_f64()));
        table.push(row("forged".into(), spent, &boards, &claims, &analyses));
        for path in &self.models {
            let boards = Board::read_all(path, &solver)?;
            let analyses = self.analyze(&boards, &solver)?;
            table.push(row(file_name(path), Default::default(), &boards, &analyses, &analyses));
        }
        print!("{table}");
        Ok(())
    }

    fn analyze(&self, boards: &[Board], solver: &Path) -> Result<Vec<Value>> {
        let file = NamedTempFile::new()?;
        fs::write(&file, text(boards))?;
        let limits = format!("--threads 1 --time-limit {}", self.time_limit);
        let analyze = Contestant::ours(solver, &format!("analyze {{file}} --format json {limits}"));
        let run = analyze.run(Some(file.path()), &[], TIME_LIMIT)?;
        ensure!(run.stdout.lines().count() == boards.len(), "analyze failed: {}", run.stderr);
        run.stdout.lines().map(|line| Ok(serde_json::from_str(line)?)).collect()
    }
}

/// A line of the forge's output, whose solution must have the pushes that it says.
fn replayed(line: &str) -> Result<(Board, Value)> {
    let claim: Value = serde_json::from_str(line)?;
    let rows: Vec<String> = serde_json::from_value(claim["board"].clone())?;
    let board = Board::split(&rows.join("\n")).pop().context("no board")?;
    let replay = claim["solution"].as_str().and_then(|lurd| board.replay(lurd));
    ensure!(
        replay.is_some_and(|it| claim["pushes"] == it.length.pushes),
        "does not replay: {line}"
    );
    Ok((board, claim))
}

fn text(boards: &[Board]) -> String {
    boards.iter().map(|board| format!("{board}\n")).collect()
}

/// The pushes and the difficulty come from `facts`.
fn row(
    name: String,
    [wall, cpu]: [String; 2],
    boards: &[Board],
    facts: &[Value],
    analyses: &[Value],
) -> [(&'static str, String); 11] {
    let middle = |facts: &[Value], field: &str| {
        median(facts.iter().filter_map(|level| level[field].as_f64())).to_string()
    };
    let proven = analyses.iter().filter(|level| level["optimal"] == true).count();
    let unused = analyses.iter().filter_map(|level| level["unused_floor"].as_array());
    [
        ("set", name),
        ("levels", boards.len().to_string()),
        ("made in", wall),
        ("CPU", cpu),
        ("median floor", median(boards.iter().map(|board| board.floor() as f64)).to_string()),
        ("pushes", middle(facts, "pushes")),
        ("difficulty", middle(facts, "difficulty")),
        ("of the last fifty", middle(&facts[facts.len().saturating_sub(50)..], "difficulty")),
        ("pushes of the first", facts.first().map_or(String::new(), |it| it["pushes"].to_string())),
        ("proven by the solver", proven.to_string()),
        ("unused cells", unused.map(Vec::len).sum::<usize>().to_string()),
    ]
}
