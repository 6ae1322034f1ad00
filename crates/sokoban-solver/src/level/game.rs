use grid_core::Direction;

use super::{Level, Step, Tile};

/// A level being played, a step at a time.
#[derive(Clone, Debug)]
pub struct Game {
    now: Level,
    boxes_off_goal: usize,
}

/// Why the rules forbid a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalStep {
    /// A wall is in the player's way.
    #[error("the player walks into a wall")]
    IntoWall,
    /// A wall is behind the box.
    #[error("a box is pushed into a wall")]
    BoxIntoWall,
    /// Another box is behind the box.
    #[error("a box is pushed into another box")]
    BoxIntoBox,
    /// In a strict replay, a step that is written as a push moves no box.
    #[error("a capital letter pushes no box")]
    FalsePush,
    /// In a strict replay, a step that is written as a walk moves a box.
    #[error("a small letter pushes a box")]
    UnmarkedPush,
}

impl Game {
    /// The level before its first step.
    pub fn new(level: &Level) -> Self {
        let boxes_off_goal = level.tiles.cells().iter().filter(|&&tile| tile == Tile::Box).count();
        Self { now: level.clone(), boxes_off_goal }
    }

    /// The position now, which is itself a level.
    pub fn level(&self) -> &Level {
        &self.now
    }

    /// Whether every box is on a goal.
    pub fn is_solved(&self) -> bool {
        self.boxes_off_goal == 0
    }

    /// Moves the player, pushing the box in the way if there is one.
    ///
    /// # Errors
    /// What forbids the step. The position is then unchanged.
    pub fn step(&mut self, direction: Direction) -> Result<Step, IllegalStep> {
        let Level { tiles, player } = &mut self.now;
        let floor_past =
            |from| tiles.size().step(from, direction).filter(|&cell| tiles[cell] != Tile::Wall);
        let to = floor_past(*player).ok_or(IllegalStep::IntoWall)?;
        let pushes = tiles[to].has_box();
        if pushes {
            let beyond = floor_past(to).ok_or(IllegalStep::BoxIntoWall)?;
            if tiles[beyond].has_box() {
                return Err(IllegalStep::BoxIntoBox);
            }
            self.boxes_off_goal += usize::from(tiles[to].is_goal());
            self.boxes_off_goal -= usize::from(tiles[beyond].is_goal());
            tiles[beyond] = tiles[beyond].with_box();
        }
        tiles[*player] = tiles[*player].emptied();
        tiles[to] = tiles[to].with_player();
        *player = to;
        Ok(Step { direction, pushes })
    }
}
