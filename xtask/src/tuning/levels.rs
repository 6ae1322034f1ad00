//! The levels to learn from, less those that are held out.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::Value;

use crate::bench::board::Board;
use crate::bench::contestant::Contestant;

/// Collections that bear their authors' names. One author's levels are alike, so all are held out together.
const AUTHORS: &str = "AC,Alberto,GhislainMartin,Gyjgw,KurtNittel,Laizhufu,Monry,SBMendonca,SergBelyaev,Spiros,YorkShen";

#[derive(clap::Args)]
pub struct Levels {
    /// A collection, whose levels are taken in a random order
    file: PathBuf,
    /// Leave out the levels whose titles start with one of these
    #[arg(long, default_value = AUTHORS, value_delimiter = ',', value_name = "PREFIXES")]
    hold_out: Vec<String>,
    /// Settles the order, the turns and the searches' seeds
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
}

impl Levels {
    /// Shuffled: those that are held out, or else the others.
    pub fn read(&self, solver: &Path, are_held_out: bool) -> Result<Vec<Board>> {
        let boards = Board::read_all(&self.file, solver)?;
        let rows = Contestant::ours(solver, "info {file} --format json").answer(&self.file)?;
        ensure!(
            rows.lines().count() == boards.len(),
            "{:?} has a level without a player",
            self.file
        );
        let mut wanted = Vec::new();
        for (board, row) in boards.into_iter().zip(rows.lines()) {
            let row: Value = serde_json::from_str(row)?;
            let title = row["title"].as_str().unwrap_or_default();
            if self.hold_out.iter().any(|prefix| title.starts_with(prefix)) == are_held_out {
                wanted.push(board);
            }
        }
        ensure!(!wanted.is_empty(), "{:?} has no such level; see --hold-out", self.file);
        wanted.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(self.seed));
        Ok(wanted)
    }
}
