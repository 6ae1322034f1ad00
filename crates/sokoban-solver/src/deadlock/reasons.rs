//! Reasons that a level is unsolvable which need no search, for its author to read.

use grid_core::Words;

use super::freeze;
use crate::board::{Problem, frozen_among, frozen_on_goals};
use crate::level::Level;
use crate::outcome::Unsolvable;

/// The first such reason in reading order, if there is one.
///
/// The board has more walls than the level, and its rules forbid a push onto a dead square. So a
/// box is called frozen, or said to reach no goal, only if that holds by the plain rules too.
pub(crate) fn simple_reason<W: Words>(level: &Level, forward: &Problem<W>) -> Option<Unsolvable> {
    let layout = &forward.board.layout;
    let off_goal = || layout.starts.iter().copied().filter(|&cell| !forward.targets.contains(cell));
    let dead = off_goal().find(|&cell| !forward.live.contains(cell));
    let held = || off_goal().find(|&cell| freeze::is_deadlock(forward, &forward.origins, cell));
    let at = layout.position(dead.or_else(held)?);

    let (inside, walls) = (level.inside(), frozen_on_goals(level));
    let is_alone = dead.is_some() && !walls.iter().any(|(cell, &is_wall)| is_wall && inside[cell]);
    Some(if frozen_among(level, level.tiles().map(|tile| tile.has_box()))[at] {
        Unsolvable::Frozen(at)
    } else if is_alone {
        Unsolvable::ReachesNoGoal(at)
    } else {
        Unsolvable::Deadlock(at)
    })
}
