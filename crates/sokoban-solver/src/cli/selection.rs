//! The `--level` flag.

use std::ops::RangeInclusive;

use anyhow::{Result, bail};

use super::counted;

#[derive(clap::Args)]
pub struct Selection {
    /// Only these levels, counted from 1, as in 3,7-9,40-
    #[arg(long = "level", value_name = "RANGES", value_delimiter = ',', value_parser = parse_range)]
    ranges: Vec<RangeInclusive<usize>>,
}

impl Selection {
    pub fn contains(&self, number: usize) -> bool {
        self.ranges.is_empty() || self.ranges.iter().any(|range| range.contains(&number))
    }

    /// The selected ones of `puzzles`, each with its number.
    pub fn pick<T>(
        &self,
        puzzles: impl IntoIterator<Item = T>,
    ) -> impl Iterator<Item = (usize, T)> {
        (1..).zip(puzzles).filter(|&(number, _)| self.contains(number))
    }

    /// Refuses a number past the end of a file. `count` is asked only if there is one to check.
    pub fn check(&self, count: impl FnOnce() -> usize) -> Result<()> {
        let named = self.ranges.iter().flat_map(|range| [*range.start(), *range.end()]);
        let Some(highest) = named.filter(|&number| number != usize::MAX).max() else {
            return Ok(());
        };
        match count() {
            count if count < highest => {
                let levels = counted(count as u64, "level", "levels");
                bail!("there is no level {highest}: the input has {levels}")
            }
            _ => Ok(()),
        }
    }
}

fn parse_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let number = |text: &str| match text.trim().parse::<u32>() {
        Ok(0) => Err("levels are counted from 1"),
        Ok(number) => Ok(number as usize),
        Err(_) => Err("expected numbers and ranges, as in 3,7-9"),
    };
    let (first, last) = match text.split_once('-') {
        Some((first, "")) => (number(first)?, usize::MAX),
        Some((first, last)) => (number(first)?, number(last)?),
        None => (number(text)?, number(text)?),
    };
    if first <= last { Ok(first..=last) } else { Err("a range goes from low to high") }
}
