//! The two styles of greedy search, and the weights that their restarts draw.

use rand::Rng;

use crate::board::SearchDirection::{self, Backward, Forward};
use crate::parameters::{Parameters, named};
use crate::search::restarts::{Chooser, cutoff};

/// The order in which the directions take turns, by how many of four pull.
const TURNS: [[SearchDirection; 4]; 5] = [
    [Forward; 4],
    [Forward, Backward, Forward, Forward],
    [Backward, Forward, Backward, Forward],
    [Backward, Forward, Backward, Backward],
    [Backward; 4],
];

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
    pub(super) fn configuration(
        self,
        number: u64,
        parameters: &Parameters,
        random: &mut impl Rng,
    ) -> Configuration {
        let mut chooser = Chooser { parameters, random: (number > 0).then_some(random) };
        let (weights, pulls, cutoff) = match self {
            Self::Wide => (
                Weights {
                    distance: chooser.number(named!("greedy.wide.distance")),
                    loose: chooser.number(named!("greedy.wide.loose")),
                    euler_number: chooser.number(named!("greedy.wide.euler_number")),
                    unfillable: chooser.number(named!("greedy.wide.unfillable")),
                    burial: 0,
                    staleness: chooser.number(named!("greedy.wide.staleness")),
                    locality: chooser.number(named!("greedy.wide.locality")),
                    old_move: 0,
                    old_state: 0,
                },
                named!("greedy.wide.pulls"),
                cutoff(
                    parameters,
                    named!("greedy.wide.cutoff"),
                    named!("greedy.wide.growth"),
                    number,
                ),
            ),
            Self::Local => (
                Weights {
                    distance: chooser.number(named!("greedy.local.distance")),
                    loose: chooser.number(named!("greedy.local.loose")),
                    euler_number: chooser.number(named!("greedy.local.euler_number")),
                    unfillable: chooser.number(named!("greedy.local.unfillable")),
                    burial: chooser.number(named!("greedy.local.burial")),
                    staleness: chooser.number(named!("greedy.local.staleness")),
                    locality: chooser.number(named!("greedy.local.locality")),
                    old_move: chooser.number(named!("greedy.local.old_move")),
                    old_state: chooser.number(named!("greedy.local.old_state")),
                },
                named!("greedy.local.pulls"),
                cutoff(
                    parameters,
                    named!("greedy.local.cutoff"),
                    named!("greedy.local.growth"),
                    number,
                ),
            ),
        };
        let pulls = parameters.list(pulls);
        let turns = TURNS[pulls[(number % pulls.len() as u64) as usize] as usize];
        Configuration { weights, turns, cutoff }
    }
}
