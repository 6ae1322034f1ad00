//! Which boxes of a solution have to do with each other.

use super::draft::Draft;
use super::symmetry::Symmetry;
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

/// How far `line` is from joining the halves of a symmetric level: the least steps from a linked group
/// to its own image. Two boxes are linked if one stands at some time on a cell that the other needs.
/// A level whose groups all keep clear of their images is one puzzle twice.
pub(super) fn gap<const WORDS: usize>(
    symmetry: Symmetry,
    Draft { floor, boxes, .. }: Draft<WORDS>,
    line: &[Push<WORDS>],
) -> usize {
    let start = |cell| Track { cell, stood_on: cell, needed: cell, boxes: 1 };
    let mut tracks: Vec<_> = boxes.singles().map(start).collect();
    for &(from, way) in line {
        let track = tracks.iter_mut().find(|track| track.cell == from).expect("a box is there");
        track.cell = from.shifted(way);
        track.stood_on |= track.cell;
        track.needed = track.needed | track.cell | from.shifted(way.opposite());
    }
    let mut gaps = Vec::new();
    while let Some(mut group) = tracks.pop() {
        while let Some(at) = tracks.iter().position(|other| {
            other.stood_on.intersects(&group.needed) || other.needed.intersects(&group.stood_on)
        }) {
            let other = tracks.swap_remove(at);
            group.stood_on |= other.stood_on;
            group.needed |= other.needed;
            group.boxes += other.boxes;
        }
        let images = symmetry.images(group.stood_on).fold(Cells::EMPTY, |all, image| all | image);
        let steps = group.needed.rings(floor).position(|ring| ring.intersects(&images));
        // A lone box on an axis joins nothing.
        gaps.push(steps.unwrap_or(0) + usize::from(group.boxes == 1 && boxes.len() > 1));
    }
    gaps.into_iter().min().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use grid_core::Direction::{Left, Right};
    use grid_core::{Position, Size};

    use super::*;

    #[test]
    fn boxes_are_linked_only_where_one_is_in_the_way_of_another() {
        let at = |column| Cells::<1>::single(Position::new(1, column));
        let size = Size::new(7, 3);
        let (floor, none, mirror) =
            (Cells::rectangle(size), Cells::EMPTY, Symmetry::all(size).next());
        let draft = Draft { floor, boxes: at(2) | at(4), player: none, goals: none, gates: none };
        assert!(gap(mirror.unwrap(), draft, &[(at(2), Left), (at(4), Right)]) > 0);
        assert_eq!(gap(mirror.unwrap(), draft, &[(at(4), Right), (at(2), Right)]), 0);
        assert!(idle(at(2) | at(4), &[(at(4), Right)]) == at(2));
    }
}
