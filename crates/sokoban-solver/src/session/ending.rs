//! A position for a search to reach in place of the goals, and the moves that follow it.

use grid_core::text::TextError;
use grid_core::{Direction, Grid, Position};

use crate::format::{Puzzle, ReverseStep, SavedGame};
use crate::level::{Level, Tile};

/// Where the boxes are to be, and where the player must then be able to walk.
#[derive(Clone, Debug)]
pub(super) struct Ending {
    boxes: Grid<bool>,
    player: Option<Position>,
    /// From the player's cell on, the last first.
    tail: Vec<Direction>,
    /// Whether the tail ends with every box on a goal.
    pub solves_level: bool,
}

impl Ending {
    /// The position on a `board` that has the walls of `level`. It need show no goal, and no player.
    pub fn at(level: &Level, board: &Puzzle) -> Result<Self, TextError> {
        let tiles = board.tiles()?;
        let walls = |tiles: &Grid<Tile>| tiles.map(|&tile| tile == Tile::Wall);
        if walls(&tiles) != walls(level.tiles()) {
            return Err(TextError::new("the position must have the walls of the level"));
        }
        let (boxes, needed) =
            (tiles.cells().iter().filter(|it| it.has_box()).count(), level.boxes().count());
        if boxes != needed {
            return Err(TextError::new(format!(
                "the position must have as many boxes as the level: {needed}, not {boxes}"
            )));
        }
        let player = tiles.iter().find(|(_, tile)| tile.has_player()).map(|(at, _)| at);
        Ok(Self {
            boxes: tiles.map(|tile| tile.has_box()),
            player,
            tail: Vec::new(),
            solves_level: false,
        })
    }

    /// Where a `game` in reverse mode stands. It begins with every box on a goal, and the player may
    /// jump until he first pulls.
    pub fn of_reverse(level: &Level, game: &SavedGame) -> Result<Self, TextError> {
        let boxes = level.tiles().map(|tile| tile.is_goal());
        let mut ending =
            Self { boxes, player: Some(level.player()), tail: Vec::new(), solves_level: true };
        let (inside, mut player) = (level.inside(), level.player());
        for (number, ReverseStep { direction, pulls, jumps }) in (1..).zip(game.reverse_steps()?) {
            let fault = |cause| TextError::new(format!("at step {number}, {cause}"));
            let to = level
                .size()
                .step(player, direction)
                .ok_or_else(|| fault("the player leaves the board"))?;
            if jumps && !ending.tail.is_empty() {
                return Err(fault("the player jumps after a pull"));
            } else if !jumps && ![player, to].iter().all(|&at| inside[at] && !ending.boxes[at]) {
                return Err(fault("the player is in a wall or a box"));
            } else if pulls && !jumps {
                ending.player = Some(player);
                ending = ending
                    .pulled(level, player, direction)
                    .ok_or_else(|| fault("there is no box to pull"))?;
            } else if !ending.tail.is_empty() {
                ending.tail.push(direction.opposite());
            }
            player = to;
        }
        // Before any pull, the level may end with the player anywhere.
        ending.player = (!ending.tail.is_empty()).then_some(player);
        Ok(ending)
    }

    /// `level`, with its goals where the boxes are to be.
    pub fn as_goals_of(&self, level: &Level) -> Level {
        let tiles = level.tiles().iter().map(|(at, &tile)| {
            let floor = if self.boxes[at] { Tile::Goal } else { Tile::Floor };
            match tile {
                Tile::Wall => tile,
                _ if tile.has_box() => floor.with_box(),
                _ if tile.has_player() => floor.with_player(),
                _ => floor,
            }
        });
        Level::new(Grid::from_cells(level.size(), tiles.collect()))
            .expect("only the goals have moved")
    }

    /// The steps that follow once the boxes are in place and the player is on `from`. `None` if he is
    /// on the wrong side of them.
    pub fn steps_from(&self, level: &Level, from: Position) -> Option<Vec<Direction>> {
        let mut steps = self.walk(level, from, self.player.unwrap_or(from))?;
        // In a position that is only to be reached, any cell of the region will do.
        if self.tail.is_empty() {
            steps.clear();
        }
        steps.extend(self.tail.iter().rev());
        Some(steps)
    }

    /// The endings that one push leads from to this one.
    pub fn predecessors(&self, level: &Level) -> Vec<Self> {
        let region = self.region(level);
        let cells = level.size().positions().filter(|&at| region[at]);
        let pulls = cells.flat_map(|at| Direction::ALL.map(|direction| (at, direction)));
        let pulls =
            pulls.filter(|&(at, way)| level.size().step(at, way).is_some_and(|to| region[to]));
        pulls.filter_map(|(at, direction)| self.pulled(level, at, direction)).collect()
    }

    /// The same for endings that differ only in their tails, and in the player's cell in his region.
    pub fn key(&self, level: &Level) -> (Grid<bool>, Option<usize>) {
        (self.boxes.clone(), self.region(level).cells().iter().position(|&is_in| is_in))
    }

    /// After the player walks to `at` and steps on, with the box that is behind him.
    fn pulled(&self, level: &Level, at: Position, direction: Direction) -> Option<Self> {
        let behind = level.size().step(at, direction.opposite()).filter(|&it| self.boxes[it])?;
        let walk = self
            .walk(level, at, self.player?)
            .filter(|_| !self.tail.is_empty())
            .unwrap_or_default();
        let mut before = Self { player: level.size().step(at, direction), ..self.clone() };
        (before.boxes[behind], before.boxes[at]) = (false, true);
        before.tail.extend(walk.into_iter().rev().chain([direction.opposite()]));
        Some(before)
    }

    fn is_free(&self, level: &Level, at: Position) -> bool {
        level.tiles()[at] != Tile::Wall && !self.boxes[at]
    }

    fn region(&self, level: &Level) -> Grid<bool> {
        grid_core::flood(level.size(), self.player.unwrap_or(level.player()), |at| {
            self.is_free(level, at)
        })
    }

    fn walk(&self, level: &Level, from: Position, to: Position) -> Option<Vec<Direction>> {
        grid_core::shortest_path(level.size(), from, to, |at| self.is_free(level, at))
    }
}
