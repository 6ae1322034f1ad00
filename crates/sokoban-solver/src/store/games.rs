//! A player's games in a level's file.

use crate::format::{Puzzle, SavedGame};
use crate::level::Level;

/// The title of the games in progress that are saved here.
const SNAPSHOT_TITLE: &str = "Snapshot (sokoban-solver play)";

impl Puzzle {
    /// The game to take up: the last that was [played](Self::add_played), or else the last saved
    /// game, or else the last moves that do not solve `level`.
    pub fn game_in_progress(&self, level: &Level) -> Option<&SavedGame> {
        let games = || self.saved_games.iter().rev().filter(|game| game.is_forward());
        let unfinished = || games().find(|game| game.metrics_on(level).is_none());
        let snapshot = || games().find(|game| game.is_snapshot());
        games().find(|game| is_played(game)).or_else(snapshot).or_else(unfinished)
    }

    /// Whether the last game that was added to it is one that is still in progress.
    pub fn was_left_unfinished(&self) -> bool {
        self.saved_games.last().is_some_and(is_played)
    }

    /// Adds a player's game on `level`, as a solution if it is one. It takes the place of the games
    /// in progress that it goes on from, unless someone has added notes to them.
    pub fn add_played(&mut self, level: &Level, mut game: SavedGame) {
        let is_continued = |old: &SavedGame| {
            old.iter_steps().is_ok_and(|steps| game.starts_with(steps.map(|step| step.direction)))
        };
        self.saved_games
            .retain(|old| !(is_played(old) && old.notes.is_empty() && is_continued(old)));
        match game.solution_on(level).filter(|_| game.position().is_none()) {
            Some(solution) => game = SavedGame::from(&solution),
            None => game.title = Some(SNAPSHOT_TITLE.into()),
        }
        self.add_game(game);
    }

    /// Takes out a game in progress that [`add_played`](Self::add_played) stored, for a player who
    /// has since taken moves back without leaving the game.
    pub fn remove_played(&mut self, game: &SavedGame) {
        self.saved_games
            .retain(|old| !(is_played(old) && old.notes.is_empty() && old.has_same_moves(game)));
    }
}

fn is_played(game: &SavedGame) -> bool {
    game.title.as_deref() == Some(SNAPSHOT_TITLE)
}
