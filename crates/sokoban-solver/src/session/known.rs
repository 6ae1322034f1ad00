//! What a search starts from: the level, an opening, and the solutions to beat.

use std::borrow::Cow;
use std::time::Duration;

use grid_core::text::TextError;

use super::ending::Ending;
use super::{Clock, Hints, Settings};
use crate::format::{Puzzle, SavedGame};
use crate::level::{Level, Metrics, Opening, ReplayError, Solution};
use crate::outcome::Objective;
use crate::report::{Continuation, Report};

/// The memory for each step of some moves: their copies here and in the search, and their text.
pub(super) const BYTES_A_STEP: usize = 16;
/// So many steps of a level's solutions are replayed however short its time limit.
const STEPS_ALWAYS_REPLAYED: usize = 1 << 20;
/// A search takes in a solution at about this many steps a second, and cannot be stopped meanwhile.
const STEPS_A_SECOND: f64 = 2e6;
/// Solutions other than the best are handed to the search until they have so many steps together.
const STEPS_OF_OTHERS: usize = 1 << 15;

/// All that is known before a [`Search`](super::Search). The time limit runs from its making.
pub struct Known<'a> {
    pub(super) level: Level,
    pub(super) opening: Option<Opening>,
    pub(super) ending: Option<Ending>,
    pub(super) settings: Settings,
    pub(super) memory: usize,
    pub(super) clock: Clock<'a>,
    pub(super) began: Duration,
    /// The valid solutions that start with the opening.
    solutions: Vec<(SavedGame, Metrics)>,
    /// The measures of those that were given to be improved.
    given: Vec<Metrics>,
}

/// Why none of some games can be improved.
#[derive(Clone, Debug)]
pub enum Unusable {
    /// There are none, or only games in progress.
    NoSolution,
    /// The first that is meant as a solution cannot be read.
    Unreadable(TextError),
    /// It does not solve the level.
    Wrong(ReplayError),
}

impl<'a> Known<'a> {
    /// For a search that will have this much `memory`.
    pub fn new(level: Level, settings: Settings, memory: usize, clock: Clock<'a>) -> Self {
        let (solutions, given) = (Vec::new(), Vec::new());
        let memory = memory.max(1 << 20);
        Self {
            level,
            opening: None,
            ending: None,
            settings,
            memory,
            clock,
            began: clock(),
            solutions,
            given,
        }
    }

    /// The level, from its start.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Goes on from `game`, up to its `*`. A game in reverse mode is the end of the solution
    /// instead. Call this before any solution is added.
    ///
    /// # Errors
    /// If a move is illegal, or they are too many for the memory.
    pub fn play(&mut self, game: &SavedGame) -> Result<(), TextError> {
        if game.is_reverse() {
            return Ending::of_reverse(&self.level, game).map(|ending| self.ending = Some(ending));
        }
        let length = game.position().unwrap_or(game.iter_steps()?.len());
        if length > self.memory / BYTES_A_STEP {
            return Err(TextError::new(format!(
                "{length} moves are too many for the memory limit"
            )));
        }
        self.opening = Some(game.opening_on(&self.level)?).filter(|_| length > 0);
        Ok(())
    }

    /// Searches for the position on `board`, in place of the goals.
    ///
    /// # Errors
    /// If it has other walls than the level, or another number of boxes.
    pub fn end_at(&mut self, board: &Puzzle) -> Result<(), TextError> {
        Ending::at(&self.level, board).map(|ending| self.ending = Some(ending))
    }

    /// Adds those of `games` that solve the level, and says whether any does. They are replayed
    /// from the shortest, and once one is valid the rest get only a quarter of the time limit.
    pub fn add<'g>(&mut self, games: impl IntoIterator<Item = &'g SavedGame>) -> bool {
        let length = |game: &SavedGame| game.iter_steps().map_or(0, |steps| steps.len());
        let mut by_length: Vec<_> = games.into_iter().map(|game| (length(game), game)).collect();
        by_length.sort_by_key(|&(length, _)| length);
        let (mut has_valid, mut steps) = (false, 0);
        for (length, game) in by_length {
            steps += length;
            if has_valid && steps > STEPS_ALWAYS_REPLAYED && self.spent() > self.time_limit() / 4 {
                break;
            }
            let whole = game.metrics_on(&self.level).map(|metrics| (Cow::Borrowed(game), metrics));
            let cut = || {
                game.up_to_win(&self.level)
                    .map(|it| (Cow::Owned(SavedGame::from(&it)), it.metrics()))
            };
            let Some((game, metrics)) = whole.or_else(cut) else { continue };
            has_valid = true;
            if game.starts_with(self.opening.iter().flat_map(Opening::directions)) {
                self.solutions.push((game.into_owned(), metrics));
            }
        }
        has_valid
    }

    /// Like [`add`](Self::add), and the report will say what was gained on the best of them.
    ///
    /// # Errors
    /// If none solves the level.
    pub fn improve(&mut self, games: &[SavedGame]) -> Result<(), Unusable> {
        let first = self.solutions.len();
        if self.add(games) {
            self.given.extend(self.solutions[first..].iter().map(|&(_, metrics)| metrics));
            return Ok(());
        }
        let meant = games.iter().find(|game| !game.is_snapshot()).ok_or(Unusable::NoSolution)?;
        let steps = meant.iter_steps().map_err(Unusable::Unreadable)?;
        Metrics::replay(&self.level, steps.map(|it| it.direction))
            .map(drop)
            .map_err(Unusable::Wrong)
    }

    /// Adds the rest of any earlier answer that passes through the position.
    pub fn follow(&mut self, hints: &Hints) {
        let position = self.opening.as_ref().map_or(&self.level, Opening::position);
        let whole = hints.rest_from(self.settings.optimize, position).and_then(|rest| {
            self.opening.as_ref().map_or(Some(rest.clone()), |it| it.complete(&rest).ok())
        });
        self.solutions.extend(whole.map(|whole| (SavedGame::from(&whole), whole.metrics())));
    }

    /// Each solution, with its measures.
    pub fn solutions(&self) -> impl Iterator<Item = (&SavedGame, Metrics)> {
        self.solutions.iter().map(|(game, metrics)| (game, *metrics))
    }

    /// The measures of the best solution by `objective`.
    pub fn best(&self, objective: Objective) -> Option<Metrics> {
        self.best_game(objective).map(|&(_, metrics)| metrics)
    }

    /// Writes into a report which question this is, for one of the objectives.
    pub(crate) fn describe(&self, objective: Objective, mut report: Report) -> Report {
        report.set_level(&self.level);
        (report.objective, report.seed) = (objective, self.settings.seed);
        report.before = self.given.iter().copied().min_by_key(|&it| objective.rank(it));
        report.from = self.opening.as_ref().map(|opening| {
            let lurd = opening.to_string();
            Box::new(Continuation { moves: lurd.len(), lurd, ..Continuation::default() })
        });
        report
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(crate) fn memory(&self) -> usize {
        self.memory
    }

    pub(crate) fn has_ending(&self) -> bool {
        self.ending.is_some()
    }

    pub(super) fn spent(&self) -> Duration {
        (self.clock)().saturating_sub(self.began)
    }

    fn time_limit(&self) -> Duration {
        self.settings.time_limit
    }

    fn best_game(&self, objective: Objective) -> Option<&(SavedGame, Metrics)> {
        self.solutions.iter().min_by_key(|&&(_, metrics)| objective.rank(metrics))
    }

    /// The best solution, if handing it to the search would take that past a limit.
    pub(super) fn too_long(&self) -> Option<(SavedGame, Metrics)> {
        let is_too_long = |(_, metrics): &&(_, Metrics)| {
            let steps = metrics.moves as usize;
            let is_slow = steps as f64 > self.time_limit().as_secs_f64() * STEPS_A_SECOND;
            steps * BYTES_A_STEP > self.memory / 2 || steps > STEPS_ALWAYS_REPLAYED && is_slow
        };
        self.best_game(self.settings.optimize).filter(is_too_long).cloned()
    }

    /// The best solution, the best for a second objective, and then as many as take little memory.
    pub(super) fn worth_handing_over(&mut self) -> Vec<Solution> {
        self.solutions.sort_by_key(|&(_, metrics)| self.settings.optimize.rank(metrics));
        self.solutions.dedup_by_key(|&mut (_, metrics)| metrics);
        let second = self.settings.also.and_then(|objective| self.best(objective));
        let mut steps = 0;
        let worthy = self.solutions.iter().enumerate().filter(|&(place, &(_, metrics))| {
            let length = metrics.moves as usize;
            steps += length;
            let is_second = Some(metrics) == second && length <= STEPS_ALWAYS_REPLAYED;
            place == 0 || is_second || steps <= STEPS_OF_OTHERS
        });
        worthy.filter_map(|(_, (game, _))| game.solution_on(&self.level)).collect()
    }
}
