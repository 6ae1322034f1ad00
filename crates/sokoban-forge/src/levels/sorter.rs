//! Counts a set's levels, and puts them in its order.
//!
//! A curve's come in roughly rising order, so replacement selection sorts them without waiting for
//! all: a third of the set is held back, the easiest of those goes out when another comes,
//! and a level that is easier than one gone out is dropped.

use std::collections::BTreeMap;

use super::Forged;
use super::recipe::Order;
use super::spec::LESSON_PUSHES;

/// A short curve is held back whole.
const LEAST_HELD: u64 = 12;

/// Difficulty, pushes, and the order of arrival.
type Rank = (u32, u32, u64);

pub(super) struct Sorter {
    order: Order,
    count: u64,
    admitted: u64,
    held: BTreeMap<Rank, Forged>,
    last_out: Rank,
    bytes: usize,
}

impl Sorter {
    pub fn new(order: Order, count: u64) -> Self {
        Self { order, count, admitted: 0, held: BTreeMap::new(), last_out: (0, 0, 0), bytes: 0 }
    }

    /// Takes a level in, and gives out the easiest if enough are held.
    pub fn admit(&mut self, forged: Forged) -> Option<Forged> {
        if self.order == Order::AsMade {
            self.admitted += 1;
            return Some(forged);
        }
        let rank = (forged.analyzed_difficulty(), forged.solution.metrics().pushes, self.admitted);
        if rank < self.last_out {
            return None;
        }
        self.admitted += 1;
        // A lesson opens the curve, even if a longer level would have no more difficulty.
        if self.order == Order::Curve && self.admitted == 1 && rank.1 <= LESSON_PUSHES {
            self.last_out = rank;
            return Some(forged);
        }
        self.bytes += forged.bytes();
        self.held.insert(rank, forged);
        if self.order == Order::Sorted || self.held.len() as u64 <= LEAST_HELD.max(self.count / 3) {
            return None;
        }
        let (rank, easiest) = self.held.pop_first()?;
        self.last_out = rank;
        self.bytes -= easiest.bytes();
        Some(easiest)
    }

    pub fn is_complete(&self) -> bool {
        self.admitted >= self.count
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The levels still held, in order.
    pub fn rest(self) -> impl Iterator<Item = Forged> {
        self.held.into_values()
    }
}
