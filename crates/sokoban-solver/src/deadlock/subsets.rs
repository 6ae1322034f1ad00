//! Small searches that prove a few boxes dead, and turn them into patterns.
//!
//! Taking boxes off the board never makes a state harder, so long as the rest may end on any
//! targets. A search here drops each box that gets free, and goes on with the rest. If it runs out
//! of moves, its boxes are dead wherever the others are.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use grid_core::{CellSet, Direction, Words};
use hashbrown::HashTable;
use rustc_hash::FxHashSet;

use super::freeze;
use super::patterns::{Pattern, Patterns};
use super::pi_corral::urgent_boxes;
use crate::board::{BoxMove, Problem, State};
use crate::parameters::named;
use crate::work::Work;

/// The search recurses once for each box.
const MOST_BOXES: usize = 48;
/// A search cannot be paused, so all its parts together get no more than some milliseconds.
const MOST_UNITS: u64 = 60_000;

/// When a box counts as free. Any choice is sound; they differ in what they find, and in cost.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    /// The corral search: a box is free when it is away from every corral.
    Corral,
    /// The deep deadlock search: a box is free when it has an open road to a target.
    Deep,
}

impl Depth {
    /// A search gives up after this many steps.
    fn most_steps(self, work: &Work) -> u32 {
        work.parameters()[match self {
            Self::Corral => named!("deadlock.corral_steps"),
            Self::Deep => named!("deadlock.deep_steps"),
        }]
    }

    fn units_per_step(self) -> u64 {
        match self {
            Self::Corral => 4,
            Self::Deep => 6,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Alive,
    Dead,
    Unknown,
}

/// Some boxes, and the player's region among them.
#[derive(Clone)]
struct Subset<W> {
    boxes: CellSet<W>,
    region: CellSet<W>,
}

impl<W: Words> Subset<W> {
    fn state(&self) -> State<W> {
        State::new(self.boxes.clone(), &self.region)
    }
}

pub(super) struct SubsetSearch<'a, W: Words> {
    problem: &'a Problem<W>,
    depth: Depth,
    patterns: &'a mut Patterns<W>,
    /// Hashes of subsets not proven dead. A collision can only hide a deadlock.
    spared: &'a mut FxHashSet<u64>,
    work: &'a Work,
    steps_left: u32,
    last_unit: u64,
    /// Whether there is memory for more patterns.
    pub learns: bool,
}

impl<'a, W: Words> SubsetSearch<'a, W> {
    pub fn new(
        problem: &'a Problem<W>,
        depth: Depth,
        patterns: &'a mut Patterns<W>,
        spared: &'a mut FxHashSet<u64>,
        work: &'a Work,
    ) -> Self {
        let (steps_left, last_unit) = (depth.most_steps(work), work.units() + MOST_UNITS);
        Self { problem, depth, patterns, spared, work, steps_left, last_unit, learns: true }
    }

    /// Whether `boxes` are dead for a player who can walk on `walk`. If so, a pattern says so from
    /// now on.
    pub fn is_dead(&mut self, boxes: CellSet<W>, walk: &CellSet<W>) -> bool {
        let subset = self.reduced(self.subset(boxes, walk.clone()));
        if subset.boxes.len() > MOST_BOXES {
            return false;
        }
        let fate = self.learn(&subset);
        if fate == Fate::Unknown {
            self.spared.insert(subset.state().key());
        }
        fate == Fate::Dead
    }

    fn subset(&self, boxes: CellSet<W>, walk: CellSet<W>) -> Subset<W> {
        let board = &self.problem.board;
        Subset { region: board.flood(walk, &(&board.floor - &boxes)), boxes }
    }

    /// Finds the fate of a reduced subset, and remembers it.
    fn learn(&mut self, subset: &Subset<W>) -> Fate {
        self.spend_step();
        let state = subset.state();
        if state.boxes.is_subset(&self.problem.targets) || self.spared.contains(&state.key()) {
            return Fate::Alive;
        }
        if self.patterns.matches_anywhere(&state.boxes, state.player) {
            return Fate::Dead;
        }
        let fate = self.search(subset);
        if fate == Fate::Alive {
            self.spared.insert(state.key());
        } else if fate == Fate::Dead
            && self.learns
            && !self.patterns.matches_anywhere(&state.boxes, state.player)
        {
            self.learn_smallest(subset);
        }
        fate
    }

    /// Learns a pattern for a dead subset, or for a part of it that is dead by itself.
    fn learn_smallest(&mut self, dead: &Subset<W>) {
        let (steps_left, least_steps) =
            (self.steps_left, self.work.parameters()[named!("deadlock.shrinking_steps")]);
        let has_smaller = dead.boxes.iter().any(|cell| {
            self.steps_left = self.depth.most_steps(self.work).max(least_steps);
            self.is_dead(dead.boxes.without(cell), &dead.region)
        });
        self.steps_left = steps_left;
        if !has_smaller {
            self.patterns
                .publish(Pattern { boxes: dead.boxes.clone(), region: dead.region.clone() });
        }
    }

    /// Tries the states of these boxes, the roomiest first, until one of the boxes gets free.
    fn search(&mut self, root: &Subset<W>) -> Fate {
        let (problem, board, known) = (self.problem, &self.problem.board, self.patterns.len());
        let (first, mut moves) = (root.state(), Vec::with_capacity(16));
        let mut subsets = Vec::with_capacity(16);
        subsets.push(root.clone());
        let mut seen = HashTable::with_capacity(16);
        seen.insert_unique(first.key(), (first.key(), 0), |entry| entry.0);
        let mut open = BinaryHeap::from([(0, Reverse(0))]);
        while let Some((_, Reverse(place))) = open.pop() {
            let Subset { boxes, region } = subsets[place].clone();
            if self.patterns.matches_since(known, &boxes, subsets[place].state().player) {
                continue;
            }
            let movers = urgent_boxes(problem, &boxes, &region, &board.empty());
            problem.list_moves(&movers, &region, &(&board.floor - &boxes), &mut moves);
            for &step @ BoxMove { from, to, after, .. } in &moves {
                let others = boxes.without(from);
                if freeze::is_deadlock(problem, &others, to)
                    || self.patterns.matches(&others, to, after)
                {
                    continue;
                }
                let moved = others.with(to);
                let next =
                    Subset { region: board.region_after(&region, step, &moved), boxes: moved };
                let key = next.state().key();
                self.spend_step();
                let is_same =
                    |other: &Subset<W>| other.boxes == next.boxes && other.region == next.region;
                if seen.find(key, |&(_, place)| is_same(&subsets[place])).is_some() {
                    continue;
                } else if self.steps_left == 0 || self.work.units() > self.last_unit {
                    return Fate::Unknown;
                }
                self.steps_left -= 1;
                seen.insert_unique(key, (key, subsets.len()), |entry| entry.0);
                let rest = self.reduced(next.clone());
                let goes_on = rest.boxes == next.boxes && !rest.boxes.is_subset(&problem.targets);
                subsets.push(next);
                if goes_on {
                    open.push((rest.region.len(), Reverse(subsets.len() - 1)));
                    continue;
                }
                let fate = self.learn(&rest);
                if fate != Fate::Dead
                    || self.patterns.matches_since(known, &first.boxes, first.player)
                {
                    return fate;
                }
            }
        }
        Fate::Dead
    }

    /// Drops the boxes that are free.
    fn reduced(&self, mut subset: Subset<W>) -> Subset<W> {
        loop {
            let kept = self.unfree(&subset);
            if kept == subset.boxes {
                return subset;
            }
            subset = self.subset(kept, subset.region);
        }
    }

    #[inline]
    fn unfree(&self, Subset { boxes, region }: &Subset<W>) -> CellSet<W> {
        let (problem, board) = (self.problem, &self.problem.board);
        if self.depth == Depth::Corral {
            return fence(problem, boxes, &(&board.floor - boxes - region));
        }
        let road = board.box_reach(problem.search.reversed(), &problem.targets & region, region);
        let movable = problem.movable(boxes, region, region);
        Direction::ALL.into_iter().fold(boxes.clone(), |kept, direction| {
            kept - ((board.shift(&road, direction.opposite()) | &problem.targets)
                & &movable[direction])
        })
    }

    fn spend_step(&self) {
        self.work.spend(self.depth.units_per_step() * self.problem.board.pace());
    }
}

/// The boxes that touch `corrals`, and the boxes that touch those.
#[inline]
pub(super) fn fence<W: Words>(
    problem: &Problem<W>,
    boxes: &CellSet<W>,
    corrals: &CellSet<W>,
) -> CellSet<W> {
    problem.board.beside(&(problem.board.beside(corrals) & boxes)) & boxes
}
