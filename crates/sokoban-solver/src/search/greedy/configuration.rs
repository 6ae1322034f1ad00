//! The two styles of greedy search, and the weights that their restarts draw.

use rand::Rng;

use crate::board::SearchDirection::{self, Backward, Forward};
use crate::search::restarts::{Cutoffs, pick};

/// The directions take turns in one of these orders. Pulls run into far fewer deadlocks.
const MOSTLY_PULLS: [SearchDirection; 4] = [Backward, Forward, Backward, Backward];
const MOSTLY_PUSHES: [SearchDirection; 4] = [Forward, Backward, Forward, Forward];
const ONLY_PULLS: [SearchDirection; 4] = [Backward; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// Long searches that try every arrangement, for a few boxes on little floor.
    Wide,
    /// Short searches by local novelty, for many boxes. Most of all for those that start on goals.
    Local,
}

/// The settings of one restart.
pub(super) struct Configuration {
    pub weights: Weights,
    pub turns: [SearchDirection; 4],
    pub cutoff: u64,
}

/// What each measure of a state or move weighs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weights {
    /// For each push or pull of a cheap assignment of boxes to targets.
    pub distance: i32,
    /// For each box that is off a target.
    pub loose: i32,
    /// For each region of free floor, and against each loop that the player can walk.
    pub euler_number: i32,
    /// For each empty target that cannot be filled unless a placed box moves again.
    pub unfillable: i32,
    /// For each layer of placed boxes that must move before all the loose ones can.
    pub burial: i32,
    /// For each doubling of the states seen with the same boxes placed. A box that is placed too
    /// early leaves the others countless moves that all fail, and this turns the search away.
    pub staleness: i32,
    /// For each cell between a move's box and the last one moved. It keeps a search among many
    /// boxes at one job, instead of trying every order of several.
    pub locality: i32,
    /// For each doubling of the times that a move was played in the same surroundings.
    pub old_move: i32,
    /// The same, of the times that a box came to the same surroundings.
    pub old_state: i32,
}

impl Style {
    /// For the restart of this `number`. The first has the weights that are best on average.
    pub(super) fn configuration(self, number: u64, random: &mut impl Rng) -> Configuration {
        let mut draw =
            |choices: &[i32]| if number == 0 { choices[0] } else { pick(random, choices) };
        let (weights, turns, cutoff) = match self {
            Self::Wide => (
                Weights {
                    distance: draw(&[3, 2]),
                    loose: draw(&[4, 0, 10]),
                    euler_number: draw(&[2, 1, 5]),
                    unfillable: draw(&[3, 0, 8]),
                    burial: 0,
                    staleness: draw(&[7, 4, 14]),
                    locality: draw(&[0, 0, 2]),
                    old_move: 0,
                    old_state: 0,
                },
                [ONLY_PULLS, MOSTLY_PUSHES, MOSTLY_PULLS],
                Cutoffs { first: 32_000_000, growth_percent: 20 },
            ),
            Self::Local => (
                Weights {
                    distance: draw(&[2, 2, 3]),
                    loose: draw(&[14, 6, 10, 24]),
                    euler_number: draw(&[1, 0, 3]),
                    unfillable: draw(&[0, 0, 0, 4]),
                    burial: draw(&[5, 3, 10]),
                    staleness: draw(&[2, 0, 5]),
                    locality: draw(&[2, 1, 4]),
                    old_move: draw(&[6, 5, 8]),
                    old_state: draw(&[4, 3, 6]),
                },
                [ONLY_PULLS, ONLY_PULLS, MOSTLY_PULLS],
                Cutoffs { first: 1_500_000, growth_percent: 10 },
            ),
        };
        let turns = turns[(number % turns.len() as u64) as usize];
        Configuration { weights, turns, cutoff: cutoff.in_round(number) }
    }
}
