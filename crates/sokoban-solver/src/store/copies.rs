//! Takes moves from one copy of a level to another, which may be turned or start elsewhere.

use grid_core::{Direction, Position};

use super::notes::tie_proofs;
use crate::format::SavedGame;
use crate::level::{BoardHash, Game, Level, Solution, Step};

/// How a copy of a level lies over it.
pub(crate) struct Fit<'a> {
    copy: &'a Level,
    level: &'a Level,
    orientation: u8,
    /// Where the copy's player then stands.
    start: Position,
}

impl<'a> Fit<'a> {
    /// `None` unless the two are copies. Of several ways, it is one that keeps the player's place.
    pub fn new(copy: &'a Level, level: &'a Level) -> Option<Self> {
        if copy == level {
            return Some(Self { copy, level, orientation: 0, start: level.player() });
        }
        let target = level.playfield();
        let fits = (0..8).filter_map(|orientation| {
            let turned = copy.oriented(orientation);
            let (field, player) = (turned.playfield(), turned.player());
            let start = Position::new(
                player.row - field.corner.row + target.corner.row,
                player.column - field.corner.column + target.corner.column,
            );
            (field.symbols == target.symbols).then_some(Self { copy, level, orientation, start })
        });
        fits.min_by_key(|fit| !fit.keeps_start())
    }

    /// Whether every game has the same measures on both.
    pub fn keeps_start(&self) -> bool {
        self.start == self.level.player()
    }

    /// A game of the copy, as one of the level.
    pub fn game(&self, game: SavedGame) -> SavedGame {
        let mut game = if self.orientation == 0 { game } else { game.oriented(self.orientation) };
        if self.keeps_start() {
            return game;
        }
        tie_proofs(&mut game, BoardHash::of(self.copy.tiles()));
        if let Some(solution) = self.rerouted(&game).filter(|_| !game.is_snapshot()) {
            // The counts in a plain title held for the other start.
            let mut rerouted = SavedGame::from(&solution);
            if !game.has_plain_title() {
                rerouted.title = game.title;
            }
            rerouted.notes = game.notes;
            return rerouted;
        }
        let walk = Game::new(self.level).walk_to(self.start).expect("the players share a region");
        let walk = walk.into_iter().map(|direction| Step { direction, pushes: false }.letter());
        let mut moves = game.written();
        // A game in reverse mode starts with a jump, in brackets.
        moves.insert_str(usize::from(moves.starts_with('[')), &walk.collect::<String>());
        game.with_moves(moves)
    }

    /// A solution with a shortest walk to its first push.
    fn rerouted(&self, game: &SavedGame) -> Option<Solution> {
        let mut steps = game.iter_steps().ok()?.map(|step| step.direction).peekable();
        let (level, mut cell) = (Game::new(self.level), self.start);
        let free_step = |cell, way: &Direction| {
            self.level.size().step(cell, *way).filter(|&next| level.is_free(next))
        };
        while let Some(next) = steps.peek().and_then(|way| free_step(cell, way)) {
            (cell, _) = (next, steps.next());
        }
        Solution::replay(self.level, level.walk_to(cell)?.into_iter().chain(steps)).ok()
    }
}
