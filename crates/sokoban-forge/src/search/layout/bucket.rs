//! The best few of the unfinished loops that have got equally far.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

/// A family may fill about one part in this many. Near copies of one path would crowd out the rest.
const FAMILIES: usize = 100;

/// What a [`Bucket`] needs to know of an entry.
pub trait Ranked: Copy {
    fn rank(&self) -> i32;
    /// Equal for entries with the same future. A clash only costs a candidate.
    fn fingerprint(&self) -> u64;
    /// Equal for entries that are likely to fail together, if that can be told.
    fn family(&self) -> Option<u32>;
}

pub struct Bucket<T> {
    entries: Vec<T>,
    /// No entry of this rank or less can be among the best any more.
    bar: i32,
}

impl<T> Default for Bucket<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), bar: i32::MIN }
    }
}

impl<T: Ranked> Bucket<T> {
    /// Holds at most twice `width` entries, so that sorting is rare.
    #[inline]
    pub fn offer(&mut self, entry: T, width: usize) {
        if entry.rank() > self.bar {
            self.entries.push(entry);
            if self.entries.len() >= 2 * width {
                self.cut(width);
            }
        }
    }

    /// Empties it, and gives its best `width` different entries.
    pub fn take(&mut self, width: usize) -> Vec<T> {
        self.cut(width);
        std::mem::take(self).entries
    }

    fn cut(&mut self, width: usize) {
        let mut order: Vec<_> =
            self.entries.iter().map(|entry| Reverse(entry.rank())).zip(0u32..).collect();
        order.sort_unstable();
        let (mut seen, mut families) = (FxHashSet::default(), FxHashMap::default());
        seen.reserve(width.min(order.len()));
        let mut best = Vec::with_capacity(order.len());
        for entry in order.into_iter().map(|(_, at)| &self.entries[at as usize]) {
            let members = entry.family().map(|family| families.entry(family).or_insert(0));
            let has_room = members.as_ref().is_none_or(|members| **members <= width / FAMILIES);
            if has_room && seen.insert(entry.fingerprint()) {
                members.into_iter().for_each(|members| *members += 1);
                best.push(*entry);
                if best.len() == width {
                    self.bar = entry.rank();
                    break;
                }
            }
        }
        self.entries = best;
    }
}
