//! One episode: its steps, its rewards and its end.

use super::action::Action;
use crate::level::{Game, Level, Step};

/// What each step earns. The default is gym-sokoban's.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rewards {
    /// For every action, blocked or not.
    pub step: f64,
    /// For one more box on a goal.
    pub box_on_goal: f64,
    /// For one fewer.
    pub box_off_goal: f64,
    /// For solving the level.
    pub solved: f64,
}

impl Default for Rewards {
    fn default() -> Self {
        Self { step: -0.1, box_on_goal: 1.0, box_off_goal: -1.0, solved: 10.0 }
    }
}

/// What an episode earns, and when it ends. The default has no limit on the steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    /// What each step earns.
    pub rewards: Rewards,
    /// It is cut short after so many actions.
    pub max_steps: Option<u64>,
    /// Whether it ends as soon as every box is on a goal.
    pub ends_at_win: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { rewards: Rewards::default(), max_steps: None, ends_at_win: true }
    }
}

/// What an action did.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Transition {
    /// The player's step, unless it was blocked or he waited.
    pub step: Option<Step>,
    /// What it earned.
    pub reward: f64,
    /// Whether it ended the episode with a win.
    pub terminated: bool,
    /// Whether it ended the episode without one, at the limit on the steps.
    pub truncated: bool,
}

/// A level being played as environments do.
#[derive(Clone, Debug)]
pub struct Episode {
    game: Game,
    actions: u64,
}

impl Episode {
    /// The level before its first action.
    pub fn new(level: &Level) -> Self {
        Self::resume(Game::new(level), 0)
    }

    pub(super) fn resume(game: Game, actions: u64) -> Self {
        Self { game, actions }
    }

    /// The position, and the steps that were not blocked.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How many actions have been played, blocked or not.
    pub fn actions(&self) -> u64 {
        self.actions
    }

    /// Whether it has ended. Even a level that starts solved takes an action, as in gym-sokoban.
    #[inline]
    pub fn is_over(&self, rules: &Rules) -> bool {
        rules.ends_at_win && self.game.is_solved() && self.actions > 0
            || rules.max_steps.is_some_and(|most| self.actions >= most)
    }

    /// Plays an action. A blocked one leaves the position as it is, and still counts.
    #[inline]
    pub fn play(&mut self, action: Action, rules: &Rules) -> Transition {
        let (before, rewards) = (self.game.boxes_off_goal(), &rules.rewards);
        let step = match action {
            Action::Walk(way) if self.game.level().step(way).is_ok_and(|it| it.pushes) => None,
            Action::Step(way) | Action::Walk(way) => self.game.step(way).ok(),
            Action::Wait => None,
        };
        self.actions += 1;
        let (after, mut reward) = (self.game.boxes_off_goal(), rewards.step);
        if after != before {
            reward += if after < before { rewards.box_on_goal } else { rewards.box_off_goal };
        }
        let terminated = after == 0 && rules.ends_at_win;
        if terminated || after == 0 && before > 0 {
            reward += rewards.solved;
        }
        Transition { step, reward, terminated, truncated: !terminated && self.is_over(rules) }
    }

    /// Plays `actions` until they run out or the episode is over, and shows `watch` each.
    pub fn play_all(
        &mut self,
        actions: impl IntoIterator<Item = Action>,
        rules: &Rules,
        mut watch: impl FnMut(&Self, Transition),
    ) {
        for action in actions {
            if self.is_over(rules) {
                return;
            }
            let transition = self.play(action, rules);
            watch(self, transition);
        }
    }
}
