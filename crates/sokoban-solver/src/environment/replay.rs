//! Scores for episodes that have been played.

use grid_core::Budget;

use super::action::Action;
use super::episode::{Episode, Rules, Transition};
use crate::label::{Distance, Label, Measure, Oracle};
use crate::level::Level;

/// An episode, beside the best that could have been done at each step.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// Whether it ends with every box on a goal.
    pub success: bool,
    /// What each action did, up to the episode's end.
    pub transitions: Vec<Transition>,
    /// Of the position before each action, and of the last.
    pub labels: Vec<Label>,
    /// The position at the end.
    pub position: Level,
    measure: Measure,
}

/// Plays each level's actions as an environment would, and has `oracle` label every position on the
/// way. Without one, every distance is unknown.
pub fn replay<'a>(
    episodes: impl IntoIterator<Item = (&'a Level, &'a [Action])>,
    rules: Rules,
    oracle: Option<&mut Oracle>,
    budget: Budget,
) -> Vec<Score> {
    let measure = oracle.as_ref().map_or(Measure::Moves, |oracle| oracle.measure());
    let (mut scores, mut positions) = (Vec::new(), Vec::new());
    // For each position that is to be labelled, its score and the first of its places there.
    let mut places = Vec::new();
    for (level, actions) in episodes {
        let (mut episode, mut transitions, mut labels) = (Episode::new(level), vec![], vec![]);
        let mut visit = |position: &Level, is_new: bool| {
            if is_new && oracle.is_some() && !budget.is_stopped() {
                positions.push(position.clone());
                places.push((scores.len(), labels.len()));
            }
            labels.push(Label::new(position, measure));
        };
        visit(level, true);
        episode.play_all(actions.iter().copied(), &rules, |episode, transition| {
            visit(episode.game().level(), transition.step.is_some());
            transitions.push(transition);
        });
        let (success, position) = (episode.game().is_solved(), episode.game().level().clone());
        scores.push(Score { success, transitions, labels, position, measure });
    }
    let labels = oracle.map(|oracle| oracle.label(&positions, budget)).unwrap_or_default();
    for ((number, place), label) in places.into_iter().zip(labels) {
        let Score { transitions, labels, .. } = &mut scores[number];
        let blocked = transitions[place..].iter().take_while(|it| it.step.is_none()).count();
        labels[place..=place + blocked].fill(label);
    }
    scores
}

impl Score {
    /// The length of a shortest solution, if there is one and it is proven.
    pub fn optimum(&self) -> Option<u64> {
        match self.labels[0].distance() {
            Distance::Exact(length) => Some(length.into()),
            _ => None,
        }
    }

    /// How much longer than the [`optimum`](Self::optimum) a success was. In moves, blocked actions
    /// count too.
    pub fn regret(&self) -> Option<u64> {
        let pushes = self.transitions.iter().filter(|it| it.step.is_some_and(|step| step.pushes));
        let length = match self.measure {
            Measure::Moves => self.transitions.len(),
            Measure::Pushes => pushes.count(),
        };
        self.optimum().filter(|_| self.success).map(|optimum| length as u64 - optimum)
    }

    /// How many actions left the position as it was.
    pub fn wasted(&self) -> usize {
        self.transitions.iter().filter(|transition| transition.step.is_none()).count()
    }

    /// The index of the action that is proven to have made a solvable position a lost one.
    pub fn fatal(&self) -> Option<usize> {
        self.labels.windows(2).position(|pair| {
            pair[0].distance().is_solvable() && pair[1].distance() == Distance::Unsolvable
        })
    }
}
