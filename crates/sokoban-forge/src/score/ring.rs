//! The long loop of a maze, measured once so that no walk has to go round it.
//!
//! Cut the loop at a corridor cell and flood from one side of the cut. A corridor cell that is
//! alone at its distance is a *gate*: every walk from nearer cells to farther ones passes it. So a
//! walk that leaves the stretch between two gates by one of them, and is to come back by the
//! other, takes the loop's length less the stretch's, wherever in the stretch the box stands.

use super::flood::Flood;
use super::maze::{Cell, Maze};

/// How many cuts [`Ring::find`] compares.
const CUTS_TRIED: usize = 12;

/// A loop through a corridor cell, and its gates. A maze may have none, and any is as exact as
/// any other: the choice only affects speed.
#[derive(Default)]
pub struct Ring {
    /// Distances from the cell ahead of the cut.
    flood: Flood,
    /// In order round the loop. The cut is both the first and the last.
    gates: Vec<Gate>,
    /// For each place round the loop, the index of the last gate that is not beyond it.
    gate_at: Vec<u16>,
}

#[derive(Clone, Copy)]
struct Gate {
    cell: Cell,
    behind: Cell,
    ahead: Cell,
    /// Steps from the cut.
    place: u32,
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
        let cuts: Vec<_> = cells.filter(|&cell| maze.corridor(cell).is_some()).collect();
        let spread = cuts.iter().step_by(cuts.len() / CUTS_TRIED + 1);
        let best = spread.max_by_key(|&&cut| {
            self.survey(maze, cut);
            self.gates.len()
        });
        self.survey(maze, best.copied().unwrap_or_default());
    }

    /// Measures the shortest loop through `cut`. There is none unless that is a corridor cell.
    pub fn survey(&mut self, maze: &Maze, cut: Cell) {
        self.gates.clear();
        self.gate_at.clear();
        let Some([ahead, behind]) = maze.corridor(cut) else { return };
        self.flood.load(maze);
        self.flood.run(ahead, [cut], |_| false);
        let Some(last) = self.flood.distance(behind) else { return };

        self.gates.push(Gate { cell: cut, behind, ahead, place: 0 });
        self.gate_at.push(0);
        let place_of = |cell| self.flood.distance(cell).map(|distance| distance + 1);
        let layers = self.flood.reached().chunk_by(|&a, &b| place_of(a) == place_of(b));
        for (layer, place) in layers.zip(1..=last + 1) {
            if let [cell] = *layer
                && let Some([a, b]) = maze.corridor(cell)
            {
                let a_is_behind =
                    if place == 1 { a == cut } else { place_of(a) == Some(place - 1) };
                let (behind, ahead) = if a_is_behind { (a, b) } else { (b, a) };
                self.gates.push(Gate { cell, behind, ahead, place });
            }
            self.gate_at.push(self.gates.len() as u16 - 1);
        }
        self.gates.push(Gate { place: last + 2, ..self.gates[0] });
    }

    /// The steps in one lap; 0 with no loop.
    pub fn length(&self) -> u32 {
        self.gate_at.len() as u32
    }

    /// Two corridor cells far apart on the loop. A small edit leaves at least one fit for a cut.
    pub fn cuts(&self) -> [Cell; 2] {
        [0, self.gates.len() / 2].map(|at| self.gates.get(at).map_or(Cell(0), |gate| gate.cell))
    }

    /// Where `cell` stands, if it is on the ring.
    #[inline]
    pub fn locate(&self, cell: Cell) -> Option<Location> {
        if self.gates.first()?.cell == cell {
            return Some(Location::Gate);
        }
        // Side branches may reach farther than the loop does; they hang from its last stretch.
        let place = (self.flood.distance(cell)? + 1).min(self.length() - 1);
        let at = usize::from(self.gate_at[place as usize]);
        let (from, to) = (self.gates[at], self.gates[at + 1]);
        if from.cell == cell {
            return Some(Location::Gate);
        }
        let way_round = self.length() - (to.place - from.place);
        let (gates, fences) = ([from.cell, to.cell], [from.behind, to.ahead]);
        // With less, a fence would stand on the other gate.
        (way_round >= 2).then_some(Location::Within(Stretch { gates, fences, way_round }))
    }
}
