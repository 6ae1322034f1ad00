//! Reaches an [`Ending`] by searches of levels that have its boxes' cells as their goals.
//!
//! Such a search may leave the player on the wrong side of the boxes. The endings one push earlier
//! are then tried, breadth first, until one is reached on the right side or none is left. The
//! solution for that one is then shortened.

use std::collections::VecDeque;

use grid_core::Grid;
use rustc_hash::FxHashSet;

use super::ending::Ending;
use super::{Clock, Known, Settings};
use crate::format::SavedGame;
use crate::level::{BoardHash, Level, Opening, Solution};
use crate::outcome::Objective;
use crate::report::{LimitMet, Report, Status};

pub(super) struct Staging {
    /// About the level that the whole solution solves.
    pub report: Report,
    level: Level,
    /// The level with the goals of the ending, or its own if the ending goes on to those.
    solved: Level,
    opening: SavedGame,
    /// With what is left of the limits.
    settings: Settings,
    /// The first is being searched.
    endings: VecDeque<Ending>,
    seen: FxHashSet<(Grid<bool>, Option<usize>)>,
    /// The work and the time of the searches that have ended.
    spent: (u64, f64),
    is_shortening: bool,
    /// For a failure, which says nothing of the level itself.
    board_hash: BoardHash,
    rows: Vec<String>,
}

impl Staging {
    /// Also gives the first search.
    pub fn new<'a>(known: &Known<'a>, ending: Ending, named: Report) -> (Self, Known<'a>) {
        let (level, as_goals) = (known.level.clone(), ending.as_goals_of(&known.level));
        let opening = known.opening.as_ref().map(Opening::to_string).unwrap_or_default();
        let report = known.describe(known.settings.optimize, named);
        let staging = Self {
            report: Report { status: Status::Interrupted, before: None, ..report },
            solved: if ending.solves_level { level.clone() } else { as_goals.clone() },
            opening: opening.parse().expect("it is LURD"),
            settings: Settings { also: None, ..known.settings.clone() },
            seen: FxHashSet::from_iter([ending.key(&level)]),
            endings: [ending].into(),
            spent: (0, 0.0),
            is_shortening: false,
            board_hash: BoardHash::of(as_goals.tiles()),
            rows: as_goals.to_string().lines().map(str::to_owned).collect(),
            level,
        };
        let first = staging.next_search(known.memory, known.clock);
        (staging, first)
    }

    /// Takes in how the current search stands. If that `has_ended`, it gives any next one.
    pub fn review<'a>(
        &mut self,
        found: &Report,
        has_ended: bool,
        memory: usize,
        clock: Clock<'a>,
    ) -> Option<Known<'a>> {
        let is_first = self.seen.len() == 1;
        let (nodes, seconds) = (self.spent.0 + found.nodes, self.spent.1 + found.seconds);
        (self.report.nodes, self.report.seconds, self.report.limit) = (nodes, seconds, found.limit);
        self.report.copy_closest(found);
        self.report.stats.clone_from(&found.stats);
        let whole = self.whole(found);
        if let Some(whole) = &whole {
            self.report.set_solution(whole.to_string(), whole.metrics());
            if is_first && self.is_shortening && !self.endings[0].solves_level {
                self.report.set_proof(Some(found.is_proven()), found.bound());
            }
        }
        if has_ended && !self.is_shortening && found.is_answer() {
            self.spent = (nodes, seconds);
            self.is_shortening = whole.is_some();
            if !self.is_shortening {
                let tried = self.endings.pop_front().filter(|_| found.status == Status::Solved);
                let earlier = tried.into_iter().flat_map(|it| it.predecessors(&self.level));
                self.endings.extend(earlier.filter(|it| self.seen.insert(it.key(&self.level))));
            }
            let is_late = seconds >= self.settings.time_limit.as_secs_f64();
            let is_full = self.seen.len() * 4 * self.level.size().area() > memory / 2;
            if self.endings.is_empty() {
                (self.report.status, self.report.error) =
                    (Status::Unsolvable, Some("the position cannot be reached".into()));
            } else if !self.is_shortening && (is_late || is_full) {
                self.report.limit =
                    Some(if is_late { LimitMet::OutOfTime } else { LimitMet::OutOfMemory });
            } else {
                let mut next = self.next_search(memory, clock);
                next.add(&found.game().filter(|_| self.is_shortening));
                return Some(next);
            }
        }
        if let Some(limit) = self.report.limit.filter(|_| !self.report.is_answer()) {
            self.report.status = limit.into();
        }
        let is_of_level = self.report.solution.is_some() && self.endings[0].solves_level;
        self.report.board_hash =
            Some(if is_of_level { BoardHash::of(self.level.tiles()) } else { self.board_hash });
        self.report.to = (!is_of_level).then(|| self.rows.clone());
        None
    }

    /// The solution that was found and the ending's steps, if they join.
    fn whole(&self, found: &Report) -> Option<Solution> {
        let steps = found.game()?.steps().ok()?.into_iter().map(|step| step.direction);
        let player = Opening::new(&self.level, steps.clone()).ok()?.position().player();
        Solution::replay(
            &self.solved,
            steps.chain(self.endings[0].steps_from(&self.level, player)?),
        )
        .ok()
    }

    fn next_search<'a>(&self, memory: usize, clock: Clock<'a>) -> Known<'a> {
        let mut settings = self.settings.clone();
        settings.time_limit =
            settings.time_limit.saturating_sub(std::time::Duration::from_secs_f64(self.spent.1));
        settings.node_limit = settings.node_limit.map(|limit| limit.saturating_sub(self.spent.0));
        if !self.is_shortening {
            (settings.optimize, settings.tidy) = (Objective::Any, false);
        }
        let mut known =
            Known::new(self.endings[0].as_goals_of(&self.level), settings, memory, clock);
        known.play(&self.opening).expect("these moves were played before");
        known
    }
}
