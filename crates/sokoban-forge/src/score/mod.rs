//! The exact scorer: the fewest steps that bring the box to each cell.
//!
//! Dijkstra's algorithm over (box, the side that the player stands on). Its edges are pushes and
//! the walks from side to side, and the [`Ring`] keeps each walk's flood to a few cells.

mod flood;
mod maze;
mod ring;
mod walk;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use grid_core::{ByDirection, Direction};

use flood::Flood;
use maze::Table;
pub use maze::{Cell, Maze, Start};
pub use ring::Ring;
use walk::{Sides, Walks};

/// Scratch space for scoring one maze after another without allocating.
#[derive(Default)]
pub struct Scorer {
    flood: Flood,
    costs: Table<ByDirection<Cost>>,
    /// For each state that a push led to, the state that the walk to that push began from.
    before: Table<ByDirection<Option<State>>>,
    open: BinaryHeap<Reverse<Entry>>,
}

/// The target that takes the most steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Farthest {
    pub steps: u32,
    pub target: Cell,
}

/// The box, and the side of it that the player stands on.
#[derive(Clone, Copy)]
struct State {
    the_box: Cell,
    side: Direction,
}

/// The fewest steps known to a state, and whether the walks from there are still to be made.
///
/// A state that a walk reached needs no walks of its own: they cannot beat those from the
/// state that it came from. So it sorts before a push of as many steps.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cost(u32);

impl Cost {
    const UNREACHED: Self = Self(u32::MAX);

    fn walked(steps: u32) -> Self {
        Self(steps << 1)
    }

    fn pushed(steps: u32) -> Self {
        Self(steps << 1 | 1)
    }

    fn is_walked(self) -> bool {
        self.0 & 1 == 0
    }
}

/// Steps and a state in one word, which sorts by steps.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry(u64);

impl Entry {
    fn new(steps: u32, State { the_box, side }: State) -> Self {
        Self(u64::from(steps) << 32 | u64::from(the_box.0) << 16 | side as u64)
    }

    fn unpack(self) -> (u32, State) {
        let (the_box, side) = (Cell((self.0 >> 16) as u16), Direction::ALL[self.0 as usize & 3]);
        ((self.0 >> 32) as u32, State { the_box, side })
    }
}

impl Scorer {
    /// Scores every target at once, and keeps the best. `None` if the box cannot be moved to any
    /// cell but the player's. `ring` must have been measured on `maze`.
    pub fn farthest(&mut self, maze: &Maze, ring: &Ring, start: Start) -> Option<Farthest> {
        let mut farthest = None;
        self.explore(maze, ring, start, |steps, State { the_box: target, .. }| {
            if target != start.player {
                farthest = Some(Farthest { steps, target });
            }
            false
        });
        farthest
    }

    /// The fewest steps that bring the box to `target`, and the pushes among them.
    pub fn pushes_to(
        &mut self,
        maze: &Maze,
        ring: &Ring,
        start: Start,
        target: Cell,
    ) -> Option<(u32, Vec<Direction>)> {
        let (steps, last) = self.explore(maze, ring, start, |_, state| state.the_box == target)?;
        let states = std::iter::successors(Some(last), |at| self.before[at.the_box][at.side]);
        let mut pushes: Vec<_> = states.map(|state| state.side.opposite()).collect();
        pushes.reverse();
        Some((steps, pushes))
    }

    /// Shows `is_last` the box's first arrival at each new cell, soonest first, until it holds.
    #[inline]
    fn explore(
        &mut self,
        maze: &Maze,
        ring: &Ring,
        start: Start,
        mut is_last: impl FnMut(u32, State) -> bool,
    ) -> Option<(u32, State)> {
        self.flood.load(maze);
        self.costs.fill(maze, ByDirection([Cost::UNREACHED; 4]));
        self.open.clear();
        let offsets = maze.steps().0;
        let sides_of = |the_box: Cell| Sides {
            the_box,
            cells: ByDirection(offsets.map(|step| the_box.step(step))),
        };

        let sides = sides_of(start.the_box);
        let walks = if sides.cells.0.contains(&start.player) {
            sides.walks(start.player, ring, &mut self.flood)
        } else {
            sides.walks_from_afar(start.player, &mut self.flood)
        };
        self.walk_and_push(0, None, sides, walks);

        while let Some(Reverse(entry)) = self.open.pop() {
            let (steps, state @ State { the_box, side }) = entry.unpack();
            let costs = self.costs[the_box];
            if costs[side] != Cost::pushed(steps) {
                continue;
            }
            let is_new_cell = !costs.0.iter().any(|cost| cost.is_walked());
            if is_new_cell && is_last(steps, state) {
                return Some((steps, state));
            }
            let sides = sides_of(the_box);
            if self.is_cornered(sides) {
                self.costs[the_box][side] = Cost::walked(steps);
            } else {
                let walks = sides.walks(sides.cells[side], ring, &mut self.flood);
                self.walk_and_push(steps, Some(state), sides, walks);
            }
        }
        None
    }

    #[inline]
    fn is_cornered(&self, sides: Sides) -> bool {
        let [left, up, right, down] = sides.cells.0.map(|cell| self.flood.is_wall(cell));
        (left | right) & (up | down)
    }

    /// Takes each walk that is the best way yet to its side, and then the push from that side.
    #[inline]
    fn walk_and_push(&mut self, steps: u32, from: Option<State>, sides: Sides, walks: Walks) {
        for side in Direction::ALL {
            let Some(steps) = walks[side].map(|walk| steps + walk) else { continue };
            if Cost::walked(steps) >= self.costs[sides.the_box][side] {
                continue;
            }
            self.costs[sides.the_box][side] = Cost::walked(steps);
            let the_box = sides.cells[side.opposite()];
            if !self.flood.is_wall(the_box) && Cost::pushed(steps + 1) < self.costs[the_box][side] {
                self.costs[the_box][side] = Cost::pushed(steps + 1);
                self.before[the_box][side] = from;
                self.open.push(Reverse(Entry::new(steps + 1, State { the_box, side })));
            }
        }
    }
}

#[cfg(test)]
mod tests;
