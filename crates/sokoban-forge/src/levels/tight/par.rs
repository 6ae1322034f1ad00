//! The fewest moves among the solutions with the fewest pushes, by dynamic programming over those.

use std::collections::hash_map::Entry;

use grid_core::Direction;
use rustc_hash::FxHashMap;

use crate::cells::{Bitboard, Cells, Push};
use crate::levels::pulls::{PullSearch, State};

/// The position after a push, and the best way to it.
#[derive(Clone, Copy)]
struct Reached<const WORDS: usize> {
    boxes: Cells<WORDS>,
    /// The player stands where the box was.
    push: Push<WORDS>,
    moves: u32,
    parent: usize,
}

/// The pushes of such a solution of `start`, which is a state of the last run of `pulls`.
///
/// `floor` may be less than that run had, if it leaves a solution with as few pushes. Each such
/// solution is one on the larger floor too, so it takes only pushes that the run finds closer.
pub(super) fn par<const WORDS: usize>(
    pulls: &PullSearch<WORDS>,
    floor: Cells<WORDS>,
    start: State<WORDS>,
    player: Cells<WORDS>,
) -> Vec<Push<WORDS>> {
    let push = (player, Direction::Left);
    let mut reached = vec![Reached { boxes: start.boxes, push, moves: 0, parent: 0 }];
    let (mut layer, mut known) = (0..1, FxHashMap::default());
    for left in (0..start.pushes).rev() {
        for parent in layer.clone() {
            let Reached { boxes, push: (player, _), moves, .. } = reached[parent];
            for (ring, moves) in player.rings(floor - boxes).zip(moves + 1..) {
                for way in Direction::ALL {
                    let has_room = (floor - boxes).shifted(way.opposite());
                    for from in (ring.shifted(way) & boxes & has_room).singles() {
                        let boxes = boxes ^ from ^ from.shifted(way);
                        if pulls.pushes_left(boxes, from) != Some(left) {
                            continue;
                        }
                        let next = Reached { boxes, push: (from, way), moves, parent };
                        match known.entry((boxes, from)) {
                            Entry::Vacant(entry) => {
                                entry.insert(reached.len());
                                reached.push(next);
                            }
                            Entry::Occupied(at) if moves < reached[*at.get()].moves => {
                                reached[*at.get()] = next;
                            }
                            Entry::Occupied(_) => {}
                        }
                    }
                }
            }
        }
        layer = layer.end..reached.len();
    }
    let last = layer.min_by_key(|&at| reached[at].moves).expect("the floor leaves a solution");
    let line = std::iter::successors(Some(last), |&at| Some(reached[at].parent));
    let mut pushes: Vec<_> = line.take_while(|&at| at > 0).map(|at| reached[at].push).collect();
    pushes.reverse();
    pushes
}
