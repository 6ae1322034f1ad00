//! The weights of a draft's score that differ from level to level.

use rand::Rng;

use crate::levels::Style;
use crate::levels::spec::Spec;

/// What one more of each adds to the score. Some are drawn for each level, so that the levels of a
/// set do not converge on one look.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    /// These four count by [`log`].
    pub states: i64,
    pub box_changes: i64,
    pub detours: i64,
    pub pushes: i64,
    pub floor: i64,
    /// A straight stretch of wall, a cell of corridor, and a wall with floor on both sides.
    pub side: i64,
    pub corridor: i64,
    pub partition: i64,
    /// A free-standing wall, up to so many.
    pub island: i64,
    pub islands: usize,
    /// Two boxes in line, one step apart and two.
    pub box_pairs: [i64; 2],
    /// A box by which the largest clump is more than half of them.
    pub clump: i64,
    /// Two goals in line, one step apart and two.
    pub goal_pairs: [i64; 2],
}

impl Weights {
    const SMALL: Self = Self {
        states: 1,
        box_changes: 6,
        detours: 3,
        pushes: 0,
        floor: 4,
        side: -5,
        corridor: -6,
        partition: 2,
        island: 50,
        islands: 0,
        box_pairs: [0; 2],
        clump: 0,
        goal_pairs: [8, 4],
    };
    const WAREHOUSE: Self = Self {
        states: 2,
        box_changes: 12,
        detours: 8,
        pushes: 4,
        floor: 10,
        side: -4,
        corridor: -8,
        partition: 3,
        island: 10,
        ..Self::SMALL
    };

    pub fn random(spec: &Spec, rng: &mut impl Rng) -> Self {
        let style = if spec.room.is_some() { Style::Compact } else { spec.style };
        let small = Self::SMALL;
        let walls = match (style, rng.random_range(0..6)) {
            (Style::Warehouse, kind) => Self { islands: 2 * kind, ..Self::WAREHOUSE },
            // One open room, two rooms, a pillar, two, a loop, and a maze.
            (_, 0) => Self { side: -6, ..small },
            (_, 1) => Self { corridor: -5, partition: 14, ..small },
            (_, 2) => Self { corridor: -3, partition: 4, islands: 1, ..small },
            (_, 3) => Self { side: -4, corridor: -2, partition: 4, islands: 2, ..small },
            (_, 4) => Self { corridor: 1, partition: 10, islands: 1, ..small },
            _ => Self { side: -4, corridor: 0, partition: 8, islands: 4, ..small },
        };
        // Boxes are hardest in a clump, so most designs have to hold them apart.
        let arrangements =
            [([12, 4], 0), ([8, 4], -40), ([4, 4], -40), ([0, 10], -30), ([-6, 6], -30)];
        let (box_pairs, clump) = arrangements[rng.random_range(0..arrangements.len())];
        let clump = if style == Style::Warehouse || spec.hardest { 0 } else { clump };
        let weights = Self { box_pairs, clump, ..walls };
        if spec.room.is_some() { weights.in_room(spec.style) } else { weights }
    }

    /// The walls are given, so little but the puzzle counts. A warehouse's goals keep together.
    fn in_room(self, style: Style) -> Self {
        let goal_pairs = if style == Style::Warehouse { [40, 4] } else { [6, 3] };
        let box_pairs = self.box_pairs.map(|weight| weight / 2);
        Self { floor: 3, pushes: 2, box_pairs, clump: self.clump / 2, goal_pairs, ..self }
    }
}
