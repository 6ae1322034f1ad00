//! What the tests compare the searches with: a brute force, and levels with known answers.

pub(crate) mod brute_force;
pub(crate) mod known;
pub(crate) mod plain;
pub(crate) mod random;

use crate::outcome::Objective;

/// The objectives that count only pushes and moves.
pub(crate) const OBJECTIVES: [Objective; 4] =
    [Objective::Pushes, Objective::Moves, Objective::PushesMoves, Objective::MovesPushes];

/// The others that have an optimum.
pub(crate) const RUN_OBJECTIVES: [Objective; 4] = [
    Objective::BoxLines,
    Objective::BoxChanges,
    Objective::PushingSessions,
    Objective::PlayerLines,
];
