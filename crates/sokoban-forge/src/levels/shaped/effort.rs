//! What a climb may spend. Work is counted, never timed, in about the time that one pull takes.

use super::astar::AStar;
use crate::levels::Style;
use crate::levels::pulls::PullSearch;
use crate::levels::spec::Spec;

/// A search that shows a cell to be needed may take so many times the usual states.
const TRIM_FACTOR: usize = 8;
/// The hardest levels get so many times the work and the states.
const HARDEST_FACTOR: usize = 3;
/// A compact curve's levels of up to so many pushes have few methods, so several designs share the work.
const MOST_LESSON_PUSHES: u32 = 21;
const LESSON_DESIGNS: usize = 10;

#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// The designs that the set gets levels of to choose from, and the work for each.
    pub designs: usize,
    pub work: u64,
    /// What it costs to set up a search, and to expand a state of A*.
    pub per_search: u64,
    pub per_state: u64,
    /// The states of one A*. A draft that needs more is dropped.
    pub most_states: usize,
    /// The states of one search by pulls, or 0 for none.
    pub most_pulled: usize,
    /// Above this the difficulty is too slow to measure for every draft. 0 for never.
    pub most_difficulty: u32,
    /// How many times the usual it costs to measure, since a box in the open has many places to go.
    pub judging: u64,
}

impl Effort {
    pub fn of(spec: &Spec) -> Self {
        let factor = if spec.hardest { HARDEST_FACTOR } else { 1 };
        let is_short = spec.stage.is_some() && *spec.pushes.end() <= MOST_LESSON_PUSHES;
        let is_free = !spec.must_fill && spec.room.is_none();
        let is_lesson = spec.style == Style::Compact && is_short && is_free;
        let designs = if is_lesson { LESSON_DESIGNS } else { 1 };
        let work = |per_try: usize| u64::from(spec.tries) * (factor * per_try / designs) as u64;
        let area = if spec.must_fill { spec.inside().area() } else { 0 };
        // A symmetric level also spends work on designs that it gives up.
        let per_box = if spec.style == Style::Symmetric { 105 } else { 200 };
        let in_room = spec.room.as_ref().map(|room| room.cells().count());
        match spec.style {
            _ if let Some(cells) = in_room => Self {
                designs,
                work: work(40 * cells.min(65) * (spec.boxes.min(8) + 2)),
                per_search: 50 + cells as u64,
                per_state: 3 + cells as u64 / 40,
                most_states: 8000 * factor,
                most_pulled: 20_000 * factor,
                most_difficulty: 150,
                judging: (cells as u64).saturating_sub(50).max(8) / 8,
            },
            Style::Warehouse => Self {
                designs,
                work: work(1000 * (spec.boxes + 2)),
                per_search: 200,
                per_state: 20,
                most_states: 600 * factor,
                most_pulled: 0,
                most_difficulty: 0,
                judging: 1,
            },
            _ => Self {
                designs,
                work: work(per_box * (spec.boxes * spec.boxes.min(5)).max(area / 4)),
                per_search: 50,
                per_state: 3,
                most_states: 8000 * factor,
                most_pulled: 20_000 * factor,
                most_difficulty: if spec.hardest { 130 } else { 110 },
                judging: 1,
            },
        }
    }

    pub fn most_trim_states(self) -> usize {
        TRIM_FACTOR * self.most_states
    }

    /// The most that the searches hold, with room for a list to have doubled.
    pub fn bytes<const WORDS: usize>(self) -> usize {
        self.most_trim_states() * AStar::<WORDS>::BYTES_PER_STATE
            + 2 * self.most_pulled * PullSearch::<WORDS>::BYTES_PER_STATE
    }
}
