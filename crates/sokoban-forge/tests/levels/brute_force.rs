//! A breadth-first search forward, a layer for each push, with no pruning.

use rustc_hash::{FxHashMap, FxHashSet};
use sokoban_solver::{Direction, Level, Tile};

/// Cells are numbered in reading order. A forged level has a border, so no step leaves the board.
#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    player: u8,
    /// In order.
    boxes: Vec<u8>,
    last_pushed: Option<u8>,
}

/// The fewest pushes, and the fewest box changes with that many.
pub fn best(level: &Level) -> (u32, u32) {
    let width = level.size().width as u8;
    let number = |cell: sokoban_solver::Position| cell.row as u8 * width + cell.column as u8;
    let mut floor = [false; 256];
    for (cell, &tile) in level.tiles().iter() {
        floor[usize::from(number(cell))] = tile != Tile::Wall;
    }
    let goals: Vec<_> = level.goals().map(number).collect();
    let boxes = level.boxes().map(number).collect();
    let start = State { player: number(level.player()), boxes, last_pushed: None };

    let mut seen = FxHashSet::default();
    let mut layer = FxHashMap::from_iter([(start, 0)]);
    for pushes in 0.. {
        assert!(!layer.is_empty(), "no solution to\n{level}");
        let solved = layer.iter().filter(|(state, _)| state.boxes == goals);
        if let Some(&changes) = solved.map(|(_, changes)| changes).min() {
            return (pushes, changes);
        }
        seen.extend(layer.keys().cloned());
        for (state, changes) in std::mem::take(&mut layer) {
            for next in after_one_push(&state, floor, width) {
                if !seen.contains(&next) {
                    let changes = changes + u32::from(state.last_pushed != Some(next.player));
                    let fewest = layer.entry(next).or_insert(changes);
                    *fewest = changes.min(*fewest);
                }
            }
        }
    }
    unreachable!("the positions run out first")
}

fn after_one_push(state: &State, floor: [bool; 256], width: u8) -> Vec<State> {
    let past = |cell: u8, way| match way {
        Direction::Left => cell - 1,
        Direction::Right => cell + 1,
        Direction::Up => cell - width,
        Direction::Down => cell + width,
    };
    let (mut unvisited, mut to_visit, mut found) = (floor, vec![state.player], Vec::new());
    while let Some(cell) = to_visit.pop() {
        for way in Direction::ALL {
            let player = past(cell, way);
            if let Some(index) = state.boxes.iter().position(|&at| at == player) {
                let to = past(player, way);
                if floor[usize::from(to)] && !state.boxes.contains(&to) {
                    let mut boxes = state.boxes.clone();
                    boxes[index] = to;
                    boxes.sort_unstable();
                    found.push(State { player, boxes, last_pushed: Some(to) });
                }
            } else if std::mem::take(&mut unvisited[usize::from(player)]) {
                to_visit.push(player);
            }
        }
    }
    found
}
