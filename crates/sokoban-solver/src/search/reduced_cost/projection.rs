//! The part of a real solution that falls in one [`Relaxation`], as a win of that.
//!
//! It may pay more than the cheapest win, but it is sure to fit a solution. A box stays until its
//! last way out, so the win also tells where to park boxes that come back.

use grid_core::{Cell, CellSet, Words};

use super::prices::{PricedMove, Prices};
use super::relaxation::Relaxation;
use super::win::{Win, WinStep};
use crate::board::{Push, State};

pub(crate) fn project<W: Words>(
    prices: &Prices<W>,
    relaxation: &Relaxation<W>,
    solution: &[Push],
) -> Option<Win<W>> {
    let Relaxation { search, exits, board, .. } = relaxation;
    let problem = &prices.tables.problems[*search];
    let moves = search
        .moves_of(&board.layout, solution)
        .into_iter()
        .map(|step| prices.moves[*search].find(step));
    let mut moves: Vec<PricedMove> = moves.collect::<Option<_>>()?;
    let start = State { boxes: problem.origins.clone(), player: moves.first()?.stand };
    let mut absent = &problem.origins & exits;
    moves.retain(|step| !track(&mut absent, step.from, step.to));
    let (mut gone, mut steps) = ((&problem.targets & exits) - absent, Vec::new());
    for step in moves.into_iter().rev() {
        if !track(&mut gone, step.to, step.from) {
            steps.push(WinStep::Move(step));
        } else if !exits.contains(step.from) {
            gone.remove(step.from);
            steps.push(WinStep::Move(PricedMove { leaves: true, ..step }));
        }
    }
    Some(Win { start, steps })
}

/// Moves the member of `boxes` on `from`, and says whether there is one.
fn track<W: Words>(boxes: &mut CellSet<W>, from: Cell, to: Cell) -> bool {
    let is_member = boxes.contains(from);
    if is_member {
        boxes.remove(from);
        boxes.insert(to);
    }
    is_member
}
