//! `cargo xtask compare`: whether one build or setting of the solver beats another.
//!
//! Both get each level, turned the same way and with the same seed. They are judged by counted work,
//! so a busy machine changes nothing. Wald's sequential test on the pairs that one side wins ends the
//! run as soon as it can tell.

use std::cmp::Ordering;
use std::path::PathBuf;

use anyhow::Result;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::levels::Levels;
use super::trial::{Request, Score, Trial};
use crate::bench::contestant::Build;

/// The share of the decided pairs that counts as better, and the chance of each kind of error.
const BETTER: f64 = 0.55;
const ERROR: f64 = 0.05;
/// Less of a difference in work is a draw.
const LEAST_RATIO: f64 = 1.05;
/// So little work says nothing of a search.
const EASY_WORK: u64 = 100_000;

/// Say whether a build or a setting of the solver beats another, by counted work
#[derive(clap::Args)]
pub struct Compare {
    #[command(flatten)]
    collection: Levels,
    /// Take the levels that are held out, and no others
    #[arg(long)]
    held_out: bool,
    /// The flags of `solve` to test, as in '--set fess.patience=50'
    #[arg(long, default_value = "", allow_hyphen_values = true, value_name = "FLAGS")]
    test: String,
    /// The flags to test them against
    #[arg(long, default_value = "", allow_hyphen_values = true, value_name = "FLAGS")]
    base: String,
    /// Test against this sokoban-solver [default: the same build]
    #[arg(long, value_name = "PROGRAM")]
    base_program: Option<PathBuf>,
    #[command(flatten)]
    request: Request,
    /// Give up after so many levels
    #[arg(long, default_value_t = 10_000)]
    levels: usize,
    #[command(flatten)]
    build: Build,
}

#[derive(Default)]
struct Tally {
    wins: u32,
    losses: u32,
}

impl Compare {
    /// Prints the verdict, which a commit that changes a search quotes.
    pub fn run(self) -> Result<()> {
        let program = self.build.program("sokoban-solver")?;
        let base = self.base_program.as_ref().map_or(Ok(program.clone()), std::path::absolute)?;
        let boards = self.collection.read(&program, self.held_out)?;
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.collection.seed);

        let (mut tally, mut ratios, mut levels) = (Tally::default(), Vec::new(), 0);
        for board in boards.iter().take(self.levels) {
            let trial = Trial::new(board, &mut random);
            let (test, _) = trial.run(&program, &self.request, &self.test)?;
            let (base, _) = trial.run(&base, &self.request, &self.base)?;
            levels += 1;
            if test.work.max(base.work) >= EASY_WORK && !(test.is_open && base.is_open) {
                ratios.push((test.work.max(1) as f64 / base.work.max(1) as f64).ln());
            }
            tally.add(test, base);
            eprint!("\r{levels} levels, {} won, {} lost", tally.wins, tally.losses);
            if tally.verdict().is_some() {
                break;
            }
        }
        eprintln!();
        let ratio = (ratios.iter().sum::<f64>() / ratios.len().max(1) as f64).exp();
        let (verdict, Tally { wins, losses }) = (tally.verdict().unwrap_or("undecided"), tally);
        println!(
            "{verdict}: {wins} won and {losses} lost of {levels} levels, with {ratio:.2} times the work"
        );
        Ok(())
    }
}

impl Tally {
    fn add(&mut self, test: Score, base: Score) {
        let (less, more) = (test.work.min(base.work), test.work.max(base.work));
        let is_close =
            test.is_open || more < EASY_WORK || (more as f64) < less as f64 * LEAST_RATIO;
        match (Score { work: if is_close { base.work } else { test.work }, ..test })
            .partial_cmp(&base)
        {
            Some(Ordering::Less) => self.wins += 1,
            Some(Ordering::Greater) => self.losses += 1,
            _ => {}
        }
    }

    /// Of two tests: better against even, and worse against even.
    fn verdict(&self) -> Option<&'static str> {
        let evidence = |wins, losses| {
            f64::from(wins) * (2.0 * BETTER).ln() + f64::from(losses) * (2.0 - 2.0 * BETTER).ln()
        };
        let (better, worse) = (evidence(self.wins, self.losses), evidence(self.losses, self.wins));
        let enough = ((1.0 - ERROR) / ERROR).ln();
        let verdicts = [("better", better), ("worse", worse), ("no different", -better.max(worse))];
        verdicts.into_iter().find(|&(_, evidence)| evidence >= enough).map(|(verdict, _)| verdict)
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;

    #[test]
    fn the_verdict_on_a_coin_is_seldom_wrong() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
        for (chance, right) in [(0.57, "better"), (0.43, "worse"), (0.5, "no different")] {
            let verdicts = (0..200).map(|_| {
                let mut tally = Tally::default();
                while tally.verdict().is_none() {
                    let [quick, slow] = [1, 2].map(|it| Score {
                        is_open: false,
                        length: 0,
                        gap: 0,
                        work: it * EASY_WORK,
                    });
                    if random.random_bool(chance) {
                        tally.add(quick, slow)
                    } else {
                        tally.add(slow, quick)
                    }
                }
                tally.verdict()
            });
            assert!(verdicts.filter(|&it| it == Some(right)).count() > 170, "{right}");
        }
    }
}
