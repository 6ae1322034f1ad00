//! How promising a state looks. Less is better.

use grid_core::{Cell, CellSet, Words};

use super::configuration::Weights;
use crate::board::{BoxMove, Problem, Spot, WALL};
use crate::cpu::accelerated;
use crate::heuristic::{Counter, Distances, Novelty, Windows, per_doubling};

/// Stands for a target that is out of a box's reach.
const FAR: i32 = 200;
/// A move is taken to add at most this to the distance, since the box may find another target.
const MOST_DETOUR: i32 = 3;
/// Boxes more than so many cells apart are all alike for locality.
const FARTHEST: usize = 4;
/// After a move, the box and those that it displaces swap targets at most this often.
const MOST_SWAPS: usize = 4;
/// Sets of placed boxes are counted by their hashes, in a table of this size.
const COUNTERS: usize = 1 << 14;
const NOVELTY_COUNTERS: usize = 1 << 16;
/// A box's coming to a cell is counted as a kind of move, after the four directions.
const ARRIVAL: u64 = 4;

/// What a move adds to its state's rating.
pub(super) struct Change {
    pub total: i32,
    /// The part of it that is for having been played before.
    pub penalty: u8,
    pub counter: Counter,
}

/// Rates the states of one search.
pub(super) struct Evaluator<'a, W: Words> {
    problem: &'a Problem<W>,
    distances: &'a Distances,
    windows: &'a Windows,
    weights: Weights,
    /// By the hash of a set of placed boxes, the states that had it.
    counts: Vec<u32>,
    novelty: Novelty,
    /// How far the state last rated is from the end, in loose boxes' worth. A finer measure would
    /// make old moves new too often.
    boxes_to_go: i32,
    /// By spot, the target of each box of that state.
    targets: Vec<u16>,
}

impl<'a, W: Words> Evaluator<'a, W> {
    pub fn new(
        problem: &'a Problem<W>,
        distances: &'a Distances,
        windows: &'a Windows,
        weights: Weights,
    ) -> Self {
        let novelty = Novelty::new(if weights.old_move > 0 { NOVELTY_COUNTERS } else { 1 });
        let counts = vec![0; COUNTERS];
        let targets = vec![0; problem.board.sides.table_len()];
        Self { problem, distances, windows, weights, counts, novelty, boxes_to_go: 0, targets }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.counts[..]) + size_of_val(&self.targets[..]) + self.novelty.bytes()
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

    /// Rates a new state in which a box has just come to `moved`, and counts it. `None` if it is dead.
    #[inline(always)]
    pub fn rate(&mut self, boxes: &CellSet<W>, assigned: &[Spot], moved: Cell) -> Option<i32> {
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
        self.boxes_to_go = estimate / weights.loose.max(1);
        let count = &mut self.counts[placed.salted_hash(0) as usize % COUNTERS];
        *count = count.saturating_add(1);
        let mut rating = estimate
            + per_doubling(*count, weights.staleness)
            + weights.euler_number * board.euler_number(&(&board.floor - boxes));
        if weights.unfillable > 0 {
            rating += weights.unfillable * problem.unfillable(&placed).len() as i32;
        }
        if weights.old_state > 0 {
            let counter = self.meet(boxes, moved, ARRIVAL);
            rating += self.novelty.penalty(counter, weights.old_state);
            self.novelty.count(counter);
        }
        Some(rating)
    }

    /// For a `step` from the state last rated, which a move from `last` led to, unless that is a
    /// wall. `None` if the box could then reach no target.
    #[inline(always)]
    pub fn change(&mut self, boxes: &CellSet<W>, step: BoxMove, last: Cell) -> Option<Change> {
        let (Problem { board, search, targets, .. }, weights) = (self.problem, self.weights);
        let (from, to) = board.sides.of_move(*search, step);
        let target = self.distances.is_live(to).then(|| self.targets[from.index()].into())?;
        let detour = MOST_DETOUR.min(self.steps(to, target) - self.steps(from, target));
        let loosened =
            i32::from(targets.contains(step.from)) - i32::from(targets.contains(step.to));
        let mut total = weights.distance * detour + weights.loose * loosened;
        if weights.locality > 0 && last != WALL {
            let (here, there) = (board.layout.position(last), board.layout.position(step.from));
            let apart = here.row.abs_diff(there.row).max(here.column.abs_diff(there.column));
            total += weights.locality * apart.saturating_sub(1).min(FARTHEST) as i32;
        }
        if weights.old_move == 0 {
            return Some(Change { total, penalty: 0, counter: Counter::default() });
        }
        let counter = self.meet(boxes, step.from, step.direction as u64);
        let penalty = self.penalty(counter);
        Some(Change { total: total + i32::from(penalty), penalty, counter })
    }

    /// What it costs now to play a move again.
    #[inline]
    pub fn penalty(&self, counter: Counter) -> u8 {
        self.novelty.penalty(counter, self.weights.old_move) as u8
    }

    #[inline]
    pub fn count_move(&mut self, counter: Counter) {
        self.novelty.count(counter);
    }

    #[inline(always)]
    fn meet(&mut self, boxes: &CellSet<W>, centre: Cell, kind: u64) -> Counter {
        let counter = self.novelty.counter(self.windows.surroundings(boxes.view(), centre), kind);
        self.novelty.meet(counter, self.boxes_to_go);
        counter
    }

    #[inline]
    fn steps(&self, spot: Spot, target: usize) -> i32 {
        capped(self.distances.from(spot)[target])
    }
}

#[inline]
fn capped(steps: u16) -> i32 {
    FAR.min(steps.into())
}
