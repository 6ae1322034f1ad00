//! The two rules that prune the forge's A*. Neither loses a solution with the fewest pushes.

use grid_core::Direction::{self, Down, Left, Right, Up};

use super::draft::Draft;
use crate::cells::{Bitboard, Cells};

/// Whether a box off a goal can never move. Boxes that could move are taken off the board until
/// none can, which only makes room for the others.
#[inline]
pub(super) fn is_frozen<const WORDS: usize>(
    draft: &Draft<WORDS>,
    live: Cells<WORDS>,
    mut boxes: Cells<WORDS>,
) -> bool {
    while !boxes.is_subset(&draft.goals) {
        let free = draft.floor - boxes;
        let along = |one, other| {
            free.shifted(one) & free.shifted(other) & (live.shifted(one) | live.shifted(other))
        };
        let movable = boxes & (along(Left, Right) | along(Up, Down));
        if movable.is_empty() {
            return true;
        }
        boxes -= movable;
    }
    false
}

/// The boxes of a PI-corral (Damgaard, in YASS), if there is one. Only they need be pushed now.
///
/// Some box of it has to move. Whichever moves first can only go inward, and can do so already. That
/// takes no floor from the pushes before it, so it may as well come first.
#[inline]
pub(super) fn corral<const WORDS: usize>(
    draft: &Draft<WORDS>,
    live: Cells<WORDS>,
    boxes: Cells<WORDS>,
    region: Cells<WORDS>,
) -> Option<Cells<WORDS>> {
    let is_pi_corral = |area: &Cells<WORDS>| {
        let fence = boxes & area;
        let goes_inward = |way: Direction| {
            let pushable =
                (fence & (draft.floor - area).shifted(way)).shifted(way) & (live - fence);
            pushable.is_subset(&(region.shifted(way).shifted(way) & area))
        };
        area.intersects(&(boxes ^ draft.goals)) && Direction::ALL.into_iter().all(goes_inward)
    };
    let mut unseen = draft.floor - boxes - region;
    while !unseen.is_empty() {
        let inside = unseen.lowest().flood(unseen);
        unseen -= inside;
        let fenced = inside | inside.neighbours() & boxes;
        if is_pi_corral(&fenced) {
            return Some(fenced & boxes);
        }
        let merged = fenced.flood(draft.floor - region);
        if merged != fenced && is_pi_corral(&merged) {
            return Some(merged & boxes);
        }
    }
    None
}
