//! Dijkstra's search over single steps. It prunes nothing, and shares no code with the searches.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use grid_core::{Direction, Position};
use rustc_hash::FxHashSet;

use crate::cost::Cost;
use crate::level::{Level, Tile};
use crate::outcome::Objective;

/// The cost of the best solution, or [`Cost::INFINITE`]. The level has at most 128 cells.
pub(crate) fn optimum(level: &Level, objective: Objective) -> Cost {
    let size = level.size();
    let bit = |position: Position| 1u128 << (position.row * size.width + position.column);
    let floor = |from, way| size.step(from, way).filter(|&to| level.tiles()[to] != Tile::Wall);
    let (start, goals): (u128, u128) = (level.boxes().map(bit).sum(), level.goals().map(bit).sum());
    let mut open =
        BinaryHeap::from([Reverse((Cost::default(), start, level.player(), Past::default()))]);
    let mut seen = FxHashSet::default();
    while let Some(Reverse((cost, boxes, player, past))) = open.pop() {
        if boxes == goals {
            return cost;
        }
        if !seen.insert((boxes, player, past)) {
            continue;
        }
        for way in Direction::ALL {
            let Some(next) = floor(player, way) else { continue };
            let beyond = floor(next, way).filter(|&to| boxes & bit(to) == 0);
            let (boxes, pushed) = match beyond {
                _ if boxes & bit(next) == 0 => (boxes, None),
                Some(beyond) => (boxes ^ bit(next) ^ bit(beyond), Some((next, beyond))),
                None => continue,
            };
            let (step, past) = past.then(objective, way, pushed);
            open.push(Reverse((cost + step, boxes, next, past)));
        }
    }
    Cost::INFINITE
}

/// As much of the steps so far as the objective needs to count the next.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Past {
    way: Option<u8>,
    was_push: bool,
    last_box: Option<Position>,
}

impl Past {
    /// The cost of a step, which may have `pushed` a box from one cell to another.
    fn then(
        self,
        objective: Objective,
        way: Direction,
        pushed: Option<(Position, Position)>,
    ) -> (Cost, Self) {
        let (way, is_push, none) = (Some(way as u8), pushed.is_some(), Self::default());
        let (counts, past) = match objective {
            Objective::BoxLines => {
                let way = way.filter(|_| is_push);
                (is_push && way != self.way, Self { way, ..none })
            }
            Objective::BoxChanges => {
                let last_box = pushed.map(|(_, to)| to).or(self.last_box);
                (
                    pushed.is_some_and(|(from, _)| Some(from) != self.last_box),
                    Self { last_box, ..none },
                )
            }
            Objective::PushingSessions => {
                (is_push && !self.was_push, Self { was_push: is_push, ..none })
            }
            Objective::PlayerLines => (way != self.way, Self { way, ..none }),
            _ => return (objective.cost(is_push.into(), 1), none),
        };
        (Cost { first: counts.into(), second: 1 }, past)
    }
}
