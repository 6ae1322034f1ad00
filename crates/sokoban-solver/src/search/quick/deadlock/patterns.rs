//! Small sets of boxes that are proven dead wherever the other boxes are.

use std::sync::{Arc, Mutex};

use crate::search::quick::board::{Bits, Cell};

/// A rough count, for sizing the index.
const BOXES_PER_PATTERN: usize = 12;

/// No position that has all of `boxes`, and the player in `zone`, can be solved.
#[derive(Clone, Copy)]
pub(crate) struct Pattern<const N: usize> {
    pub boxes: Bits<N>,
    pub zone: Bits<N>,
}

impl<const N: usize> Pattern<N> {
    #[inline]
    fn matches(&self, boxes: &Bits<N>, player: Cell) -> bool {
        self.boxes.is_subset(boxes) && self.zone.contains(player)
    }
}

/// Every pattern that any thread has learned, in order.
#[derive(Default)]
pub(crate) struct Library<const N: usize>(Mutex<Vec<Pattern<N>>>);

/// One thread's indexed copy of the [`Library`].
pub(crate) struct Patterns<const N: usize> {
    library: Arc<Library<N>>,
    capacity: usize,
    known: Vec<Pattern<N>>,
    /// For each cell, the patterns with a box there: their folded boxes, and place in `known`.
    by_cell: Vec<Vec<(u64, u32)>>,
}

impl<const N: usize> Patterns<N> {
    /// Here, in the library and in the index.
    const BYTES_EACH: usize =
        3 * size_of::<Pattern<N>>() + BOXES_PER_PATTERN * size_of::<(u64, u32)>();

    pub fn new(table_len: usize, library: Arc<Library<N>>, bytes: usize) -> Self {
        let by_cell = vec![Vec::new(); table_len];
        Self { library, capacity: bytes / Self::BYTES_EACH, known: Vec::new(), by_cell }
    }

    pub fn bytes(&self) -> usize {
        self.known.len() * Self::BYTES_EACH + size_of_val(self.by_cell.as_slice())
    }

    pub fn len(&self) -> u32 {
        self.known.len() as u32
    }

    /// Whether a pattern that has a box on `cell` is in this position.
    #[inline]
    pub fn matches(&self, boxes: &Bits<N>, cell: Cell, player: Cell) -> bool {
        let absent = !boxes.folded();
        self.by_cell[cell.index()].iter().any(|&(folded, place)| {
            folded & absent == 0 && self.known[place as usize].matches(boxes, player)
        })
    }

    /// Whether any pattern is in this position.
    pub fn matches_anywhere(&self, boxes: &Bits<N>, player: Cell) -> bool {
        boxes.cells().any(|cell| self.matches(boxes, cell, player))
    }

    /// Whether a pattern other than the first `checked` is in this position.
    pub fn matches_since(&self, checked: u32, boxes: &Bits<N>, player: Cell) -> bool {
        self.known[checked as usize..].iter().any(|pattern| pattern.matches(boxes, player))
    }

    /// Publishes `pattern` if there is one, and takes in what other threads have published.
    pub fn exchange(&mut self, pattern: Option<Pattern<N>>) {
        let mut library = self.library.0.lock().expect("no thread panicked");
        if library.len() < self.capacity {
            library.extend(pattern);
        }
        for pattern in &library[self.known.len()..] {
            let entry = (pattern.boxes.folded(), self.len());
            pattern.boxes.cells().for_each(|cell| self.by_cell[cell.index()].push(entry));
            self.known.push(*pattern);
        }
    }
}
