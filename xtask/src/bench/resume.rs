//! How the time of resuming a folder grows with its finished levels.

use std::fs;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::contestant::{Build, Contestant};
use super::table::{Table, mebibytes, time};

const TIME_LIMIT: Duration = Duration::from_secs(3_600);
const LEVELS_A_FILE: u32 = 1_000;

#[derive(clap::Args)]
pub struct Resume {
    /// Make folders of so many thousand levels
    #[arg(long, default_value = "25,50,100", value_delimiter = ',')]
    thousands: Vec<u32>,
    #[command(flatten)]
    build: Build,
}

impl Resume {
    pub fn run(self) -> Result<()> {
        let program = self.build.program("sokoban-solver")?;
        let solve = "solve {file} --in-place --optimize moves --also pushes --total-time 8h";
        let (solve, mut table) = (Contestant::ours(&program, solve), Table::default());
        for &files in &self.thousands {
            let (folder, levels) = (tempfile::tempdir()?, files * LEVELS_A_FILE);
            for file in 0..files {
                let text: String =
                    (0..LEVELS_A_FILE).map(|at| level(file * LEVELS_A_FILE + at)).collect();
                fs::write(folder.path().join(format!("{file}.xsb")), text)?;
            }
            let first = solve.run(Some(folder.path()), &[], TIME_LIMIT)?;
            let run = solve.run(Some(folder.path()), &[], TIME_LIMIT)?;
            let is_kept = run.stderr.contains(&format!("{levels} kept")) && run.stdout.is_empty();
            ensure!(run.code == Some(0) && is_kept, "not every level was kept: {}", run.stderr);
            table.push([
                ("levels", levels.to_string()),
                ("first run's CPU", time(first.cpu.as_secs_f64())),
                ("wall", time(run.wall.as_secs_f64())),
                ("CPU", time(run.cpu.as_secs_f64())),
                (
                    "CPU a level",
                    format!("{:.1} µs", run.cpu.as_secs_f64() * 1e6 / f64::from(levels)),
                ),
                ("peak", mebibytes(run.peak_bytes)),
            ]);
        }
        print!("{table}");
        Ok(())
    }
}

/// Each has a row of its own pattern of walls, so that no two are copies.
pub(super) fn level(number: u32) -> String {
    let (wall, row) =
        ("#".repeat(19), format!("{number:017b}").replace('0', " ").replace('1', "#"));
    format!("; {number}\n{wall}\n#@ $  .           #\n#{row}#\n{wall}\n\n")
}
