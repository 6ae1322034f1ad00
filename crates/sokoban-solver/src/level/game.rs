use grid_core::{Direction, Position};

use super::{Level, Step, Tile};

/// A level being played, a step at a time.
#[derive(Clone, Debug)]
pub struct Game {
    now: Level,
    boxes_off_goal: usize,
    steps: Vec<Step>,
}

/// A push that the player can walk to and make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct LegalPush {
    /// Where the box is.
    pub from: Position,
    /// Where it goes.
    pub direction: Direction,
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
        Self { now: level.clone(), boxes_off_goal, steps: Vec::new() }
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
        self.advance(direction).inspect(|&step| self.steps.push(step))
    }

    /// The steps played so far.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Takes back the last step, and returns it.
    pub fn undo(&mut self) -> Option<Step> {
        let (step, Level { tiles, player }) = (self.steps.pop()?, &mut self.now);
        let (size, here) = (tiles.size(), *player);
        tiles[here] = tiles[here].emptied();
        if step.pushes {
            let ahead = size.step(here, step.direction)?;
            self.boxes_off_goal += usize::from(tiles[ahead].is_goal());
            self.boxes_off_goal -= usize::from(tiles[here].is_goal());
            (tiles[ahead], tiles[here]) = (tiles[ahead].emptied(), tiles[here].with_box());
        }
        *player = size.step(here, step.direction.opposite())?;
        tiles[*player] = tiles[*player].with_player();
        Some(step)
    }

    /// Every push that the rules allow after a walk, wise or not, in the boxes' reading order.
    pub fn legal_pushes(&self) -> Vec<LegalPush> {
        let size = self.now.size();
        let region = grid_core::flood(size, self.now.player, |cell| self.is_free(cell));
        let all = self
            .now
            .boxes()
            .flat_map(|from| Direction::ALL.map(|direction| LegalPush { from, direction }));
        let is_legal = |&LegalPush { from, direction }: &LegalPush| {
            size.step(from, direction.opposite()).is_some_and(|stand| region[stand])
                && size.step(from, direction).is_some_and(|to| self.is_free(to))
        };
        all.filter(is_legal).collect()
    }

    /// A shortest walk to `cell` that pushes nothing, if there is one. It is not played.
    pub fn walk_to(&self, cell: Position) -> Option<Vec<Direction>> {
        let size = self.now.size();
        size.contains(cell)
            .then(|| grid_core::shortest_path(size, self.now.player, cell, |at| self.is_free(at)))?
    }

    pub(crate) fn is_free(&self, cell: Position) -> bool {
        self.now.tiles[cell] != Tile::Wall && !self.now.tiles[cell].has_box()
    }

    /// Like [`Self::step`], for a replay that needs no record of its steps.
    pub(crate) fn advance(&mut self, direction: Direction) -> Result<Step, IllegalStep> {
        let (to, beyond) = self.now.ahead(direction)?;
        let Level { tiles, player } = &mut self.now;
        if let Some(beyond) = beyond {
            self.boxes_off_goal += usize::from(tiles[to].is_goal());
            self.boxes_off_goal -= usize::from(tiles[beyond].is_goal());
            tiles[beyond] = tiles[beyond].with_box();
        }
        tiles[*player] = tiles[*player].emptied();
        tiles[to] = tiles[to].with_player();
        *player = to;
        Ok(Step { direction, pushes: beyond.is_some() })
    }

    pub(crate) fn boxes_off_goal(&self) -> usize {
        self.boxes_off_goal
    }
}

impl Level {
    /// What a step would be. It is not played.
    pub(crate) fn step(&self, direction: Direction) -> Result<Step, IllegalStep> {
        self.ahead(direction).map(|(_, beyond)| Step { direction, pushes: beyond.is_some() })
    }

    /// Where a step takes the player, and any box that he pushes.
    #[inline]
    fn ahead(&self, direction: Direction) -> Result<(Position, Option<Position>), IllegalStep> {
        let tiles = &self.tiles;
        let floor_past =
            |from| tiles.size().step(from, direction).filter(|&cell| tiles[cell] != Tile::Wall);
        let to = floor_past(self.player).ok_or(IllegalStep::IntoWall)?;
        if !tiles[to].has_box() {
            return Ok((to, None));
        }
        let beyond = floor_past(to).ok_or(IllegalStep::BoxIntoWall)?;
        if tiles[beyond].has_box() { Err(IllegalStep::BoxIntoBox) } else { Ok((to, Some(beyond))) }
    }
}
