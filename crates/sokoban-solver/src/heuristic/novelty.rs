//! Local novelty: how often a search has made the same move among the same nearby boxes.
//!
//! With many boxes, a best-first search tries a move that leads nowhere again in every arrangement
//! of the boxes elsewhere. Counting the move by its surroundings alone shows that it is old. The
//! count starts again in a state that is better than any in which the move was tried, as in the
//! novelty heuristics of Katz, Lipovetzky, Moshkovich and Tuisov (2017).

use grid_core::{Cell, CellSet, Position};

use crate::board::{Layout, WALL};
use crate::work::{Held, Work};

/// A window reaches so many rows and columns from its centre, but for its four corners.
const RADIUS: usize = 2;
const SIDE: usize = 2 * RADIUS + 1;
const CORNERS: [usize; 4] = [0, SIDE - 1, SIDE * (SIDE - 1), SIDE * SIDE - 1];
const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;

/// For each cell, the cells around it, as masks on a few words of a cell set.
pub(crate) struct Windows {
    /// A cell's masks run from its entry here to the next cell's.
    first: Vec<u32>,
    masks: Vec<(usize, u64)>,
    _held: Held,
}

impl Windows {
    pub async fn new(layout: &Layout, work: &Work) -> Self {
        let (cells, mut held) = (layout.cells(), work.hold());
        let (mut first, mut masks) = (vec![0], Vec::<(usize, u64)>::new());
        for centre in (0..layout.table_len()).map(|number| Cell(number as u16)) {
            let (Position { row, column }, start) = (layout.position(centre), masks.len());
            let is_floor = centre != WALL && cells[layout.position(centre)] == centre;
            for place in (0..SIDE * SIDE).filter(|place| is_floor && !CORNERS.contains(place)) {
                let [row, column] =
                    [row + place / SIDE, column + place % SIDE].map(|at| at.wrapping_sub(RADIUS));
                let at = Position::new(row, column);
                let cell = if cells.size().contains(at) { cells[at] } else { WALL };
                let (word, bit) = (cell.index() / 64, 1 << (cell.index() % 64));
                match masks[start..].iter_mut().find(|mask| mask.0 == word) {
                    _ if cell == WALL => {}
                    Some(mask) => mask.1 |= bit,
                    None => masks.push((word, bit)),
                }
            }
            first.push(masks.len() as u32);
            held.set(size_of_val(&first[..]) + masks.capacity() * size_of::<(usize, u64)>());
            work.spend(1);
            work.checkpoint().await;
        }
        Self { first, masks, _held: held }
    }

    /// A hash of `centre` and of the boxes around it.
    #[inline(always)]
    pub fn surroundings(&self, boxes: CellSet<&[u64]>, centre: Cell) -> u64 {
        let (first, end) = (self.first[centre.index()], self.first[centre.index() + 1]);
        let mix = |hash: u64, bits: u64| (hash ^ bits).wrapping_mul(MULTIPLIER).rotate_left(29);
        let masks = self.masks[first as usize..end as usize].iter();
        masks.fold(mix(0, centre.0.into()), |hash, &(word, mask)| mix(hash, boxes.0[word] & mask))
    }
}

/// Names something that is counted. Two things may share one, which only misleads a heuristic.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Counter(u16);

#[derive(Clone, Copy)]
struct Count {
    tries: u16,
    /// The least estimate of the states in which it was met.
    best: u16,
}

/// One search's counts.
pub(crate) struct Novelty {
    counts: Vec<Count>,
}

impl Novelty {
    /// With so many `counters`, which is a power of two up to 2¹⁶.
    pub fn new(counters: usize) -> Self {
        Self { counts: vec![Count { tries: 0, best: u16::MAX }; counters] }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.counts[..])
    }

    /// The counter of one `kind` of move in these `surroundings`.
    #[inline]
    pub fn counter(&self, surroundings: u64, kind: u64) -> Counter {
        let hash = (surroundings ^ kind).wrapping_mul(MULTIPLIER) >> 48;
        Counter(hash as u16 & (self.counts.len() - 1) as u16)
    }

    /// Starts the count again if `estimate`, of a state that has the move, is its best so far.
    #[inline]
    pub fn meet(&mut self, counter: Counter, estimate: i32) {
        let (count, best) = (&mut self.counts[usize::from(counter.0)], clamped(estimate));
        if best < count.best {
            *count = Count { tries: 0, best };
        }
    }

    #[inline]
    pub fn count(&mut self, counter: Counter) {
        let tries = &mut self.counts[usize::from(counter.0)].tries;
        *tries = tries.saturating_add(1);
    }

    /// `weight` for each doubling of the count.
    #[inline(always)]
    pub fn penalty(&self, counter: Counter, weight: i32) -> i32 {
        per_doubling(u32::from(self.counts[usize::from(counter.0)].tries) + 1, weight)
    }
}

/// `weight` times the logarithm of `count`, in steps of half a doubling.
#[inline(always)]
pub(crate) fn per_doubling(count: u32, weight: i32) -> i32 {
    weight * u64::from(count).pow(2).ilog2() as i32 / 2
}

#[inline]
fn clamped(estimate: i32) -> u16 {
    estimate.clamp(0, u16::MAX.into()) as u16
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reference::{known, plain};

    #[test]
    fn only_the_boxes_within_a_knights_move_are_surroundings() {
        for (level, _) in known::own().iter().step_by(3) {
            let (layout, work) = (plain::layout(level), Work::unlimited());
            let windows = work.complete(Windows::new(&layout, &work));
            for &centre in layout.floor().iter().step_by(7) {
                let hash = |boxes: &[Cell]| {
                    windows.surroundings(layout.set(boxes.iter().copied()).view(), centre)
                };
                for &other in layout.floor() {
                    let (a, b) = (layout.position(centre), layout.position(other));
                    let is_near =
                        a.row.abs_diff(b.row).pow(2) + a.column.abs_diff(b.column).pow(2) <= 5;
                    assert_eq!(hash(&[other]) != hash(&[]), is_near, "{a:?} {b:?}\n{level}");
                }
            }
        }
    }

    #[test]
    fn a_count_starts_again_only_in_a_better_state() {
        let mut novelty = Novelty::new(16);
        let counter = novelty.counter(7, 1);
        let penalties = [50, 50, 60, 50, 49].map(|estimate| {
            novelty.meet(counter, estimate);
            let penalty = novelty.penalty(counter, 4);
            novelty.count(counter);
            penalty
        });
        assert_eq!(penalties, [0, 4, 6, 8, 0]);
    }
}
