use grid_core::Direction;

use super::{Game, IllegalStep, Level, Step};

/// The six measures of a solution, as JSoko defines them.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Metrics {
    /// Every step, pushes included.
    pub moves: u32,
    /// Steps that move a box.
    pub pushes: u32,
    /// Unbroken runs of pushes in one direction.
    pub box_lines: u32,
    /// Pushes of another box than the last one pushed. The first push counts.
    pub box_changes: u32,
    /// Unbroken runs of pushes.
    pub pushing_sessions: u32,
    /// Runs of steps in one direction, pushing or not.
    pub player_lines: u32,
}

/// Why some steps are not a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The rules forbid a step.
    #[error("at step {number}, {cause}")]
    Illegal {
        /// Which step, from 1.
        number: usize,
        /// What is in the way.
        cause: IllegalStep,
    },
    /// Every step is legal, but they leave a box off a goal.
    #[error("the steps end before every box is on a goal")]
    Incomplete,
}

impl Metrics {
    /// Plays `directions` on `level` as [`Solution::replay`](super::Solution::replay) does, but
    /// keeps no step, so that a solution of any length takes no memory.
    ///
    /// # Errors
    /// The first illegal step, or that boxes are left off their goals.
    pub fn replay(
        level: &Level,
        directions: impl IntoIterator<Item = Direction>,
    ) -> Result<Self, ReplayError> {
        Self::play(level, directions, Game::advance)
    }

    /// Like [`replay`](Self::replay), but each step must also push exactly when it says so.
    ///
    /// # Errors
    /// The first illegal or miswritten step, or that boxes are left off their goals.
    pub fn replay_strictly(
        level: &Level,
        steps: impl IntoIterator<Item = Step>,
    ) -> Result<Self, ReplayError> {
        Self::play(level, steps, step_strictly)
    }

    /// Has `make` play each of the `moves`, and measures the steps that it returns.
    pub(super) fn play<T>(
        level: &Level,
        moves: impl IntoIterator<Item = T>,
        make: impl FnMut(&mut Game, T) -> Result<Step, IllegalStep>,
    ) -> Result<Self, ReplayError> {
        let mut game = Game::new(level);
        let metrics = Self::of_steps(&mut game, moves, make)?;
        if game.is_solved() { Ok(metrics) } else { Err(ReplayError::Incomplete) }
    }

    /// Like [`play`](Self::play), for moves that need not solve the level.
    pub(super) fn of_steps<T>(
        game: &mut Game,
        moves: impl IntoIterator<Item = T>,
        mut make: impl FnMut(&mut Game, T) -> Result<Step, IllegalStep>,
    ) -> Result<Self, ReplayError> {
        let mut metrics = Self::default();
        let mut last: Option<Step> = None;
        // Relative to the player's start, which is enough to tell one box from another.
        let mut player = (0, 0);
        let mut last_box = None;
        for (number, next) in (1..).zip(moves) {
            let step = make(game, next).map_err(|cause| ReplayError::Illegal { number, cause })?;
            player = moved(player, step.direction);
            metrics.moves += 1;
            metrics.player_lines += u32::from(last.is_none_or(|l| l.direction != step.direction));
            if step.pushes {
                metrics.pushes += 1;
                metrics.box_lines += u32::from(last != Some(step));
                metrics.box_changes += u32::from(last_box != Some(player));
                metrics.pushing_sessions += u32::from(last.is_none_or(|last| !last.pushes));
                last_box = Some(moved(player, step.direction));
            }
            last = Some(step);
        }
        Ok(metrics)
    }
}

pub(super) fn step_strictly(game: &mut Game, written: Step) -> Result<Step, IllegalStep> {
    match game.advance(written.direction)? {
        step if step == written => Ok(step),
        _ if written.pushes => Err(IllegalStep::FalsePush),
        _ => Err(IllegalStep::UnmarkedPush),
    }
}

fn moved((row, column): (i32, i32), direction: Direction) -> (i32, i32) {
    match direction {
        Direction::Left => (row, column - 1),
        Direction::Up => (row - 1, column),
        Direction::Right => (row, column + 1),
        Direction::Down => (row + 1, column),
    }
}
