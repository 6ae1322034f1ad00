//! Warnings and hints, from searches on another thread so that the keys never wait.
//!
//! Walking changes neither whether a position can be solved nor the pushes that solve it, so only
//! a push calls for a new search.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use grid_core::cli::Limits;
use sokoban_solver::{
    Budget, Direction, Level, Objective, Position, Solution, Unsolvable, Verdict, solve,
};

/// The time for a search that nobody asked for, which looks for a reason to warn.
const GLANCE: Duration = Duration::from_secs(2);

/// A push of the box on `from`.
#[derive(Clone, Copy, PartialEq)]
pub struct Push {
    pub from: Position,
    pub direction: Direction,
}

/// What there is to tell the player.
pub enum Advice {
    Nothing,
    Thinking,
    Hint(Push),
    NoHintFound,
    Lost(Unsolvable),
}

pub struct Adviser {
    limits: Limits,
    /// The position after the last push.
    position: Level,
    outlook: Outlook,
    wants_hint: bool,
    /// The last one found, from the position of its search.
    solution: Option<Solution>,
}

enum Outlook {
    /// Dropping `_alive` stops the search.
    Searching {
        result: Receiver<Verdict>,
        _alive: Arc<()>,
    },
    /// These pushes solve it. Keeping to them stops hints from going round in circles.
    Solvable(VecDeque<Push>),
    Lost(Unsolvable),
    Unknown,
}

impl Adviser {
    pub fn new(level: &Level, limits: &Limits) -> Self {
        let (limits, position) = (limits.clone(), level.clone());
        let mut adviser =
            Self { limits, position, outlook: Outlook::Unknown, wants_hint: false, solution: None };
        adviser.search();
        adviser
    }

    pub fn advice(&self) -> Advice {
        match &self.outlook {
            Outlook::Lost(reason) => Advice::Lost(*reason),
            _ if !self.wants_hint => Advice::Nothing,
            Outlook::Searching { .. } => Advice::Thinking,
            Outlook::Solvable(pushes) => {
                pushes.front().map_or(Advice::Nothing, |&push| Advice::Hint(push))
            }
            Outlook::Unknown => Advice::NoHintFound,
        }
    }

    /// The moves that the last search found, for an adviser that has followed no push.
    pub fn solution(&self) -> Option<Vec<Direction>> {
        Some(self.solution.as_ref()?.steps().iter().map(|step| step.direction).collect())
    }

    /// Notes that `push` has led to the position `now`.
    pub fn follow(&mut self, push: Push, now: &Level) {
        match &mut self.outlook {
            Outlook::Solvable(pushes) if pushes.front() == Some(&push) => {
                pushes.pop_front();
                (self.position, self.wants_hint) = (now.clone(), false);
            }
            // No push leads out of a lost position, but its reason may name a box that has moved.
            Outlook::Lost(reason) => *reason = Unsolvable::Exhausted,
            _ => self.start_over(now),
        }
    }

    pub fn start_over(&mut self, now: &Level) {
        (self.position, self.wants_hint) = (now.clone(), false);
        self.search();
    }

    pub fn ask_for_hint(&mut self) {
        let has_asked = std::mem::replace(&mut self.wants_hint, true);
        match self.outlook {
            Outlook::Searching { .. } if has_asked => {}
            Outlook::Searching { .. } | Outlook::Unknown => self.search(),
            Outlook::Solvable(_) | Outlook::Lost(_) => {}
        }
    }

    /// Stops any search, for a level that the player is leaving.
    pub fn rest(&mut self) {
        if matches!(self.outlook, Outlook::Searching { .. }) {
            (self.outlook, self.wants_hint) = (Outlook::Unknown, false);
        }
    }

    /// Takes in the search's result, if it has come.
    pub fn listen(&mut self) {
        let Outlook::Searching { result, .. } = &self.outlook else { return };
        self.outlook = match result.try_recv() {
            Err(mpsc::TryRecvError::Empty) => return,
            Ok(Verdict::Solved { solution, .. }) => {
                Outlook::Solvable(pushes(&self.position, self.solution.insert(solution)))
            }
            Ok(Verdict::Unsolvable(reason)) => Outlook::Lost(reason),
            _ => Outlook::Unknown,
        };
    }

    fn search(&mut self) {
        let time = self.limits.time().filter(|&time| self.wants_hint || time < GLANCE);
        let deadline = Instant::now() + time.unwrap_or(GLANCE);
        let budget = Budget::new().with_memory(self.limits.spare_memory());
        let budget = budget.with_threads(self.limits.threads());
        let (level, alive) = (self.position.clone(), Arc::new(()));
        let ((sender, result), wanted) = (mpsc::channel(), Arc::downgrade(&alive));
        thread::spawn(move || {
            let stop = || wanted.strong_count() == 0 || Instant::now() >= deadline;
            // If the player has moved on, nobody is listening.
            let _ =
                sender.send(solve(&level, Objective::Any, budget.with_stop(&stop), drop).verdict);
        });
        self.outlook = Outlook::Searching { result, _alive: alive };
    }
}

fn pushes(level: &Level, solution: &Solution) -> VecDeque<Push> {
    let mut player = level.player();
    let pushes = solution.steps().iter().filter_map(|step| {
        player = level.size().step(player, step.direction)?;
        step.pushes.then_some(Push { from: player, direction: step.direction })
    });
    pushes.collect()
}
