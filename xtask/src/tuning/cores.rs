//! What more cores would give, by replaying the restarts of one thread. It is a simulation.
//!
//! A strategy has its share of the cores, and a restart at most one. The run ends with the restart
//! that won on one thread. A later one might win sooner, which this cannot see. Nor does it see that
//! a restart learns less from those beside it than from those before, or that cores share memory.

use std::collections::BTreeMap;

use anyhow::Result;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::levels::Levels;
use super::trial::{Request, Strategy, Trial};
use crate::bench::contestant::Build;
use crate::bench::table::{Table, median};

const CORES: [(&str, f64); 3] = [("2 cores", 2.0), ("8 cores", 8.0), ("64 cores", 64.0)];
/// A level counts if it takes between this part of the most work and all of it.
const PARTS_OF_WORK: u64 = 10;

#[derive(clap::Args)]
pub struct Cores {
    #[command(flatten)]
    collection: Levels,
    /// Try so many of the levels that are held out
    #[arg(long, default_value_t = 200)]
    levels: usize,
    #[command(flatten)]
    request: Request,
    #[command(flatten)]
    build: Build,
}

impl Cores {
    pub fn run(self) -> Result<()> {
        let solver = self.build.program("sokoban-solver")?;
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.collection.seed);
        let mut by_winner = BTreeMap::<String, Vec<(f64, Strategy)>>::new();
        for board in self.collection.read(&solver, true)?.iter().take(self.levels) {
            let (score, strategies) =
                Trial::new(board, &mut random).run(&solver, &self.request, "")?;
            let winner = strategies.into_iter().find(|it| it.won && !it.restarts.is_empty());
            if let Some(winner) = winner.filter(|_| score.work * PARTS_OF_WORK >= self.request.work)
            {
                for name in [&winner.name, "any"] {
                    by_winner
                        .entry(name.into())
                        .or_default()
                        .push((score.work as f64, winner.clone()));
                }
            }
        }
        let mut table = Table::default();
        for (name, runs) in &by_winner {
            let last = runs
                .iter()
                .map(|(_, it)| it.restarts[it.restarts.len() - 1] as f64 / it.work as f64);
            let mut row = vec![
                ("won by", name.clone()),
                ("levels", runs.len().to_string()),
                ("its last restart", format!("{:.0}%", 100.0 * median(last))),
            ];
            for (title, cores) in CORES {
                let time = |(work, it): &(f64, Strategy)| replay(it, cores * it.work as f64 / work);
                let speed =
                    runs.iter().map(|run| run.0).sum::<f64>() / runs.iter().map(time).sum::<f64>();
                row.push((title, format!("{speed:.2}x")));
            }
            table.push(row);
        }
        print!("{table}");
        Ok(())
    }
}

/// When its last restart ends on so many `cores`, in the work of one core.
fn replay(strategy: &Strategy, cores: f64) -> f64 {
    let setup = strategy.work.saturating_sub(strategy.restarts.iter().sum());
    let (mut copies, mut end) = (vec![setup; cores.ceil() as usize], 0);
    for work in &strategy.restarts {
        let first_free = copies.iter_mut().min().expect("it has a core");
        *first_free += work;
        end = *first_free;
    }
    end as f64 * copies.len() as f64 / cores
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_restart_goes_faster_than_one_core() {
        let (name, family) = Default::default();
        let strategy =
            Strategy { name, family, work: 101, won: true, restarts: vec![20, 10, 30, 40] };
        assert_eq!(
            [0.5, 1.0, 2.0, 64.0].map(|it| replay(&strategy, it)),
            [202.0, 101.0, 61.0, 41.0]
        );
    }
}
