//! When a box of a subset search counts as free, and is dropped.

use grid_core::Direction;

use crate::search::quick::board::{Bits, Course};

/// Any choice is sound. They differ in what they find, and in cost.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Freedom {
    /// It is away from every corral: a region that boxes shut the player out of.
    OffTheFence,
    /// It has an open road to a target.
    OpenRoad,
}

impl Freedom {
    /// The `boxes` that are not free.
    #[inline]
    pub fn unfree<const N: usize>(
        self,
        course: &Course<N>,
        boxes: Bits<N>,
        reach: Bits<N>,
    ) -> Bits<N> {
        let floor = &course.floor;
        if self == Self::OffTheFence {
            return fence(course, boxes, floor.all - boxes - reach);
        }
        let road = floor.spread(course.way.reversed(), course.targets & reach, reach);
        Direction::ALL.into_iter().fold(boxes, |kept, direction| {
            let home_free = floor.shift(road, direction.opposite()) | course.targets;
            kept - (course.movable(boxes, direction, reach, reach) & home_free)
        })
    }

    /// A search gives up after this many steps.
    pub fn steps_to_prove(self) -> u32 {
        match self {
            Self::OffTheFence => 150,
            Self::OpenRoad => 1000,
        }
    }

    /// The same for a part of a dead subset. A small pattern is worth more than a large one.
    pub fn steps_to_shrink(self) -> u32 {
        self.steps_to_prove().max(300)
    }

    pub fn effort_per_step(self) -> usize {
        match self {
            Self::OffTheFence => 3,
            Self::OpenRoad => 6,
        }
    }
}

/// The boxes that touch `corrals`, and the boxes that touch those.
#[inline]
pub(super) fn fence<const N: usize>(
    course: &Course<N>,
    boxes: Bits<N>,
    corrals: Bits<N>,
) -> Bits<N> {
    course.floor.beside(course.floor.beside(corrals) & boxes) & boxes
}
