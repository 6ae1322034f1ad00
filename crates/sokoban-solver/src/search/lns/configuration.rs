//! The settings that a restart draws.

use rand::Rng;

use crate::parameters::{Parameters, named};
use crate::search::move_queue::Weights;
use crate::search::restarts::{Chooser, below, cutoff};

#[derive(Clone, Copy)]
pub(super) struct Configuration {
    /// Whether the halves start as elite paths, or else empty.
    pub resumes: bool,
    /// The rounds in four that change the backward half.
    pub pulls: usize,
    /// It ends after so much work without a gain.
    pub cutoff: u64,
    /// The same for a repair: within the neighbourhood, and anywhere.
    pub near_patience: u64,
    pub patience: u64,
    pub weights: Weights,
}

impl Configuration {
    /// For the restart of this `number`. The first has the weights that are best on average.
    pub fn draw(number: u64, parameters: &Parameters, random: &mut impl Rng) -> Self {
        let mut chooser = Chooser { parameters, random: (number > 0).then_some(random) };
        let round = parameters.list(named!("lns.round"));
        let (rounds, place) = (number / round.len() as u64, number % round.len() as u64);
        let resumes = round[place as usize] == 1;
        let grown = |first, rounds| cutoff(parameters, first, named!("lns.growth"), rounds);
        // Many short repairs suit many loose ends, and a few long ones a hard corner.
        let depth = chooser.random.as_mut().map_or(0, |random| below(random, rounds as usize + 1));
        Self {
            resumes,
            pulls: if resumes { chooser.number(named!("lns.pulls")) as usize } else { 0 },
            cutoff: grown(named!("lns.cutoff"), rounds),
            near_patience: grown(named!("lns.near_patience"), depth as u64),
            patience: grown(named!("lns.patience"), depth as u64),
            weights: Weights {
                distance: chooser.number(named!("lns.distance")),
                loose: chooser.number(named!("lns.loose")),
                euler_number: chooser.number(named!("lns.euler_number")),
                unfillable: 0,
                burial: 0,
                staleness: chooser.number(named!("lns.staleness")),
                locality: chooser.number(named!("lns.locality")),
                old_move: chooser.number(named!("lns.old_move")),
                old_state: chooser.number(named!("lns.old_state")),
            },
        }
    }
}
