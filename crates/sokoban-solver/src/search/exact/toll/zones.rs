//! Where to cut a level in two games. Any zone that holds the goals gives a sound bound; a good one
//! has few boxes in each other's way across its edge.

use super::tolls::{Move, Tolls};
use crate::analysis::{Bits, Way};

/// The goals, and the floor within `margin` steps of them short of the boxes.
pub(super) fn near_goals<const W: usize>(tolls: &Tolls<W>, margin: u32) -> Bits<W> {
    let (board, floor) = (tolls.board, &tolls.floor);
    let (goals, empty) = (floor.set(&board.goals), floor.all - floor.set(&board.boxes));
    closed(tolls, (0..margin).fold(goals, |near, _| near | floor.beside(near) & empty))
}

/// The goals that no box leaves for free. Only a forward game can end at these.
pub(super) fn deepest_goals<const W: usize>(tolls: &Tolls<W>) -> Bits<W> {
    let passed = tolls.moves(Way::Push).filter(|step| step.toll == 0).map(|step| step.from);
    tolls.floor.set(&tolls.board.goals) - passed.collect()
}

/// `near`, and what boxes only reach through it.
fn closed<const W: usize>(tolls: &Tolls<W>, near: Bits<W>) -> Bits<W> {
    let moves: Vec<Move> = tolls.moves(Way::Push).filter(|step| !near.contains(step.to)).collect();
    let mut outside = tolls.floor.set(&tolls.board.boxes) - near;
    loop {
        let further: Bits<W> =
            moves.iter().filter(|step| outside.contains(step.from)).map(|step| step.to).collect();
        if further.is_subset(&outside) {
            return tolls.floor.all - outside;
        }
        outside |= further;
    }
}
