//! The ways of attempting a level, and how often each is tried.

use rand::Rng;

use super::guide::{Features, Ranking, Taste};
use crate::analysis::Way;

/// The effort of an attempt in the first round, and by how many percent it grows each round.
const FIRST_ALLOWANCE: u64 = 60_000;
const GROWTH_PERCENT: u64 = 15;

/// How a level is attempted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Recipe {
    /// Of the main search. Its scout goes the other way.
    pub way: Way,
    pub ranking: Ranking,
    pub method: Method,
    /// The effort of the main search. A scout has half.
    pub allowance: u64,
    /// The part of a search's effort that goes to [small searches](super::focus).
    pub focus_percent: u64,
    /// Whether its searches try the dearest deadlock rule.
    pub doubts: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Method {
    /// Aims straight at the end.
    Direct,
    /// A scout finds an order in which to fill the targets, and the main search keeps to it.
    Plan { taste: Taste, scout: Ranking, reserves_corners: bool },
    /// A scout scatters the boxes. Then each way aims at the best position of the other.
    Meet { scout: Ranking },
}

#[derive(Clone, Copy)]
enum Kind {
    Direct,
    Plan,
    Meet,
}

/// One round.
const ROTA: [(Kind, Way); 9] = [
    (Kind::Plan, Way::Push),
    (Kind::Meet, Way::Push),
    (Kind::Plan, Way::Push),
    (Kind::Meet, Way::Pull),
    (Kind::Plan, Way::Pull),
    (Kind::Plan, Way::Push),
    (Kind::Meet, Way::Push),
    (Kind::Direct, Way::Push),
    (Kind::Plan, Way::Push),
];

const NONE: Features = Features::ZERO;
const BY_DISTANCE: Features = Features { distance: 1 << 14, clutter: 1 << 9, reach: -1, ..NONE };
const BY_CLUTTER: Features = Features { clutter: 1 << 20, distance: 1 << 8, reach: -1, ..NONE };
const BY_TRAFFIC: Features = Features { traffic: 1 << 18, clutter: 1 << 18, reach: -1, ..NONE };

/// The weights of a niche, in the order remaining, misplaced, regions, distance. Weights that are
/// nearly in proportion trade one feature against another, and still keep the niches apart.
const fn niche([remaining, misplaced, regions, distance]: [i32; 4]) -> Features {
    Features { remaining, misplaced, regions, distance, ..NONE }
}

const PACKING: [Features; 4] = [
    niche([1000, 2001, 32, 0]),
    niche([4096, 1, 64, 0]),
    niche([4096, 64, 1, 0]),
    niche([64, 1 << 14, 1, 0]),
];

const PLANNING: Features = niche([1 << 14, 1, 256, 0]);
const PLANNING_TIES: [Features; 2] =
    [Features { reach: 0, ..BY_CLUTTER }, Features { distance: 1, ..NONE }];
const FAR_ENOUGH: [u16; 3] = [6, 3, 1];

const AIMING: [Ranking; 5] = [
    Ranking { niche: niche([64, 0, 1, 0]), ties: BY_DISTANCE },
    Ranking { niche: niche([1, 0, 256, 0]), ties: BY_DISTANCE },
    Ranking { niche: niche([0, 0, 1, 64]), ties: BY_CLUTTER },
    Ranking { niche: niche([0, 0, 4096, 1]), ties: BY_CLUTTER },
    Ranking { niche: niche([64, 0, 257, 64]), ties: BY_CLUTTER },
];

const OPENING: Features = Features { regions: 1 << 14, clutter: 256, remaining: 1, ..NONE };
const SCATTERING: [Features; 4] = [OPENING, OPENING, niche([64, 0, 1, 0]), niche([1, 0, 256, 0])];

impl Recipe {
    /// For the attempt of this `number`.
    pub fn draw(number: u64, random: &mut impl Rng) -> Self {
        let (round, place) = (number / ROTA.len() as u64, number % ROTA.len() as u64);
        let (kind, way) = ROTA[place as usize];
        // Most levels fall to the first two attempts, which take the first of every choice.
        let mut dice = Dice((number > 1).then_some(random));
        let (ranking, method) = match kind {
            Kind::Direct => (dice.pick(AIMING), Method::Direct),
            Kind::Plan => {
                let taste = Taste {
                    far_enough: dice.pick(FAR_ENOUGH),
                    nearest_first: dice.pick([true, true, false]),
                    restores: dice.pick([false, false, true]),
                };
                let scout = Ranking { niche: PLANNING, ties: dice.pick(PLANNING_TIES) };
                let ranking = Ranking {
                    niche: dice.pick(PACKING),
                    ties: dice.pick([BY_TRAFFIC, BY_CLUTTER]),
                };
                (ranking, Method::Plan { taste, scout, reserves_corners: dice.pick([false, true]) })
            }
            Kind::Meet => {
                let scout = Ranking { niche: dice.pick(SCATTERING), ties: BY_CLUTTER };
                (dice.pick(AIMING), Method::Meet { scout })
            }
        };
        let grown = |allowance: u64, _| allowance.saturating_add(allowance / 100 * GROWTH_PERCENT);
        let allowance = (0..round).fold(FIRST_ALLOWANCE, grown);
        let (focus_percent, doubts) =
            (dice.pick([0, 0, 60]), dice.pick([false, false, false, true]));
        Self { way, ranking, method, allowance, focus_percent, doubts }
    }
}

/// A ranking for a search that aims at a position.
pub(super) fn aiming(random: &mut impl Rng) -> Ranking {
    Dice(Some(random)).pick(AIMING)
}

/// Picks at random, or without a source always the first. A choice listed twice is twice as likely.
struct Dice<'r, R>(Option<&'r mut R>);

impl<R: Rng> Dice<'_, R> {
    fn pick<T: Copy, const K: usize>(&mut self, choices: [T; K]) -> T {
        choices[self.0.as_mut().map_or(0, |random| random.random_range(0..K as u32)) as usize]
    }
}
