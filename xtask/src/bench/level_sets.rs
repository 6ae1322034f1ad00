//! The time that `sokoban-forge levels` takes, and how hard its levels are beside other sets.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::NamedTempFile;

use super::board::{Board, Replayed};
use super::contestant::{Build, Contestant};
use super::table::{Table, ratio, time};
use crate::workspace::file_name;

const TIME_LIMIT: Duration = Duration::from_secs(3600);

#[derive(clap::Args)]
pub struct LevelSets {
    /// Level files to compare with
    #[arg(value_name = "FILE")]
    others: Vec<PathBuf>,

    /// Width x height, border included
    #[arg(long, default_value = "10x10")]
    size: String,

    /// Boxes in each level
    #[arg(long, default_value_t = 4)]
    boxes: u8,

    /// Levels to make
    #[arg(long, default_value_t = 1000)]
    count: usize,

    /// The fewest pushes that a level may need
    #[arg(long, default_value_t = 36)]
    min_pushes: u32,

    /// The threads of the forge
    #[arg(long, default_value_t = 2, value_name = "N")]
    threads: usize,

    #[command(flatten)]
    build: Build,
}

impl LevelSets {
    pub fn run(self) -> Result<()> {
        let Self { size, boxes, count, min_pushes, threads, .. } = &self;
        let solver = self.build.program("sokoban-solver")?;
        let levels = format!("levels --size {size} --boxes {boxes} --count {count}");
        let arguments = format!("{levels} --min-pushes {min_pushes} --threads {threads}");
        let forge = Contestant::ours(&self.build.program("sokoban-forge")?, &arguments);
        let run = forge.run(None, &[], TIME_LIMIT)?;
        ensure!(run.code == Some(0), "the forge failed: {}", run.stderr);
        let forged = NamedTempFile::new()?;
        fs::write(&forged, &run.stdout)?;

        let mut sets = vec![("forged".to_owned(), measure(forged.path(), &solver)?)];
        let in_band = sets[0].1.iter().filter(|level| level.length.pushes >= *min_pushes).count();
        ensure!(in_band == *count, "only {in_band} levels need {min_pushes} pushes");
        for path in &self.others {
            sets.push((file_name(path), measure(path, &solver)?));
        }

        let mean = |set: &[Replayed], of: fn(&Replayed) -> u32| {
            set.iter().map(of).map(f64::from).sum::<f64>() / set.len() as f64
        };
        let changes = |set| mean(set, |level| level.box_changes);
        let mut table = Table::default();
        let mut making = Some([run.wall, run.cpu].map(|spent| time(spent.as_secs_f64())));
        for (name, set) in &sets {
            let [wall, cpu] = making.take().unwrap_or_default();
            table.push([
                ("set", name.clone()),
                ("levels", set.len().to_string()),
                ("made in", wall),
                ("CPU", cpu),
                ("mean pushes", format!("{:.1}", mean(set, |level| level.length.pushes))),
                ("mean box changes", format!("{:.2}", changes(set))),
                ("forged / this", ratio(changes(&sets[0].1), changes(set))),
            ]);
        }
        print!("{table}");
        Ok(())
    }
}

/// Solves each level afresh by pushes and then moves, without any solution that the file stores.
fn measure(file: &Path, solver: &Path) -> Result<Vec<Replayed>> {
    let boards = Board::read_all(file, solver)?;
    let bare = NamedTempFile::new()?;
    fs::write(&bare, boards.iter().map(|board| format!("{board}\n")).collect::<String>())?;
    let solve = Contestant::ours(solver, "solve --optimize pushes-moves --format json");
    let results = solve.answer(bare.path())?;
    let measures = results.lines().zip(&boards).map(|(line, board)| {
        let json: Value = serde_json::from_str(line)?;
        ensure!(json["optimal"] == true, "not proven: {line}");
        let replayed = json["solution"].as_str().and_then(|lurd| board.replay(lurd));
        replayed.with_context(|| format!("does not replay: {line}"))
    });
    measures.collect()
}
