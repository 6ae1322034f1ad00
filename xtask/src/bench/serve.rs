//! How many requests `sokoban-solver serve` answers a second, when each waits for the last.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::contestant::{Build, Contestant};
use super::table::{Table, median, time};

#[derive(clap::Args)]
pub struct Serve {
    /// A collection of solvable levels, in plain XSB
    file: PathBuf,

    /// The objectives to ask for
    #[arg(long, default_value = "none,pushes,moves", value_delimiter = ',')]
    optimize: Vec<String>,

    #[command(flatten)]
    build: Build,
}

impl Serve {
    pub fn run(self) -> Result<()> {
        let program = self.build.program("sokoban-solver")?;
        let text = std::fs::read_to_string(&self.file)?;
        let lines: Vec<_> = text.lines().collect();
        let boards = lines.split(|line| !line.trim_start().starts_with('#'));
        let boards: Vec<_> =
            boards.filter(|rows| !rows.is_empty()).map(|it| it.join("\n")).collect();
        let mut table = Table::default();
        for objective in &self.optimize {
            let solve = format!(
                "solve {{file}} --format json --threads 1 --no-tidy --optimize {objective}"
            );
            let expected = Contestant::ours(&program, &solve).answer(&self.file)?;
            ensure!(expected.lines().count() == boards.len(), "the file is not plain XSB");

            let began = Instant::now();
            let mut command = Command::new(&program);
            command.args(["serve", "--no-tidy"]).stdin(Stdio::piped()).stdout(Stdio::piped());
            let mut server = command.spawn()?;
            let mut requests = server.stdin.take().context("no pipe")?;
            let mut answers = BufReader::new(server.stdout.take().context("no pipe")?).lines();
            let (mut waits, mut received) = (Vec::new(), Vec::new());
            for board in &boards {
                let request = format!("{}\n", json!({ "board": board, "optimize": objective }));
                let sent = Instant::now();
                requests.write_all(request.as_bytes())?;
                received.push(answers.next().context("the server has ended")??);
                waits.push(sent.elapsed().as_secs_f64());
            }
            drop(requests);
            server.wait()?;
            let seconds = began.elapsed().as_secs_f64();

            let solution = |line: &str| {
                serde_json::from_str::<Value>(line).map(|mut it| it["solution"].take())
            };
            for (answer, expected) in received.iter().zip(expected.lines()) {
                ensure!(
                    solution(answer)? == solution(expected)?,
                    "`solve` answers otherwise: {answer}"
                );
            }
            table.push([
                ("objective", objective.clone()),
                ("levels", boards.len().to_string()),
                ("a second", format!("{:.0}", boards.len() as f64 / seconds)),
                ("slowest", time(waits.iter().copied().fold(0.0, f64::max))),
                ("median", time(median(waits))),
            ]);
        }
        print!("{table}");
        Ok(())
    }
}
