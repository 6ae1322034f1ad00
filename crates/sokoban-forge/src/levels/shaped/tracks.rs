//! Which boxes of a solution have to do with each other.

use crate::cells::{Bitboard, Cells, Push};

/// The cells that a box stands on, and those and the ones that it is pushed from.
#[derive(Clone, Copy)]
struct Track<const WORDS: usize> {
    cell: Cells<WORDS>,
    stood_on: Cells<WORDS>,
    needed: Cells<WORDS>,
    boxes: usize,
}

/// The boxes that `line` never pushes.
pub(super) fn idle<const WORDS: usize>(boxes: Cells<WORDS>, line: &[Push<WORDS>]) -> Cells<WORDS> {
    line.iter().fold(boxes, |idle, &(from, _)| idle - from)
}

/// The most boxes that are linked: one stands at some time on a cell that another needs. Groups
/// with no link are separate puzzles.
pub(super) fn most_linked<const WORDS: usize>(boxes: Cells<WORDS>, line: &[Push<WORDS>]) -> usize {
    let start = |cell| Track { cell, stood_on: cell, needed: cell, boxes: 1 };
    let mut tracks: Vec<_> = boxes.singles().map(start).collect();
    for &(from, way) in line {
        let track = tracks.iter_mut().find(|track| track.cell == from).expect("a box is there");
        track.cell = from.shifted(way);
        track.stood_on |= track.cell;
        track.needed = track.needed | track.cell | from.shifted(way.opposite());
    }
    let mut most = 0;
    while let Some(mut group) = tracks.pop() {
        while let Some(at) = tracks.iter().position(|other| {
            other.stood_on.intersects(&group.needed) || other.needed.intersects(&group.stood_on)
        }) {
            let other = tracks.swap_remove(at);
            group.stood_on |= other.stood_on;
            group.needed |= other.needed;
            group.boxes += other.boxes;
        }
        most = most.max(group.boxes);
    }
    most
}

#[cfg(test)]
mod tests {
    use grid_core::Direction::{Left, Right};
    use grid_core::Position;

    use super::*;

    #[test]
    fn boxes_are_linked_only_where_one_is_in_the_way_of_another() {
        let at = |column| Cells::<1>::single(Position::new(1, column));
        assert_eq!(most_linked(at(2) | at(4), &[(at(2), Left), (at(4), Right)]), 1);
        assert_eq!(most_linked(at(2) | at(4), &[(at(4), Right), (at(2), Right)]), 2);
        assert!(idle(at(2) | at(4), &[(at(4), Right)]) == at(2));
    }
}
