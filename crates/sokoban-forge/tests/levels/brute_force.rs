//! A breadth-first search forward, a layer for each push, with no pruning.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use sokoban_solver::{Direction, Level, Tile};

/// Cells are numbered in reading order. A forged level has a border, so no step leaves the board.
#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    player: u8,
    /// In order.
    boxes: Vec<u8>,
}

/// The fewest pushes, and the fewest moves with that many.
pub fn best(level: &Level) -> (u32, u32) {
    let width = level.size().width as u8;
    let number = |cell: sokoban_solver::Position| cell.row as u8 * width + cell.column as u8;
    let mut floor = [false; 256];
    for (cell, &tile) in level.tiles().iter() {
        floor[usize::from(number(cell))] = tile != Tile::Wall;
    }
    let goals: Vec<_> = level.goals().map(number).collect();
    let boxes = level.boxes().map(number).collect();
    let start = State { player: number(level.player()), boxes };

    let mut seen = FxHashSet::default();
    let mut layer = FxHashMap::from_iter([(start, 0)]);
    for pushes in 0.. {
        assert!(!layer.is_empty(), "no solution to\n{level}");
        let solved = layer.iter().filter(|(state, _)| state.boxes == goals);
        if let Some(&moves) = solved.map(|(_, moves)| moves).min() {
            return (pushes, moves);
        }
        seen.extend(layer.keys().cloned());
        for (state, moves) in std::mem::take(&mut layer) {
            for (next, steps) in after_one_push(&state, floor, width) {
                if !seen.contains(&next) {
                    let moves = moves + steps;
                    let fewest = layer.entry(next).or_insert(moves);
                    *fewest = moves.min(*fewest);
                }
            }
        }
    }
    unreachable!("the positions run out first")
}

/// Each with the steps to it.
fn after_one_push(state: &State, floor: [bool; 256], width: u8) -> Vec<(State, u32)> {
    let past = |cell: u8, way| match way {
        Direction::Left => cell - 1,
        Direction::Right => cell + 1,
        Direction::Up => cell - width,
        Direction::Down => cell + width,
    };
    let (mut unvisited, mut to_visit, mut found) =
        (floor, VecDeque::from([(state.player, 1)]), Vec::new());
    while let Some((cell, steps)) = to_visit.pop_front() {
        for way in Direction::ALL {
            let player = past(cell, way);
            if let Some(index) = state.boxes.iter().position(|&at| at == player) {
                let to = past(player, way);
                if floor[usize::from(to)] && !state.boxes.contains(&to) {
                    let mut boxes = state.boxes.clone();
                    boxes[index] = to;
                    boxes.sort_unstable();
                    found.push((State { player, boxes }, steps));
                }
            } else if std::mem::take(&mut unvisited[usize::from(player)]) {
                to_visit.push_back((player, steps + 1));
            }
        }
    }
    found
}
