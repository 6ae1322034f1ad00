//! The puzzle inside one room, with the rest of the loop as a single long walk.

use grid_core::{Direction, Position, Size};

use super::Shape;

/// Stands for the loop's length. It dwarfs any walk inside a room, so laps count first.
pub const LAP: u32 = 1 << 10;

/// The room's cells come after these two.
const ENTRANCE: usize = 0;
const EXIT: usize = 1;

/// Every position of the player and the box in a room, and the moves between them.
pub struct Play {
    cells: Vec<Position>,
    /// From, to and steps. A position is `player * cells.len() + box`.
    moves: Vec<(usize, usize, u32)>,
}

impl Play {
    /// `length` is the steps through the room, from the entrance to `exit`.
    pub fn new(room: Shape, exit: Position, length: u32) -> Self {
        let cells: Vec<_> = [Shape::ENTRANCE, exit].into_iter().chain(room.cells()).collect();
        let beside = |cell: usize, way| {
            let to = Size::new(usize::MAX, usize::MAX).step(cells[cell], way)?;
            cells.iter().position(|&cell| cell == to)
        };
        let at = |player, the_box| player * cells.len() + the_box;
        let mut moves = Vec::new();
        for the_box in EXIT + 1..cells.len() {
            moves.push((at(ENTRANCE, the_box), at(EXIT, the_box), LAP - length));
            moves.push((at(EXIT, the_box), at(ENTRANCE, the_box), LAP - length));
            for player in (0..cells.len()).filter(|&player| player != the_box) {
                moves.extend(Direction::ALL.into_iter().filter_map(|way| {
                    let to = beside(player, way)?;
                    let box_to = if to == the_box { beside(to, way)? } else { the_box };
                    Some((at(player, the_box), at(to, box_to), 1))
                }));
            }
        }
        Self { cells, moves }
    }

    /// The steps from the box's coming in to its going out, and to the room's hardest target.
    pub fn steps_out_and_within(&self) -> [Option<u32>; 2] {
        let count = self.cells.len();
        let fewest = self.fewest_steps();
        let arrival = |cell: usize| fewest[cell..].iter().step_by(count).flatten().min().copied();
        [arrival(EXIT), (EXIT + 1..count).filter_map(arrival).max()]
    }

    /// From a box just pushed in, by Bellman and Ford's algorithm: there are few positions.
    fn fewest_steps(&self) -> Vec<Option<u32>> {
        let count = self.cells.len();
        let is_start = |at| at / count == ENTRANCE && self.cells[at % count] == Shape::ORIGIN;
        let mut fewest: Vec<_> = (0..count * count).map(|at| is_start(at).then_some(0)).collect();
        let mut improved = true;
        while std::mem::take(&mut improved) {
            for &(from, to, steps) in &self.moves {
                if let Some(steps) = fewest[from].map(|before| before + steps)
                    && fewest[to].is_none_or(|known| steps < known)
                {
                    (fewest[to], improved) = (Some(steps), true);
                }
            }
        }
        fewest
    }
}
