//! A cheap assignment of the loose boxes to the empty targets, where any live cell may be a target.

use grid_core::{Cell, CellSet, Words};

use super::distances::{Distances, LoneBox};
use crate::board::{BoxMove, Problem, Sides, Spot};
use crate::work::Work;

/// After a move, the box and those that it displaces swap targets at most this often.
const MOST_SWAPS: usize = 3;
const PAIRS_PER_UNIT: usize = 16;

/// A loose box, and the empty target that it is meant for.
#[derive(Clone, Copy)]
pub(crate) struct Pair {
    pub spot: Spot,
    pub target: Cell,
    pub steps: u16,
}

/// The distances from every spot to every cell that a box can be on.
pub(crate) struct Pairing {
    distances: Distances,
    /// For each of those cells, its place among them.
    columns: Vec<u16>,
}

impl Pairing {
    pub async fn new<W: Words>(problem: &Problem<W>, work: &Work) -> Self {
        let cells: Vec<Cell> =
            (&problem.live | &problem.origins | &problem.targets).iter().collect();
        let mut columns = vec![0; problem.board.layout.table_len()];
        cells.iter().zip(0..).for_each(|(cell, column)| columns[cell.index()] = column);
        let lone_box = LoneBox::new(&problem.board, problem.search);
        Self { distances: Distances::new(lone_box, &cells, None, work).await, columns }
    }

    /// An assignment that no swap of two targets improves.
    pub async fn assign<W: Words>(
        &self,
        sides: &Sides,
        boxes: &CellSet<W>,
        player: Cell,
        targets: &CellSet<W>,
        work: &Work,
    ) -> Vec<Pair> {
        let (loose, empty) = (boxes - targets, targets - boxes);
        let pair = |(cell, target)| self.pair(sides.spot(cell, player), target);
        let mut pairs: Vec<Pair> = loose.iter().zip(empty.iter()).map(pair).collect();
        let mut has_swapped = true;
        while std::mem::take(&mut has_swapped) {
            for place in 0..pairs.len() {
                has_swapped |= self.swap(&mut pairs, place);
                work.spend((1 + pairs.len() / PAIRS_PER_UNIT) as u64);
                work.checkpoint().await;
            }
        }
        pairs
    }

    /// Changes an assignment to `targets` for `step`.
    #[inline(always)]
    pub fn reassign<W: Words>(
        &self,
        problem: &Problem<W>,
        pairs: &mut Vec<Pair>,
        targets: &CellSet<W>,
        step: BoxMove,
    ) {
        let (left, entered) = problem.board.sides.of_move(problem.search, step);
        let own = if targets.contains(step.from) {
            self.pair(left, step.from)
        } else {
            let place = pairs.iter().position(|pair| pair.spot == left);
            pairs.swap_remove(place.expect("a loose box has a target"))
        };
        let moved = self.pair(entered, own.target);
        let changed = if !targets.contains(step.to) {
            pairs.push(moved);
            (moved.steps >= own.steps).then_some(pairs.len() - 1)
        } else {
            // The box that was meant for the target which is now filled takes over the other.
            let displaced = pairs.iter().position(|pair| pair.target == step.to);
            displaced.inspect(|&place| pairs[place] = self.pair(pairs[place].spot, own.target))
        };
        if let Some(place) = changed {
            (0..MOST_SWAPS).all(|_| self.swap(pairs, place));
        }
    }

    #[inline(always)]
    pub fn pair(&self, spot: Spot, target: Cell) -> Pair {
        let steps = self.distances.from(spot)[usize::from(self.columns[target.index()])];
        Pair { spot, target, steps: Distances::capped(steps) as u16 }
    }

    /// Makes the best swap of the box at `place` with another. False if none gains.
    fn swap(&self, pairs: &mut [Pair], place: usize) -> bool {
        let (own, mut best) = (pairs[place], (0, place));
        for (number, other) in pairs.iter().enumerate() {
            let most = i32::from(own.steps + other.steps)
                - i32::from(self.pair(own.spot, other.target).steps);
            if most > best.0 {
                let gain = most - i32::from(self.pair(other.spot, own.target).steps);
                best = best.max((gain, number));
            }
        }
        if best.0 > 0 {
            let other = pairs[best.1];
            pairs[place] = self.pair(other.spot, own.target);
            pairs[best.1] = self.pair(own.spot, other.target);
        }
        best.0 > 0
    }
}
