//! The ways of attempting a level, and the order in which they are tried.

use super::guide::{Features, Ranking, Taste};
use crate::analysis::Way;

/// The effort of an attempt in the first round, and by how many percent it grows each round.
const FIRST_ALLOWANCE: u64 = 60_000;
const GROWTH_PERCENT: u64 = 25;

/// How a level is attempted.
#[derive(Clone, Copy)]
pub(super) struct Recipe {
    /// Of the main search. Its scout goes the other way.
    pub way: Way,
    pub ranking: Ranking,
    pub method: Method,
}

#[derive(Clone, Copy)]
pub(super) enum Method {
    /// Aims straight at the end.
    Direct,
    /// A scout finds an order in which to fill the targets, and the main search keeps to it.
    Plan { taste: Taste, scout: Ranking },
    /// A scout scatters the boxes. Then each way aims at the best position of the other.
    Meet { scout: Ranking },
}

const NONE: Features = Features::ZERO;
const BY_DISTANCE: Features = Features { distance: 1 << 14, clutter: 1 << 9, reach: -1, ..NONE };
const BY_CLUTTER: Features = Features { clutter: 1 << 20, distance: 1 << 8, reach: -1, ..NONE };

/// The weights of a niche, in the order remaining, misplaced, regions, distance.
const fn ranking([remaining, misplaced, regions, distance]: [i32; 4], ties: Features) -> Ranking {
    Ranking { niche: Features { remaining, misplaced, regions, distance, ..NONE }, ties }
}

const PACKING: [Ranking; 4] = [
    ranking([1000, 2001, 32, 0], BY_CLUTTER),
    ranking([4096, 1, 64, 0], BY_CLUTTER),
    ranking([4096, 64, 1, 0], BY_CLUTTER),
    ranking([64, 1 << 14, 1, 0], BY_CLUTTER),
];

const PLANNING: [Ranking; 2] = [
    ranking([1 << 14, 1, 256, 0], Features { reach: 0, ..BY_CLUTTER }),
    ranking([1 << 14, 1, 256, 0], Features { distance: 1, ..NONE }),
];

const TASTES: [Taste; 3] = [
    Taste { far_enough: 6, nearest_first: true },
    Taste { far_enough: 3, nearest_first: false },
    Taste { far_enough: 1, nearest_first: true },
];

const AIMING: [Ranking; 5] = [
    ranking([64, 0, 1, 0], BY_DISTANCE),
    ranking([1, 0, 256, 0], BY_DISTANCE),
    ranking([0, 0, 1, 64], BY_CLUTTER),
    ranking([0, 0, 4096, 1], BY_CLUTTER),
    ranking([64, 0, 257, 64], BY_CLUTTER),
];

const SCATTERING: [Ranking; 3] = [
    ranking([64, 0, 1, 0], BY_CLUTTER),
    ranking([1, 0, 256, 0], BY_CLUTTER),
    Ranking {
        niche: Features { regions: 1 << 14, clutter: 256, remaining: 1, ..NONE },
        ties: BY_CLUTTER,
    },
];

#[derive(Clone, Copy)]
enum Kind {
    Direct,
    Plan,
    Meet,
}

/// One round.
const ROTA: [(Kind, Way); 7] = [
    (Kind::Plan, Way::Push),
    (Kind::Meet, Way::Push),
    (Kind::Direct, Way::Push),
    (Kind::Plan, Way::Push),
    (Kind::Meet, Way::Pull),
    (Kind::Direct, Way::Pull),
    (Kind::Plan, Way::Pull),
];

impl Recipe {
    /// The recipe of an attempt, and the effort that it may spend.
    pub fn of_attempt(number: u64) -> (Self, u64) {
        let (round, place) = (number as usize / ROTA.len(), number as usize % ROTA.len());
        let (kind, way) = ROTA[place];
        // The lists' lengths have no common factor, so in time every pairing comes up.
        let turn = round + place;
        let (ranking, method) = match kind {
            Kind::Direct => (pick(&AIMING, turn), Method::Direct),
            Kind::Plan => (
                pick(&PACKING, turn),
                Method::Plan { taste: pick(&TASTES, turn), scout: pick(&PLANNING, turn / 2) },
            ),
            Kind::Meet => (pick(&AIMING, turn), Method::Meet { scout: pick(&SCATTERING, turn) }),
        };
        let grown = |allowance: u64, _| allowance.saturating_add(allowance / 100 * GROWTH_PERCENT);
        (Self { way, ranking, method }, (0..round).fold(FIRST_ALLOWANCE, grown))
    }
}

fn pick<T: Copy>(choices: &[T], turn: usize) -> T {
    choices[turn % choices.len()]
}
