//! How promising a state looks. Less is better.

use grid_core::{CellSet, Words};

use crate::board::{BoxMove, Problem, Spot};
use crate::cpu::accelerated;
use crate::heuristic::Distances;
use crate::search::move_queue::{Rating, Weights};

/// After a move, the box and those that it displaces swap targets at most this often.
const MOST_SWAPS: usize = 4;

/// Rates the states of one search.
pub(super) struct Evaluator<'a, W: Words> {
    problem: &'a Problem<W>,
    distances: &'a Distances,
    weights: Weights,
    /// By spot, the target of each box of the state last rated.
    targets: Vec<u16>,
}

impl<'a, W: Words> Evaluator<'a, W> {
    pub fn new(problem: &'a Problem<W>, distances: &'a Distances, weights: Weights) -> Self {
        Self { problem, distances, weights, targets: vec![0; problem.board.sides.table_len()] }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.targets[..])
    }

    /// Changes `assigned`, which has the box for each target, for `step`.
    #[inline(always)]
    pub fn reassign(&self, assigned: &mut [Spot], step: BoxMove) {
        let (from, to) = self.problem.board.sides.of_move(self.problem.search, step);
        let target =
            assigned.iter().position(|&spot| spot == from).expect("every box has a target");
        assigned[target] = to;
        let is_nearer = self.steps(to, target) < self.steps(from, target);
        if !is_nearer || self.problem.targets.contains(step.to) {
            (0..MOST_SWAPS).all(|_| self.swap(assigned, target));
        }
    }

    /// Makes the best swap of the box for `target` with another. False if none gains.
    pub fn swap(&self, assigned: &mut [Spot], target: usize) -> bool {
        accelerated!(|| {
            let capped = Distances::capped;
            let (own, mut best) = (self.distances.from(assigned[target]), (0, target));
            for (other, &spot) in assigned.iter().enumerate() {
                let theirs = self.distances.from(spot);
                let gain = capped(own[target]) + capped(theirs[other])
                    - capped(own[other])
                    - capped(theirs[target]);
                if gain > best.0 {
                    best = (gain, other);
                }
            }
            assigned.swap(target, best.1);
            best.0 > 0
        })
    }

    /// `None` if the state is dead.
    #[inline(always)]
    pub fn rate(&mut self, boxes: &CellSet<W>, assigned: &[Spot]) -> Option<Rating> {
        let (problem @ Problem { board, targets, .. }, weights) = (self.problem, self.weights);
        let layers = if weights.burial > 0 { problem.burial(boxes)? } else { 0 };
        let placed = boxes & targets;
        let mut distance = 0;
        for (target, &spot) in assigned.iter().enumerate() {
            distance += self.steps(spot, target);
            self.targets[spot.index()] = target as u16;
        }
        let estimate = weights.distance * distance
            + weights.loose * (assigned.len() - placed.len()) as i32
            + weights.burial * layers as i32;
        let mut total =
            estimate + weights.euler_number * board.euler_number(&(&board.floor - boxes));
        if weights.unfillable > 0 {
            total += weights.unfillable * problem.unfillable(&placed).len() as i32;
        }
        Some(Rating { estimate, total })
    }

    /// What `step` adds to the last rating. `None` if its box could then reach no target.
    #[inline(always)]
    pub fn change(&self, step: BoxMove) -> Option<i32> {
        let Problem { board, search, targets, .. } = self.problem;
        let (from, to) = board.sides.of_move(*search, step);
        let target = self.distances.is_live(to).then(|| self.targets[from.index()].into())?;
        Some(self.weights.change(step, targets, self.steps(to, target) - self.steps(from, target)))
    }

    #[inline]
    fn steps(&self, spot: Spot, target: usize) -> i32 {
        Distances::capped(self.distances.from(spot)[target])
    }
}
