//! `serve`'s requests, whole or a slice at a time, and `analyze`.

use std::time::Duration;

use serde::Serialize;
use sokoban_solver::report::{AnalysisReport, Report};
use sokoban_solver::session::{Request, Search, Session, Settings};
use sokoban_solver::{Level, SavedGame, TextError};

use crate::reply::{Host, Refusal};

/// A session, and the search that it runs in slices.
#[derive(Default)]
pub struct Searcher {
    session: Session,
    job: Option<Job>,
}

/// How a search stands.
#[derive(Serialize)]
pub struct Progress {
    finished: bool,
    pub report: Report,
    hint: Option<Hint>,
}

/// The next push of a solution.
#[derive(Serialize)]
struct Hint {
    /// The walk to the box, and the push.
    moves: String,
    /// Where the box stands before it, as row and column.
    #[serde(rename = "box")]
    pushed: [usize; 2],
}

enum Job {
    Refused(Box<Report>),
    Searching { search: Box<Search>, level: Option<Level>, is_remembered: bool },
}

impl Searcher {
    /// Leaves the search in slices as it is.
    pub fn solve(&mut self, request: &[u8], host: Host) -> Progress {
        Job::new(&self.session, request, host).run(&mut self.session, Duration::MAX, host)
    }

    pub fn start(&mut self, request: &[u8], host: Host) {
        // A hint may have been taken from the last search before its end.
        if let Some(Job::Searching { search, is_remembered: false, .. }) = self.job.take() {
            self.session.remember(&search);
        }
        self.job = Some(Job::new(&self.session, request, host));
    }

    pub fn run(&mut self, time: Duration, host: Host) -> Result<Progress, Refusal> {
        let job = self.job.as_mut().ok_or_else(|| Refusal::new("no search has been started"))?;
        Ok(job.run(&mut self.session, time, host))
    }
}

impl Job {
    fn new(session: &Session, request: &[u8], host: Host) -> Self {
        session.read(request).map_or_else(Self::Refused, |request| Self::Searching {
            search: session.start(&request, host.memory, host.clock).into(),
            level: request.board.puzzle().and_then(|puzzle| puzzle.level()).ok(),
            is_remembered: false,
        })
    }

    fn run(&mut self, session: &mut Session, time: Duration, host: Host) -> Progress {
        match self {
            Self::Refused(report) => {
                Progress { finished: true, report: *report.clone(), hint: None }
            }
            Self::Searching { search, level, is_remembered } => {
                let report = host.within(time, |it| search.run(it, host.clock, |_| {}).clone());
                let finished = search.is_finished();
                if finished && !std::mem::replace(is_remembered, true) {
                    session.remember(search);
                }
                let hint = level.as_ref().and_then(|level| next_push(level, &report));
                Progress { finished, report, hint }
            }
        }
    }
}

fn next_push(level: &Level, report: &Report) -> Option<Hint> {
    let (solution, made) =
        (report.solution.as_ref()?, report.from.as_ref().map_or(0, |it| it.moves));
    let end = made + solution.get(made..)?.find(char::is_uppercase)? + 1;
    let played = solution[..end].parse::<SavedGame>().ok()?.opening_on(level).ok()?;
    let cell = played.position().player();
    Some(Hint { moves: solution[made..end].into(), pushed: [cell.row, cell.column] })
}

/// Of the position after the request's moves.
pub fn analyze(request: Request, host: Host) -> Result<AnalysisReport, Refusal> {
    let settings = request.settings(&Settings::default()).map_err(Refusal::new)?;
    let analyzed = || -> Result<_, TextError> {
        let puzzle = request.board.puzzle()?;
        let moves: SavedGame = request.moves.as_deref().unwrap_or_default().parse()?;
        let opening = moves.opening_on(&puzzle.level()?)?;
        let (level, nodes) = (opening.position(), settings.node_limit.unwrap_or(u64::MAX));
        let analysis = host
            .within(settings.time_limit, |it| sokoban_solver::analyze(level, it.with_nodes(nodes)));
        let mut report = AnalysisReport::new(level, &analysis, false);
        report.title = puzzle.about.title;
        Ok(report)
    };
    let mut report = analyzed().unwrap_or_else(|fault| AnalysisReport::invalid(&fault));
    report.level = 1;
    Ok(report)
}
