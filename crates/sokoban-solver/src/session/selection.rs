//! Which levels of some files a run is for.

use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use crate::report::counted;

/// Some levels of each file, by their places from 1. With no range it is all of them.
#[derive(Clone, Debug, Default)]
pub struct Selection(pub Vec<LevelRange>);

/// As in `3`, `7-9` or `40-`.
#[derive(Clone, Debug)]
pub struct LevelRange(RangeInclusive<usize>);

/// One of several runs of consecutive levels, so that joining their outputs gives the whole.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    /// From 1.
    number: u32,
    count: u32,
}

impl Selection {
    /// Which range is the first to have this level.
    pub fn rank(&self, number: usize) -> Option<usize> {
        self.0.iter().position(|range| range.0.contains(&number)).or(self.0.is_empty().then_some(0))
    }

    /// Whether the ranges were given from low to high.
    pub fn is_in_order(&self) -> bool {
        self.0.is_sorted_by_key(|range| *range.0.start())
    }

    /// `count` gives the levels of the longest file. It is asked only if there is a number to check.
    ///
    /// # Errors
    /// A message for the user, if a number is past its end.
    pub fn check(&self, count: impl FnOnce() -> usize) -> Result<(), String> {
        let named = self.0.iter().flat_map(|range| [*range.0.start(), *range.0.end()]);
        let highest = named.filter(|&number| number != usize::MAX).max();
        match highest.map(|highest| (highest, count())) {
            Some((highest, count)) if count < highest => {
                let levels = counted(count, "level", "levels");
                Err(format!("there is no level {highest}: the input has {levels}"))
            }
            _ => Ok(()),
        }
    }
}

impl FromStr for LevelRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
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
        if first <= last { Ok(Self(first..=last)) } else { Err("a range goes from low to high") }
    }
}

impl Shard {
    /// Its share of so many levels.
    pub fn of(self, levels: usize) -> Range<usize> {
        let end = |number| (levels as u64 * u64::from(number)).div_ceil(self.count.into()) as usize;
        end(self.number - 1)..end(self.number)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = |(number, count): (&str, &str)| {
            Some(Self { number: number.parse().ok()?, count: count.parse().ok()? })
        };
        let shard = text.split_once('/').and_then(parse);
        shard
            .filter(|shard| (1..=shard.count).contains(&shard.number))
            .ok_or("expected K/N with K from 1 to N, as in 3/8")
    }
}
