//! From a request to its [`Report`]: the defaults, the limits and hints, the same for every front.
//!
//! ```
//! use std::time::Instant;
//! use sokoban_solver::Budget;
//! use sokoban_solver::session::{Request, Session};
//!
//! let request: Request = serde_json::from_str(r#"{"board": "6#|#@$-.#|6#", "also": "moves"}"#)?;
//! let start = Instant::now();
//! let report = Session::default().answer(&request, Budget::new(), &|| start.elapsed());
//! assert_eq!((report.solution.as_deref(), report.optimal), (Some("RR"), Some(true)));
//! # Ok::<(), serde_json::Error>(())
//! ```

mod batch;
mod ending;
mod hints;
mod known;
mod request;
mod search;
mod selection;
mod settings;
mod staging;

use grid_core::Budget;
use grid_core::text::TextError;

pub use batch::Batch;
pub use hints::Hints;
pub use known::{Known, Unusable};
pub use request::{Board, Request, Time};
pub use search::{Search, Update};
pub use selection::{LevelRange, Selection, Shard};
pub use settings::{Clock, Settings};

use crate::report::Report;

/// Answers requests one after another, as `serve`, Python and the page do.
#[derive(Debug, Default)]
pub struct Session {
    /// For all that a request leaves out.
    pub defaults: Settings,
    hints: Hints,
}

impl Session {
    /// With these defaults.
    pub fn new(defaults: Settings) -> Self {
        Self { defaults, hints: Hints::default() }
    }

    /// Reads a request.
    ///
    /// # Errors
    /// The answer to it, if it is not JSON or has a field of the wrong kind.
    pub fn read(&self, json: &[u8]) -> Result<Request, Box<Report>> {
        serde_json::from_slice(json)
            .map_err(|error| self.refusal(format!("bad request: {error}")).into())
    }

    /// The answer to what is not a request.
    pub fn refusal(&self, error: String) -> Report {
        Report {
            level: 1,
            objective: self.defaults.optimize,
            error: Some(error),
            ..Report::default()
        }
    }

    /// Searches until the answer is proven or a limit comes. A bad request is `invalid`.
    pub fn answer(&mut self, request: &Request, budget: Budget, clock: Clock) -> Report {
        let mut search = self.start(request, budget.memory(), clock);
        search.run(budget, clock, |_| {});
        self.remember(&search);
        search.into_report()
    }

    /// The search for a request, to be run in slices of at most this much `memory`. That of a bad
    /// request is finished already.
    pub fn start(&self, request: &Request, memory: usize, clock: Clock) -> Search {
        let mut named = Report { level: 1, ..Report::default() };
        named.objective = request.optimize.unwrap_or(self.defaults.optimize);
        self.prepare(request, &mut named, memory, clock)
            .unwrap_or_else(|error| Search::refused(Report { error: Some(error), ..named }))
    }

    /// Keeps the solution of a search, so that later answers along its way follow it.
    pub fn remember(&mut self, search: &Search) {
        if let Some((position, rest)) = search.unproven_rest() {
            self.hints.remember(search.report().objective, position, rest);
        }
    }

    fn prepare(
        &self,
        request: &Request,
        named: &mut Report,
        memory: usize,
        clock: Clock,
    ) -> Result<Search, String> {
        let about = |field| move |fault: TextError| format!("{field}: {}", fault.summary());
        let settings = request.settings(&self.defaults)?;
        let puzzle = request.board.puzzle().map_err(about("board"))?;
        let level = puzzle.level().map_err(about("board"))?;
        named.title = puzzle.about.title;

        let mut known = Known::new(level, settings, memory, clock);
        let moves = request.moves.as_deref().unwrap_or_default().parse();
        moves.and_then(|moves| known.play(&moves)).map_err(about("moves"))?;
        if let Some(board) = &request.to {
            board.puzzle().and_then(|board| known.end_at(&board)).map_err(about("to"))?;
        }
        let given = request.solutions.iter().flatten().map(|lurd| lurd.parse());
        let given: Vec<_> = given.collect::<Result<_, _>>().map_err(about("solutions"))?;
        match known.improve(&given) {
            Ok(()) | Err(Unusable::NoSolution) => {}
            Err(Unusable::Unreadable(fault)) => return Err(about("solutions")(fault)),
            Err(Unusable::Wrong(error)) => return Err(format!("solutions: {error}")),
        }
        known.follow(&self.hints);
        Ok(Search::new(known, named.clone()))
    }
}

#[cfg(test)]
mod tests;
