//! Turns the best junction of three players into the blocks to place.

use grid_core::{Direction, Position};

use crate::three::{Distances, Junction, Terrain};

/// Cells visited between two looks at the stop condition.
const STOP_INTERVAL: usize = 1 << 12;

/// The empty cells of the junction and of its three legs, or `None` if `stop` held first.
pub(crate) fn trace(
    terrain: &Terrain,
    junction: &Junction,
    stop: &dyn Fn() -> bool,
) -> Option<Vec<Position>> {
    let mut placed = Vec::with_capacity(junction.blocks as usize);
    placed.extend(Some(junction.cell).filter(|&cell| !terrain.is_block(cell)));
    for distances in &junction.distances {
        let mut walk = Walk { terrain, distances, unvisited: terrain.clone(), steps: 0, stop };
        let mut cell = junction.cell;
        let length = distances.get(terrain, cell).expect("the junction was reached");
        for distance in (0..length).rev() {
            cell = walk.find_gap(cell, distance)?;
            placed.push(cell);
        }
    }
    Some(placed)
}

/// A walk back to one player. It visits no block twice, so it is linear in the map.
struct Walk<'a> {
    terrain: &'a Terrain,
    distances: &'a Distances,
    unvisited: Terrain,
    steps: usize,
    stop: &'a dyn Fn() -> bool,
}

impl Walk<'_> {
    /// Crosses blocks from `start` to an empty cell at `distance`, one less than that of `start`.
    fn find_gap(&mut self, start: Position, distance: u32) -> Option<Position> {
        let mut open = std::collections::VecDeque::new();
        let mut cell = start;
        loop {
            for next in Direction::ALL.iter().filter_map(|&way| self.terrain.size().step(cell, way))
            {
                let found = self.distances.get(self.terrain, next);
                if found == Some(distance) && !self.terrain.is_block(next) {
                    return Some(next);
                }
                if found == Some(distance + 1) && self.unvisited.is_block(next) {
                    self.unvisited.set_block(next, false);
                    open.push_back(next);
                }
            }
            self.steps += 1;
            if self.steps.is_multiple_of(STOP_INTERVAL) && (self.stop)() {
                return None;
            }
            cell = open.pop_front().expect("the search came here over an empty cell");
        }
    }
}
