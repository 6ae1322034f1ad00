//! Boxes that hold each other in place.
//!
//! ```text
//! ######
//! # $$ #    Neither box can leave the wall, and each waits for the other to move along it.
//! ```

use grid_core::Direction;

use crate::analysis::{Board, Square};

/// A longer chain of boxes counts as free to move, which only misses deadlocks. The cap keeps the
/// test quick on boards crowded with boxes.
const LONGEST_CHAIN: usize = 8;

/// Whether the box on `square` can never move again, and it or a box that holds it is off a goal.
#[inline]
pub(crate) fn is_deadlock(board: &Board, square: Square, has_box: impl Fn(Square) -> bool) -> bool {
    let mut chain = [Square::WALL; LONGEST_CHAIN];
    hold(board, square, &has_box, &mut chain, 0) == Hold::OffGoal
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Hold {
    Free,
    OnGoals,
    OffGoal,
}

/// Sound by asking which box of a frozen group moves first: while those before it in `chain` stay
/// put, this one has no push, except onto a dead square.
fn hold(
    board: &Board,
    square: Square,
    has_box: &impl Fn(Square) -> bool,
    chain: &mut [Square; LONGEST_CHAIN],
    depth: usize,
) -> Hold {
    if depth == LONGEST_CHAIN {
        return Hold::Free;
    }
    chain[depth] = square;
    let mut worst = if board.is_goal(square) { Hold::OnGoals } else { Hold::OffGoal };
    for axis in [Direction::Left, Direction::Up] {
        let sides = [board.step(square, axis), board.step(square, axis.opposite())];
        if sides.iter().any(|side| *side == Square::WALL || chain[..depth].contains(side))
            || !sides.iter().any(|&side| board.is_live(side))
        {
            continue;
        }
        let mut held = Hold::Free;
        for side in sides {
            if held == Hold::Free && has_box(side) {
                held = hold(board, side, has_box, chain, depth + 1);
            }
        }
        if held == Hold::Free {
            return Hold::Free;
        }
        worst = worst.max(held);
    }
    worst
}
