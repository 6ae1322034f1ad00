//! The long loop of a maze, measured once so that no walk has to go round it.
//!
//! Cut the loop at a corridor cell, and take a shortest walk from one side of the cut to the
//! other. A corridor cell of that walk is a *gate* if no way leads round it. A walk that leaves the
//! stretch between two gates by one of them, and comes back by the other, takes the loop's length
//! less the stretch's, wherever in the stretch the box stands.

use super::flood::Flood;
use super::maze::{Cell, Maze, Table};

/// How many cuts [`Ring::find`] compares.
const CUTS_TRIED: usize = 12;

/// A loop through a corridor cell, and its gates. A maze may have none, and any is as exact as
/// any other: the choice only affects speed.
#[derive(Default)]
pub struct Ring {
    flood: Flood,
    /// The cells of the shortest loop, by place. The cut is at place 0, and again at the end.
    path: Vec<Cell>,
    /// A cell's place on the path, or one that it is joined to with no gate between; else 0.
    places: Table<u16>,
    /// For each place, the farthest that a way beside the path leads to from there.
    bypasses: Vec<u16>,
    /// The gates' places, in order. The cut is the first and the last.
    gates: Vec<u16>,
    /// For each place round the loop, the index of the last gate that is not beyond it.
    gate_at: Vec<u16>,
}

pub enum Location {
    Gate,
    Within(Stretch),
}

/// The part of a ring from one gate to the next.
pub struct Stretch {
    pub gates: [Cell; 2],
    /// The cells just outside the gates.
    pub fences: [Cell; 2],
    /// The steps from one gate to the other by the rest of the loop.
    pub way_round: u32,
}

impl Ring {
    pub fn of(maze: &Maze) -> Self {
        let mut ring = Self::default();
        ring.find(maze);
        ring
    }

    /// Tries cuts from all over `maze`, and keeps the loop with the most gates.
    pub fn find(&mut self, maze: &Maze) {
        let cells = (0..maze.floor().len() as u16).map(Cell);
        let cuts: Vec<_> = cells.filter(|&cell| maze.is_corridor(cell)).collect();
        let spread = cuts.iter().step_by(cuts.len() / CUTS_TRIED + 1);
        let best = spread.max_by_key(|&&cut| {
            self.survey(maze, cut);
            self.gates.len()
        });
        self.survey(maze, best.copied().unwrap_or_default());
    }

    /// Measures the shortest loop through `cut`. There is none unless that is a corridor cell.
    pub fn survey(&mut self, maze: &Maze, cut: Cell) {
        self.path.clear();
        self.gates.clear();
        self.gate_at.clear();
        if !maze.is_corridor(cut) {
            return;
        }
        let mut sides = maze.floor_beside(cut);
        let (Some(ahead), Some(behind)) = (sides.next(), sides.next()) else { return };
        self.flood.load(maze);
        self.flood.run(ahead, [cut], |_| false);
        let Some(between) = self.flood.distance(behind) else { return };
        self.trace_path(maze, cut, behind, between as u16 + 1);
        self.trace_bypasses(maze);
        self.mark_gates(maze);
    }

    /// Follows the flood back from `last`, which is at `last_place`.
    fn trace_path(&mut self, maze: &Maze, cut: Cell, last: Cell, last_place: u16) {
        self.path.resize(usize::from(last_place) + 2, cut);
        self.places.fill(maze, 0);
        let (steps, mut cell) = (maze.steps().0, last);
        for place in (1..=last_place).rev() {
            (self.path[usize::from(place)], self.places[cell]) = (cell, place);
            let is_before =
                |&next: &Cell| self.flood.distance(next) == Some(u32::from(place).wrapping_sub(2));
            cell = steps.iter().map(|&step| cell.step(step)).find(is_before).unwrap_or(cut);
        }
    }

    /// Gives each cell off the path the least place beside it, and notes the places that it joins.
    fn trace_bypasses(&mut self, maze: &Maze) {
        self.bypasses.clear();
        self.bypasses.resize(self.path.len(), 0);
        let steps = maze.steps().0;
        for &cell in self.flood.reached() {
            if self.places[cell] == 0 {
                let beside = steps.iter().map(|&step| self.places[cell.step(step)]);
                let (least, most) = beside
                    .filter(|&place| place != 0)
                    .fold((u16::MAX, 0), |(least, most), place| {
                        (place.min(least), place.max(most))
                    });
                self.places[cell] = least;
                let bypass = &mut self.bypasses[usize::from(least)];
                *bypass = most.max(*bypass);
            }
        }
    }

    fn mark_gates(&mut self, maze: &Maze) {
        let (length, mut bypassed_to) = (self.path.len() as u16 - 1, 0);
        for (place, (&cell, &bypass)) in (0..length).zip(self.path.iter().zip(&self.bypasses)) {
            if place >= bypassed_to && maze.is_corridor(cell) {
                self.gates.push(place);
            }
            bypassed_to = bypassed_to.max(bypass);
            self.gate_at.push(self.gates.len() as u16 - 1);
        }
        self.gates.push(length);
    }

    /// The steps in one lap; 0 with no loop.
    pub fn length(&self) -> u32 {
        self.gate_at.len() as u32
    }

    /// Two corridor cells far apart on the loop. A small edit leaves at least one fit for a cut.
    pub fn cuts(&self) -> [Cell; 2] {
        let cell = |at| self.gates.get(at).map_or(Cell(0), |&place| self.path[usize::from(place)]);
        [cell(0), cell(self.gates.len() / 2)]
    }

    /// Where `cell` stands, if it is on the ring.
    #[inline]
    pub fn locate(&self, cell: Cell) -> Option<Location> {
        let place = usize::from(self.places[cell]);
        let at = usize::from(*self.gate_at.get(place)?);
        let (from, to) = (usize::from(self.gates[at]), usize::from(self.gates[at + 1]));
        if self.path[from] == cell {
            return Some(Location::Gate);
        }
        let length = self.gate_at.len();
        let way_round = (length - (to - from)) as u32;
        let before = if from == 0 { length - 1 } else { from - 1 };
        let after = if to == length { 1 } else { to + 1 };
        let gates = [self.path[from], self.path[to]];
        let fences = [self.path[before], self.path[after]];
        // With a shorter way round, a fence would stand on the other gate.
        let is_usable = place != 0 && way_round >= 2;
        is_usable.then_some(Location::Within(Stretch { gates, fences, way_round }))
    }
}
