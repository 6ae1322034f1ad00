//! A level on offer, with its stored games and all that the player has done on it.

use grid_core::cli::Limits;
use sokoban_solver::store::Played;
use sokoban_solver::{Direction, Level, Metrics, Puzzle, SavedGame, Solution};

use super::attempt::Attempt;

/// A longer stored game is neither taken up nor replayed.
const LONGEST_GAME: usize = 1 << 20;

pub struct Entry<'a> {
    pub name: String,
    pub level: Level,
    puzzle: &'a Puzzle,
    /// Its copy in the file that games are saved in, or else the puzzle again.
    saved: &'a Puzzle,
    /// Leaving a level and coming back loses no move.
    attempt: Option<Attempt>,
    unsaved_wins: Vec<Solution>,
    /// The snapshot as it was last saved or taken up.
    kept: Option<String>,
    /// The same if this run saved it. Only then may moves that were taken back replace it.
    own: Option<SavedGame>,
}

impl<'a> Entry<'a> {
    pub fn new(name: String, puzzle: &'a Puzzle, level: Level, saved: &'a Puzzle) -> Self {
        Self {
            name,
            level,
            puzzle,
            saved,
            attempt: None,
            unsaved_wins: Vec::new(),
            kept: None,
            own: None,
        }
    }

    /// Whether an earlier run left a game here.
    pub fn was_left_unfinished(&self) -> bool {
        self.saved.was_left_unfinished()
    }

    /// The player's game, which starts from the last snapshot if there is one.
    pub fn attempt(&mut self, limits: &Limits) -> &mut Attempt {
        self.attempt.get_or_insert_with(|| {
            let attempt = self.saved.game_in_progress(&self.level).and_then(|game| {
                let moves = directions(game)?;
                let position = game.position().unwrap_or(moves.len());
                Attempt::resumed(&self.level, &moves, position, limits)
            });
            let attempt = attempt.unwrap_or_else(|| Attempt::new(&self.level, limits));
            self.kept = attempt.snapshot();
            attempt
        })
    }

    pub fn add_win(&mut self, solution: Solution) {
        self.unsaved_wins.push(solution);
    }

    /// The moves of its stored solution with the fewest pushes.
    pub fn stored_solution(&self) -> Option<Vec<Direction>> {
        let games = self.puzzle.saved_games.iter().chain(&self.saved.saved_games);
        let valid = games.filter_map(directions).filter_map(|moves| {
            Some((Metrics::replay(&self.level, moves.iter().copied()).ok()?, moves))
        });
        valid.min_by_key(|(metrics, _)| (metrics.pushes, metrics.moves)).map(|(_, moves)| moves)
    }

    /// What has happened since the last save, if anything.
    pub fn played(&self) -> Option<Played<'_>> {
        let snapshot = self.attempt.as_ref()?.snapshot();
        let has_news = !self.unsaved_wins.is_empty() || snapshot != self.kept;
        let wins = self.unsaved_wins.iter().map(SavedGame::from);
        let games = wins.chain(snapshot.and_then(|moves| moves.parse().ok())).collect();
        has_news.then_some(Played {
            puzzle: self.puzzle,
            level: &self.level,
            games,
            replaces: self.own.as_ref(),
        })
    }

    pub fn mark_saved(&mut self) {
        if self.played().is_some() {
            self.unsaved_wins.clear();
            self.kept = self.attempt.as_ref().and_then(Attempt::snapshot);
            self.own = self.kept.as_ref().and_then(|moves| moves.parse().ok());
        }
    }

    /// A line for each game that has not been saved.
    pub fn unsaved_in_words(&self) -> String {
        let line = |game: SavedGame| {
            let kind = if game.is_named_solution() { "" } else { ", unfinished" };
            format!("{}{kind}: {}\n", self.name, game.written())
        };
        self.played().into_iter().flat_map(|played| played.games).map(line).collect()
    }
}

fn directions(game: &SavedGame) -> Option<Vec<Direction>> {
    let steps = game.iter_steps().ok().filter(|steps| steps.len() <= LONGEST_GAME)?;
    Some(steps.map(|step| step.direction).collect())
}
