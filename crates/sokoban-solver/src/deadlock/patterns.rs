//! Learned deadlock patterns: small sets of boxes that are dead wherever the other boxes are.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use grid_core::{Cell, CellSet, Words};

use crate::board::Board;
use crate::cpu::accelerated;

/// A rough count, for sizing the index.
const BOXES_PER_PATTERN: usize = 12;
const LANES: usize = 8;

/// No state that has all of `boxes`, and the player in `region`, can be solved.
#[derive(Clone)]
pub(super) struct Pattern<W> {
    pub boxes: CellSet<W>,
    pub region: CellSet<W>,
}

impl<W: Words> Pattern<W> {
    #[inline]
    fn matches(&self, boxes: &CellSet<W>, player: Cell) -> bool {
        self.boxes.is_subset(boxes) && self.region.contains(player)
    }
}

/// Every pattern that any search in one direction has learned, in order.
pub(crate) struct PatternLibrary<W> {
    patterns: Mutex<Vec<Pattern<W>>>,
    /// Read without the lock, to see whether there is anything new.
    len: AtomicUsize,
}

impl<W> Default for PatternLibrary<W> {
    fn default() -> Self {
        Self { patterns: Mutex::default(), len: 0.into() }
    }
}

/// Some patterns, in groups that one vector instruction can rule out.
#[derive(Clone, Default)]
struct Groups {
    /// Their [folded](CellSet::folded) boxes. The last group is filled up with every bit.
    folds: Vec<[u64; LANES]>,
    /// Their places among the known patterns.
    places: Vec<u32>,
}

impl Groups {
    fn push(&mut self, folded: u64, place: u32) {
        let (group, lane) = (self.places.len() / LANES, self.places.len() % LANES);
        self.folds.resize(group + 1, [u64::MAX; LANES]);
        self.folds[group][lane] = folded;
        self.places.push(place);
    }
}

/// One search's indexed copy of the [`PatternLibrary`].
pub(crate) struct Patterns<W> {
    library: Arc<PatternLibrary<W>>,
    known: Vec<Pattern<W>>,
    /// For each cell, the patterns with a box there.
    by_cell: Vec<Groups>,
    /// Here, in the library and in the index.
    bytes_each: usize,
}

impl<W: Words> Patterns<W> {
    pub(super) fn new(board: &Board<W>, library: Arc<PatternLibrary<W>>) -> Self {
        let bytes_each = 2 * (size_of::<Pattern<W>>() + 2 * board.heap_bytes())
            + BOXES_PER_PATTERN * size_of::<(u64, u32)>();
        Self { library, known: Vec::new(), by_cell: Vec::new(), bytes_each }
    }

    pub fn len(&self) -> u32 {
        self.known.len() as u32
    }

    /// Whether a pattern is in the state in which a box has joined `others` on `cell`, and has
    /// that box.
    #[inline(always)]
    pub fn matches(&self, others: &CellSet<W>, cell: Cell, player: Cell) -> bool {
        let listed = self.by_cell.get(cell.index()).filter(|listed| !listed.places.is_empty());
        let Some(Groups { folds, places }) = listed else { return false };
        accelerated!(move || {
            let absent = !(others.folded() | 1 << (cell.0 % 64));
            let fits = |folded: &u64| folded & absent == 0;
            for (group, folds) in folds.iter().enumerate() {
                if folds.iter().fold(false, |any, folded| any | fits(folded)) {
                    let boxes = others.with(cell);
                    for (lane, folded) in folds.iter().enumerate() {
                        if fits(folded)
                            && let Some(&place) = places.get(group * LANES + lane)
                            && self.known[place as usize].matches(&boxes, player)
                        {
                            return true;
                        }
                    }
                }
            }
            false
        })
    }

    /// Whether any pattern is in this state.
    pub fn matches_anywhere(&self, boxes: &CellSet<W>, player: Cell) -> bool {
        boxes.iter().any(|cell| self.matches(boxes, cell, player))
    }

    /// Whether a pattern other than the first `checked` is in this state.
    pub fn matches_since(&self, checked: u32, boxes: &CellSet<W>, player: Cell) -> bool {
        self.known[checked as usize..].iter().any(|pattern| pattern.matches(boxes, player))
    }

    pub(super) fn bytes(&self) -> usize {
        self.known.len() * self.bytes_each + size_of_val(&self.by_cell[..])
    }

    pub(super) fn publish(&mut self, pattern: Pattern<W>) {
        let mut patterns = self.library.patterns.lock().unwrap_or_else(PoisonError::into_inner);
        patterns.push(pattern);
        self.library.len.store(patterns.len(), Relaxed);
        drop(patterns);
        self.catch_up();
    }

    /// Takes in what other searches have published.
    #[inline]
    pub(super) fn catch_up(&mut self) {
        if self.library.len.load(Relaxed) > self.known.len() {
            self.index_new_patterns();
        }
    }

    fn index_new_patterns(&mut self) {
        let patterns = self.library.patterns.lock().unwrap_or_else(PoisonError::into_inner);
        for pattern in &patterns[self.known.len()..] {
            let (folded, place) = (pattern.boxes.folded(), self.known.len() as u32);
            self.by_cell.resize(64 * pattern.boxes.words().len(), Groups::default());
            pattern.boxes.iter().for_each(|cell| self.by_cell[cell.index()].push(folded, place));
            self.known.push(pattern.clone());
        }
    }
}
