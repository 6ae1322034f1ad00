//! What a restart does, and how often each kind is tried.

use rand::Rng;

use super::weights::Weights;
use crate::board::SearchDirection::{self, Backward, Forward};
use crate::heuristic::guide::PlanStyle;
use crate::heuristic::{Features, Ranking};
use crate::search::restarts::{Cutoffs, pick};

const CUTOFFS: Cutoffs = Cutoffs { first: 60_000, growth_percent: 12 };
/// Most levels fall to so many restarts, which take the first of every choice.
const USUAL_RESTARTS: u64 = 2;

/// The settings of one restart.
#[derive(Clone, Copy, Debug)]
pub(super) struct Configuration {
    /// Of the main search. Another may go before it, in the opposite direction.
    pub search: SearchDirection,
    pub method: Method,
    pub weights: Weights,
    /// The work of a search that keeps to a plan. Any other has half.
    pub cutoff: u64,
    /// Whether the main search goes on from an elite path.
    pub resumes: bool,
    /// Whether its searches try the deep deadlock search.
    pub searches_deeply: bool,
}

/// How a restart comes by a path in each direction. Then each aims at the end of the other.
#[derive(Clone, Copy, Debug)]
pub(super) enum Method {
    /// The opposite search finds a packing plan, and the main search keeps to it.
    Plan { style: PlanStyle, opposite: Ranking, ranking: Ranking, reserves_corners: bool },
    /// The opposite search scatters the boxes.
    Meet { opposite: Ranking },
    /// Both paths are elite paths.
    Resume,
}

#[derive(Clone, Copy)]
enum Kind {
    Plan,
    Meet,
    Resume,
}

/// One round.
const ROUND_ROBIN: [(Kind, SearchDirection); 9] = [
    (Kind::Plan, Forward),
    (Kind::Meet, Forward),
    (Kind::Meet, Backward),
    (Kind::Plan, Forward),
    (Kind::Resume, Forward),
    (Kind::Meet, Forward),
    (Kind::Plan, Backward),
    (Kind::Meet, Backward),
    (Kind::Resume, Backward),
];

const NONE: Features = Features::ZERO;
const BY_DISTANCE: Features =
    Features { distance: 1 << 14, euler_number: 1 << 9, reach: -1, ..NONE };
const BY_EULER_NUMBER: Features =
    Features { euler_number: 1 << 20, distance: 1 << 8, reach: -1, ..NONE };
const BY_HOTSPOTS: Features =
    Features { hotspots: 1 << 18, euler_number: 1 << 18, reach: -1, ..NONE };

/// The weights that make a feature cell. Weights that are nearly in proportion trade one feature
/// against another, and still keep the cells apart.
const fn feature_cell([remaining, out_of_plan, connectivity, distance]: [i32; 4]) -> Features {
    Features { remaining, out_of_plan, connectivity, distance, ..NONE }
}

const PACKING: [Features; 4] = [
    feature_cell([1000, 2001, 32, 0]),
    feature_cell([4096, 1, 64, 0]),
    feature_cell([4096, 64, 1, 0]),
    feature_cell([64, 1 << 14, 1, 0]),
];

const PLANNING: Features = feature_cell([1 << 14, 1, 256, 0]);
const PLANNING_TIES: [Features; 2] =
    [Features { reach: 0, ..BY_EULER_NUMBER }, Features { distance: 1, ..NONE }];
const FAR_ENOUGH: [u16; 3] = [6, 3, 1];

const TARGETING: [Ranking; 5] = [
    Ranking { feature_cell: feature_cell([64, 0, 1, 0]), ties: BY_DISTANCE },
    Ranking { feature_cell: feature_cell([64, 0, 1, 0]), ties: BY_EULER_NUMBER },
    Ranking { feature_cell: feature_cell([1, 0, 256, 0]), ties: BY_DISTANCE },
    Ranking { feature_cell: feature_cell([64, 0, 65, 0]), ties: BY_DISTANCE },
    Ranking { feature_cell: feature_cell([0, 0, 4096, 1]), ties: BY_EULER_NUMBER },
];

const OPENING: Features =
    Features { connectivity: 1 << 14, euler_number: 256, remaining: 1, ..NONE };
const SCATTERING: [Features; 4] = [
    OPENING,
    OPENING,
    Features { euler_number: 256, remaining: 63, ..NONE },
    feature_cell([1, 0, 256, 0]),
];

impl Configuration {
    /// For the restart of this `number`.
    pub fn draw(number: u64, random: &mut impl Rng) -> Self {
        let (round, place) = (number / ROUND_ROBIN.len() as u64, number % ROUND_ROBIN.len() as u64);
        let (kind, search) = ROUND_ROBIN[place as usize];
        let mut chooser = Chooser((number >= USUAL_RESTARTS).then_some(random));
        let (method, by_novelty) = match kind {
            Kind::Plan => (chooser.plan(), chooser.pick([false, true])),
            Kind::Meet => {
                let opposite =
                    Ranking { feature_cell: chooser.pick(SCATTERING), ties: BY_EULER_NUMBER };
                (Method::Meet { opposite }, chooser.pick([false, true, true, true, true, true]))
            }
            Kind::Resume => (Method::Resume, true),
        };
        Self {
            search,
            method,
            weights: if by_novelty { chooser.novelty_weights() } else { Weights::BY_ADVICE },
            cutoff: CUTOFFS.in_round(round),
            resumes: chooser.pick([false, false, false, true]),
            searches_deeply: chooser.pick([false, false, false, true]),
        }
    }
}

/// A ranking for a search that aims at a position.
pub(super) fn targeting(random: &mut impl Rng) -> Ranking {
    pick(random, &TARGETING)
}

/// Picks at random, or without a source always the first.
struct Chooser<'r, R>(Option<&'r mut R>);

impl<R: Rng> Chooser<'_, R> {
    fn pick<T: Copy, const K: usize>(&mut self, choices: [T; K]) -> T {
        self.0.as_mut().map_or(choices[0], |random| pick(random, &choices))
    }

    fn plan(&mut self) -> Method {
        let style = PlanStyle {
            far_enough: self.pick(FAR_ENOUGH),
            nearest_first: self.pick([true, true, false]),
            restores: self.pick([false, false, true]),
        };
        let opposite = Ranking { feature_cell: PLANNING, ties: self.pick(PLANNING_TIES) };
        let ranking = Ranking {
            feature_cell: self.pick(PACKING),
            ties: self.pick([BY_HOTSPOTS, BY_EULER_NUMBER]),
        };
        Method::Plan { style, opposite, ranking, reserves_corners: self.pick([false, true]) }
    }

    fn novelty_weights(&mut self) -> Weights {
        Weights {
            features: Features {
                remaining: self.pick([16, 12, 18]),
                out_of_plan: self.pick([3, 7]),
                distance: self.pick([1, 0]),
                connectivity: self.pick([10, 6, 16]),
                euler_number: self.pick([4, 7]),
                ..NONE
            },
            old: [self.pick([6, 10]), self.pick([3, 0, 6])],
            unrelated: self.pick([6, 14]),
            inherited_percent: self.pick([50, 0]),
        }
    }
}
