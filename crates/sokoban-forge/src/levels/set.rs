//! Keeps repeats out of a set, and says when to give it up.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::forged::Candidates;
use super::{Ending, Forged};

/// A run ends after this many specs in a row miss the band, or this many give nothing new. Both
/// are multiplied by the misses that a level has cost so far, so that bad luck seldom ends one.
const MISSES_ALLOWED: u64 = 12;
const REPEATS_ALLOWED: u64 = 200;
/// The most that the set of hashes holds for each level, which is while it grows.
const BYTES_PER_LEVEL: usize = 32;

/// What a run remembers.
#[derive(Default)]
pub(super) struct Set {
    shapes: FxHashSet<u64>,
    pub specs: u64,
    most_pushes: u32,
    /// Specs that missed the band, up to the last new level.
    earlier_misses: u64,
    /// Specs since the last new level that missed the band, and that found nothing new in it.
    misses: u64,
    repeats: u64,
}

impl Set {
    pub fn bytes(&self) -> usize {
        self.shapes.len() * BYTES_PER_LEVEL
    }

    /// The best new level of the candidates, if it has one. Breaks when the run should be given up.
    pub fn admit(&mut self, candidates: Candidates) -> ControlFlow<Ending, Option<Forged>> {
        self.specs += 1;
        self.most_pushes = self.most_pushes.max(candidates.most_pushes);
        let missed = candidates.levels.is_empty();
        let new = candidates.levels.into_iter().rfind(|forged| self.shapes.insert(forged.shape));
        if new.is_some() {
            self.earlier_misses += self.misses;
            (self.misses, self.repeats) = (0, 0);
            return ControlFlow::Continue(new);
        }
        *(if missed { &mut self.misses } else { &mut self.repeats }) += 1;
        let patience = 1 + self.earlier_misses.div_ceil(self.shapes.len().max(1) as u64);
        if self.misses >= MISSES_ALLOWED * patience {
            ControlFlow::Break(Ending::OutOfTries { most_pushes: self.most_pushes })
        } else if self.repeats >= REPEATS_ALLOWED * patience {
            ControlFlow::Break(Ending::OnlyRepeats)
        } else {
            ControlFlow::Continue(None)
        }
    }
}
