//! The moves that a beam search has yet to make, by layer and by their distance from the solution.

use std::collections::VecDeque;

use grid_core::{Cell, Direction};

/// A bucket keeps this many moves for each that may be made, since some turn out old or dead.
const SPARES: usize = 3;

/// A move from an expanded state.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub price: u64,
    /// A guess, with random low bits to break ties.
    pub score: i64,
    pub parent: u32,
    pub from: Cell,
    pub direction: Direction,
}

struct Bucket {
    candidates: Vec<Candidate>,
    /// No worse score has a chance.
    threshold: i64,
}

/// Hands out its buckets in order: a layer at a time, and in each the nearest class first.
pub(super) struct Frontier {
    classes: usize,
    /// `None` keeps every move, in no order.
    width: Option<usize>,
    buckets: VecDeque<Bucket>,
    /// The number of the first of `buckets`.
    first: usize,
    len: usize,
    most: usize,
    pub has_dropped_any: bool,
}

impl Frontier {
    pub fn new(classes: usize, width: Option<usize>) -> Self {
        let buckets = VecDeque::new();
        Self { classes, width, buckets, first: 0, len: 0, most: 0, has_dropped_any: false }
    }

    /// A move for a layer that is over joins the current one.
    #[inline]
    pub fn push(&mut self, layer: usize, class: usize, candidate: Candidate) {
        let number = layer * self.classes + class.min(self.classes - 1);
        let place = number.saturating_sub(self.first);
        if place >= self.buckets.len() {
            self.buckets
                .resize_with(place + 1, || Bucket { candidates: Vec::new(), threshold: i64::MAX });
        }
        let Bucket { candidates, threshold } = &mut self.buckets[place];
        if candidate.score >= *threshold {
            return;
        }
        candidates.push(candidate);
        self.len += 1;
        self.most = self.most.max(self.len);
        if let Some(kept) = self.width.map(|it| it * SPARES).filter(|it| candidates.len() > 2 * it)
        {
            *threshold = candidates.select_nth_unstable_by_key(kept, |it| it.score).1.score;
            self.len -= candidates.len() - kept;
            candidates.truncate(kept);
            self.has_dropped_any = true;
        }
    }

    /// Swaps the next bucket's moves into `moves`, the best first, and returns their layer.
    pub fn pop(&mut self, moves: &mut Vec<Candidate>) -> Option<usize> {
        if self.len == 0 {
            return None;
        }
        while self.buckets[0].candidates.is_empty() {
            self.buckets.pop_front();
            self.first += 1;
        }
        moves.clear();
        std::mem::swap(moves, &mut self.buckets[0].candidates);
        self.len -= moves.len();
        if self.width.is_some() {
            moves.sort_unstable_by_key(|candidate| candidate.score);
        }
        Some(self.first / self.classes)
    }

    /// How many of the moves that it last handed out may be made.
    pub fn width(&self) -> Option<usize> {
        self.width.map(
            |width| if self.first.is_multiple_of(self.classes) { 1 + width / 8 } else { width },
        )
    }

    /// A bucket has room for twice its moves, and for more once it has been cut.
    pub fn bytes(&self) -> usize {
        3 * self.most * size_of::<Candidate>() + self.buckets.len() * size_of::<Bucket>()
    }
}
