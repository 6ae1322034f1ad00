//! How the time and memory of reading a collection grow with its size.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use super::contestant::{Build, Contestant};
use super::table::{Table, mebibytes, ratio, time};

const TIME_LIMIT: Duration = Duration::from_secs(600);

#[derive(clap::Args)]
pub struct Info {
    /// A collection in plain text
    file: PathBuf,

    /// Read files made of this many copies of it
    #[arg(long, default_value = "100,1000", value_delimiter = ',')]
    copies: Vec<usize>,

    #[command(flatten)]
    build: Build,
}

impl Info {
    pub fn run(mut self) -> Result<()> {
        let info = Contestant::ours(&self.build.program("sokoban-solver")?, "info {file}");
        let text = fs::read(&self.file).with_context(|| format!("cannot read {:?}", self.file))?;
        let levels_per_copy = info.answer(&self.file)?.lines().count();
        let mut table = Table::default();
        // The largest goes last, since the rows read back here count toward a later run's peak.
        self.copies.sort_unstable();
        for copies in self.copies {
            let mut file = NamedTempFile::new()?;
            (0..copies).try_for_each(|_| file.write_all(&[&text[..], b"\n"].concat()))?;
            let (levels, bytes) = (levels_per_copy * copies, file.as_file().metadata()?.len());
            let run = info.run(Some(file.path()), &[], TIME_LIMIT)?;
            let rows = run.stdout.lines().count();
            ensure!((run.code, rows) == (Some(0), levels), "{rows} of {levels}: {}", run.stderr);
            table.push([
                ("levels", levels.to_string()),
                ("file", mebibytes(bytes)),
                ("wall", time(run.wall.as_secs_f64())),
                ("CPU", time(run.cpu.as_secs_f64())),
                ("peak", mebibytes(run.peak_bytes)),
                ("peak / file", ratio(run.peak_bytes as f64, bytes as f64)),
            ]);
        }
        print!("{table}");
        Ok(())
    }
}
