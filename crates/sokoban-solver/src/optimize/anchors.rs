//! How far a state is from the known moves of a window.
//!
//! A state's *anchor* is the state of the known moves that it is most like, and its *strays* are
//! the boxes that are not where the anchor has them.

use grid_core::{Cell, CellSet};

use super::window::Window;
use crate::board::BoxMove;

/// The search for a later anchor ends at one with this many more strays than the best.
const PATIENCE: u16 = 3;

/// An anchor, by the known moves made before it, and a state's strays from it.
#[derive(Clone, Copy, Default)]
pub(super) struct Nearness {
    pub anchor: u32,
    pub strays: u16,
}

/// The boxes after each number of known moves.
pub(super) struct Anchors {
    words: usize,
    sets: Vec<u64>,
    /// Where each move takes a box from, and to.
    moves: Vec<(Cell, Cell)>,
}

impl Anchors {
    pub fn new(window: &Window) -> Self {
        let mut boxes = window.origins.clone();
        let mut sets = boxes.words().to_vec();
        let moves: Vec<_> = window.moves.iter().map(|step| (step.from, step.to)).collect();
        for &(from, to) in &moves {
            boxes.remove(from);
            boxes.insert(to);
            sets.extend_from_slice(boxes.words());
        }
        Self { words: boxes.words().len(), sets, moves }
    }

    /// For the state that `step` leads to. Only the old anchor and the next are tried.
    #[inline]
    pub fn after(&self, Nearness { anchor, strays }: Nearness, step: BoxMove) -> Nearness {
        if self.moves.get(anchor as usize) == Some(&(step.from, step.to)) {
            return Nearness { anchor: anchor + 1, strays };
        }
        let boxes = CellSet(&self.sets[anchor as usize * self.words..][..self.words]);
        let [leaves, joins] = [step.from, step.to].map(|cell| u16::from(boxes.contains(cell)));
        Nearness { anchor, strays: strays + leaves - joins }
    }

    /// The first of the nearest anchors to `boxes`, from one that is `known` onward.
    #[inline]
    pub fn nearest(&self, known: Nearness, boxes: CellSet<&[u64]>) -> Nearness {
        let (mut best, mut strays) = (known, known.strays);
        if strays == 0 {
            return best;
        }
        for (anchor, &(from, to)) in (known.anchor + 1..).zip(&self.moves[known.anchor as usize..])
        {
            strays = strays + u16::from(boxes.contains(from)) - u16::from(boxes.contains(to));
            if strays < best.strays {
                best = Nearness { anchor, strays };
            } else if strays >= best.strays + PATIENCE {
                break;
            }
        }
        best
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.sets[..]) + size_of_val(&self.moves[..])
    }
}
