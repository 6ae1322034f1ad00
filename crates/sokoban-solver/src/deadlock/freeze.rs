//! Freeze deadlocks: boxes that hold each other in place.
//!
//! ```text
//! ######
//! # $$ #    Neither box can leave the wall, and each waits for the other to move along it.
//! ```

use grid_core::{Cell, CellSet, Direction, Words};

use crate::board::{Problem, SideSet, WALL};

/// A longer chain of boxes counts as free to move, which only misses deadlocks. The cap keeps the
/// test quick on boards crowded with boxes.
const LONGEST_CHAIN: usize = 8;

/// Whether a box on `cell` can never be pushed again among `others`, and it or a box that holds it
/// is off a goal. It says nothing of pulls.
#[inline(always)]
pub(crate) fn is_deadlock<W: Words>(problem: &Problem<W>, others: &CellSet<W>, cell: Cell) -> bool {
    // Walls alone hold a box only on a goal or a dead square.
    problem.is_forward()
        && (SideSet::of(&problem.board.layout, cell, others) != SideSet(0))
            | !problem.live.contains(cell)
        && hold(problem, others, cell, &mut [WALL; LONGEST_CHAIN], 0) == Hold::OffGoal
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Hold {
    Free,
    OnGoals,
    OffGoal,
}

/// Sound by asking which box of a frozen group moves first: while those before it in `chain` stay
/// put, this one has no push, except onto a dead square.
fn hold<W: Words>(
    problem: &Problem<W>,
    boxes: &CellSet<W>,
    cell: Cell,
    chain: &mut [Cell; LONGEST_CHAIN],
    depth: usize,
) -> Hold {
    if depth == LONGEST_CHAIN {
        return Hold::Free;
    }
    chain[depth] = cell;
    let mut worst = if problem.targets.contains(cell) { Hold::OnGoals } else { Hold::OffGoal };
    for axis in [Direction::Left, Direction::Up] {
        let sides = [problem.board.step(cell, axis), problem.board.step(cell, axis.opposite())];
        if sides.iter().any(|side| *side == WALL || chain[..depth].contains(side))
            || !sides.iter().any(|&side| problem.live.contains(side))
        {
            continue;
        }
        let mut held = Hold::Free;
        for side in sides {
            if held == Hold::Free && boxes.contains(side) {
                held = hold(problem, boxes, side, chain, depth + 1);
            }
        }
        if held == Hold::Free {
            return Hold::Free;
        }
        worst = worst.max(held);
    }
    worst
}
