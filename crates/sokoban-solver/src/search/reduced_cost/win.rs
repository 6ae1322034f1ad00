//! Ways to win a [`Relaxation`].

use grid_core::{Cell, Words};

use super::prices::PricedMove;
use super::relaxation::Relaxation;
use crate::board::State;
use crate::work::UNITS_PER_NODE;

/// One step of a way to win.
#[derive(Clone, Copy, Debug)]
pub(crate) enum WinStep {
    Move(PricedMove),
    /// The box on this cell vanishes for free, while the others stand still.
    Clear(Cell),
}

/// A way to win a relaxation.
#[derive(Clone)]
pub(crate) struct Win<W: Words> {
    pub(super) start: State<W>,
    /// Last first.
    pub(super) steps: Vec<WinStep>,
}

/// The moves among the `steps` of a win, in the order of play.
pub(super) fn moves_among(steps: &[WinStep]) -> Vec<PricedMove> {
    let moves = steps.iter().rev().filter_map(|step| match *step {
        WinStep::Move(step) => Some(step),
        WinStep::Clear(_) => None,
    });
    moves.collect()
}

/// Tries the `moves` of one state's win from another `start`, without those whose box is not there.
/// Gives the moves made, if they still win.
pub(super) async fn replay<W: Words>(
    relaxation: &Relaxation<'_, W>,
    start: &State<W>,
    moves: &[PricedMove],
) -> Option<Vec<PricedMove>> {
    let Relaxation { board, work, exits, .. } = relaxation;
    let (mut boxes, mut player, mut made) = (&start.boxes - exits, start.player, Vec::new());
    for step in moves {
        if !boxes.contains(step.from) {
            continue;
        }
        let is_blocked = boxes.contains(step.needs)
            || boxes.contains(step.stand)
            || player != step.stand && !board.connects(&boxes, player, step.stand);
        if is_blocked {
            let mut region = board.region(player, &boxes);
            work.spend(UNITS_PER_NODE * board.pace());
            relaxation.clear(&mut boxes, &mut region, &board.floor, &mut Vec::new()).await;
            if !boxes.contains(step.from) {
                continue;
            } else if boxes.contains(step.needs) || !region.contains(step.stand) {
                return None;
            }
        }
        (boxes, player) = (step.played(&boxes), step.after);
        made.push(*step);
        work.spend(board.pace());
        work.checkpoint().await;
    }
    let mut region = board.region(player, &boxes);
    relaxation.clear(&mut boxes, &mut region, &board.floor, &mut Vec::new()).await;
    relaxation.is_won(&boxes, &region).then_some(made)
}
