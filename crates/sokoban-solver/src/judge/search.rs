//! A* over pushes, with a stack for each estimate of the total.
//!
//! Stacks break ties toward the deepest state, so a tight bound leads straight to the goal. The
//! player's region is flooded only when a state is taken, and most states never are.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::bits::{self, Bits, STEPS};
use super::bound::Bound;
use super::puzzle::{PushCount, Puzzle};

/// Room for the states of most levels, so that the tables seldom grow.
const USUAL_STATES: usize = 200;

/// Every cell of `puzzle` that the player cannot reach must be a wall.
pub fn fewest_pushes(puzzle: &Puzzle, most_states: usize) -> PushCount {
    let bound = Bound::new(puzzle.walls, puzzle.goals);
    let Some(estimate) = bound.pushes_left(puzzle.boxes) else { return PushCount::Unsolvable };
    let mut open = Open::new(estimate);
    open.add(estimate, puzzle.boxes, puzzle.player.trailing_zeros() as usize, 0);
    // For each placing of the boxes, the player's regions that have been expanded.
    let mut expanded: HashMap<Bits, Bits, BuildHasherDefault<FoldHasher>> =
        HashMap::with_capacity_and_hasher(USUAL_STATES, BuildHasherDefault::default());

    while let Some(State { boxes, player, pushes, .. }) = open.take() {
        if boxes == puzzle.goals {
            return PushCount::Fewest(pushes.into());
        }
        let regions = expanded.entry(boxes).or_insert(0);
        if *regions >> player & 1 != 0 {
            continue;
        }
        let reach = bits::flood(1 << player, !(puzzle.walls | boxes));
        *regions |= reach;
        if open.states.len() > most_states {
            return PushCount::Unknown;
        }
        for step in STEPS {
            let room_ahead = (bound.live & !boxes).rotate_right(step);
            for from in bits::members(boxes & reach.rotate_left(step) & room_ahead) {
                let pushed: Bits = 1 << from;
                let after = boxes ^ pushed ^ pushed.rotate_left(step);
                if let Some(left) = bound.pushes_left(after) {
                    open.add(pushes + 1 + left, after, from, pushes + 1);
                }
            }
        }
    }
    PushCount::Unsolvable
}

#[derive(Clone, Copy)]
struct State {
    boxes: Bits,
    /// The next state down its stack.
    below: u32,
    pushes: u16,
    player: u8,
}

/// The states that wait, as linked stacks in one vector.
struct Open {
    states: Vec<State>,
    /// The top of the stack for each estimate, from `first_estimate`.
    tops: Vec<u32>,
    first_estimate: u16,
    /// Every stack before this one is empty.
    lowest: usize,
}

const BOTTOM: u32 = u32::MAX;

impl Open {
    fn new(first_estimate: u16) -> Self {
        let (states, tops) = (Vec::with_capacity(USUAL_STATES), vec![BOTTOM; 64]);
        Self { states, tops, first_estimate, lowest: 0 }
    }

    /// `estimate` must be at least that of the last state taken.
    #[inline]
    fn add(&mut self, estimate: u16, boxes: Bits, player: usize, pushes: u16) {
        let stack = usize::from(estimate - self.first_estimate);
        if stack >= self.tops.len() {
            self.tops.resize(2 * stack, BOTTOM);
        }
        let below = std::mem::replace(&mut self.tops[stack], self.states.len() as u32);
        self.states.push(State { boxes, below, pushes, player: player as u8 });
    }

    #[inline]
    fn take(&mut self) -> Option<State> {
        while *self.tops.get(self.lowest)? == BOTTOM {
            self.lowest += 1;
        }
        let state = self.states[self.tops[self.lowest] as usize];
        self.tops[self.lowest] = state.below;
        Some(state)
    }
}

/// Hashes a board with one wide multiplication, folded so that every bit counts at both ends.
#[derive(Default)]
struct FoldHasher(u64);

impl Hasher for FoldHasher {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word) * 0x9e37_79b9_7f4a_7c15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
