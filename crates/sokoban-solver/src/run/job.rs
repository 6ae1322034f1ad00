//! One level of a run: where its search starts, and who hears of it.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;
use grid_core::cli::Limits;
use grid_core::text::TextError;

use crate::format::{Puzzle, SavedGame};
use crate::level::Level;
use crate::outcome::Progress;
use crate::report::Report;
use crate::session::{Batch, Clock, Known, Search, Settings, Unusable, Update};
use crate::store::{Entry, Given};

/// A search that is younger than this is likely to end before a save would.
const LEAST_AGE: Duration = Duration::from_millis(100);

/// Where the searches of a run start, and where they end.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Start {
    /// The moves to go on from.
    pub from: From,
    /// A board with the position to reach, in place of the goals.
    pub to: Option<Puzzle>,
    /// Solutions to beat.
    pub given: Option<Given>,
    /// Whether the run is to shorten solutions: those given, or else the stored ones.
    pub improves: bool,
}

/// The moves that the searches of a run go on from. Moves in reverse mode end the solution instead.
#[derive(Debug, Default)]
pub enum From {
    /// None.
    #[default]
    TheStart,
    /// These.
    Moves(SavedGame),
    /// Each level's saved games.
    SavedGames,
}

/// Hears how a run goes, from any of its threads.
pub trait Observer: Sync {
    /// The searches begin, with so many of the `levels` left.
    fn begin(&self, _levels: usize, _left: usize) {}
    /// How far the search of the level in `slot` has got, or with `None` that it has ended.
    fn progress(&self, _slot: usize, _named: &Report, _progress: Option<Progress>) {}
    /// So many more levels need no more work.
    fn advance(&self, _levels: usize) {}
    /// The next results, in the order of the levels.
    ///
    /// # Errors
    /// Any that is to end the run.
    fn results(&self, _results: Vec<Finished>) -> Result<()> {
        Ok(())
    }
    /// Something that the user should know.
    fn warn(&self, _warning: &str) {}
}

/// A level's result.
#[derive(Debug)]
#[non_exhaustive]
pub struct Finished {
    /// What there is to say.
    pub report: Report,
    /// A fault in the input, to be shown with its row.
    pub fault: Option<Box<TextError>>,
}

/// Why a level has nothing to search.
pub(super) struct Refusal {
    pub fault: TextError,
    pub is_wrong_solution: bool,
}

/// What all the searches of a run share.
pub(super) struct Searcher<'a> {
    pub start: &'a Start,
    pub limits: &'a Limits,
    pub clock: Clock<'a>,
    pub observer: &'a dyn Observer,
    is_stopped: &'a (dyn Fn() -> bool + Sync),
    /// The best solutions of running searches, on their way to the output so that a kill loses none.
    gains: Mutex<BTreeMap<usize, Gain>>,
}

pub(super) struct Gain {
    pub level: Level,
    pub report: Report,
    began: Duration,
}

impl Finished {
    pub(super) fn new(report: Report) -> Self {
        Self { report, fault: None }
    }

    pub(super) fn refused(named: Report, fault: TextError) -> Self {
        Self { report: Report { error: Some(fault.summary()), ..named }, fault: Some(fault.into()) }
    }
}

impl std::convert::From<TextError> for Refusal {
    fn from(fault: TextError) -> Self {
        Self { fault, is_wrong_solution: false }
    }
}

impl Start {
    pub(super) fn is_from_the_start(&self) -> bool {
        matches!(self.from, From::TheStart) && self.to.is_none()
    }

    pub(super) fn check(&self, levels: usize) -> Result<(), String> {
        if levels != 1 && (matches!(self.from, From::Moves(_)) || self.to.is_some()) {
            let what = if self.to.is_some() { "position is" } else { "moves are" };
            return Err(format!(
                "the {what} for one level, but there are {levels}: choose one with --level"
            ));
        }
        self.given.as_ref().map_or(Ok(()), |given| given.check_for(levels))
    }

    /// Tells `known` the opening and the ending, and the solutions that the entry is to start from.
    pub(super) fn apply(
        &self,
        entry: &Entry<'_>,
        known: &mut Known,
        uses_stored: bool,
    ) -> Result<(), Refusal> {
        let (puzzle, file) = (&entry.puzzle, entry.file.input.name.as_str());
        let fault = |cause: &str| TextError::new(format!("level {} has {cause}", entry.number));
        match &self.from {
            From::TheStart => {}
            From::Moves(game) => known.play(game).map_err(|error| error.in_file("--from"))?,
            From::SavedGames => {
                let reverse = puzzle.saved_games.iter().rfind(|game| game.is_reverse());
                let games: Vec<_> =
                    puzzle.game_in_progress(known.level()).into_iter().chain(reverse).collect();
                games.first().ok_or_else(|| fault("no saved game").in_file(file))?;
                let played = games.into_iter().try_for_each(|game| known.play(game));
                played.map_err(|it| {
                    fault(&format!("a bad saved game: {}", it.summary())).in_file(file)
                })?;
            }
        }
        if let Some(board) = &self.to {
            known.end_at(board).map_err(|error| error.in_file("--to"))?;
        }
        let stored = if uses_stored || self.improves && self.given.is_none() {
            &puzzle.saved_games[..]
        } else {
            &[]
        };
        let stored = known.improve(stored).map_err(|it| (it, file));
        let given = self.given.as_ref().map(|given| {
            let games = given.on_any_copy(known.level());
            known.improve(&games).map_err(|it| (it, given.name.as_str()))
        });
        // Only what was to be improved must be right.
        match given.or(self.improves.then_some(stored)) {
            Some(Err((Unusable::Unreadable(fault), file))) => Err(fault.in_file(file).into()),
            Some(Err((Unusable::Wrong(error), file))) => {
                let fault = fault(&format!("a wrong solution: {error}")).in_file(file);
                Err(Refusal { fault, is_wrong_solution: true })
            }
            _ => Ok(()),
        }
    }

    /// Whether a level has any moves for `improve`, right or wrong.
    pub(super) fn has_moves_for(&self, entry: &Entry<'_>) -> bool {
        let is_meant = |game: &SavedGame| !game.is_snapshot();
        match (&self.given, entry.puzzle.level()) {
            (_, Err(_)) => true,
            (Some(given), Ok(level)) => !given.on_any_copy(&level).is_empty(),
            (None, Ok(level)) => entry
                .puzzle
                .saved_games
                .iter()
                .any(|it| is_meant(it) || it.metrics_on(&level).is_some()),
        }
    }
}

impl<'a> Searcher<'a> {
    pub fn new(
        start: &'a Start,
        limits: &'a Limits,
        clock: Clock<'a>,
        is_stopped: &'a (dyn Fn() -> bool + Sync),
        observer: &'a dyn Observer,
    ) -> Self {
        Self { start, limits, clock, observer, is_stopped, gains: Mutex::default() }
    }

    /// For so many jobs, with some bytes kept from the searches.
    pub fn batch(&self, jobs: usize, reserved: usize) -> Batch<'a> {
        Batch::new(self.limits.budget(reserved).with_stop(self.is_stopped), self.clock, |_| jobs)
    }

    pub fn known(&self, level: Level, settings: Settings, memory: usize) -> Known<'a> {
        Known::new(level, settings, memory, self.clock)
    }

    pub fn search(
        &self,
        batch: &Batch,
        slot: usize,
        known: Known,
        named: Report,
        is_saved: bool,
    ) -> Report {
        let (began, level) = ((self.clock)(), is_saved.then(|| known.level().clone()));
        let mut search = Search::new(known, named);
        let named = search.report().clone();
        self.observer.progress(slot, &named, Some(Progress::default()));
        batch.complete(&mut search, |update| match (update, &level) {
            (Update::Progress(progress), _) => self.observer.progress(slot, &named, Some(progress)),
            (Update::Gain(report), Some(level)) => {
                let gain = Gain { level: level.clone(), report: report.clone(), began };
                self.gains().insert(slot, gain);
            }
            _ => {}
        });
        // No gain can then follow the result.
        self.gains().remove(&slot);
        self.observer.progress(slot, &named, None);
        search.into_report()
    }

    /// Those that are worth saving, each only once, by slot.
    pub fn take_gains(&self) -> Vec<(usize, Gain)> {
        let now = (self.clock)();
        self.gains().extract_if(.., |_, gain| now >= gain.began + LEAST_AGE).collect()
    }

    fn gains(&self) -> MutexGuard<'_, BTreeMap<usize, Gain>> {
        self.gains.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
