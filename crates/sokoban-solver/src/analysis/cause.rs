//! A few boxes or goals that make a level unsolvable.
//!
//! Taking boxes off the board leaves a solution valid for the rest. So if some boxes cannot all
//! reach goals by themselves, the level has no solution. By pulls, the same holds for some goals.

use std::fmt;
use std::sync::Arc;

use grid_core::account::Meter;
use grid_core::{Budget, Cell, Position};
use rustc_hash::FxHashSet;

use super::frozen;
use super::plain_search::{Cells, Ending, PlainSearch, lone_box_reach, origins};
use crate::board::{Layout, SearchDirection};
use crate::level::Level;
use crate::outcome::Unsolvable;

/// A shortage of goals for so few boxes is named even if fewer goals lack boxes.
const FEW_BOXES: usize = 3;
/// Each box is tried with its nearest neighbours, up to so many boxes in all.
const LARGEST_CLUSTER: usize = 6;
/// The states for one set of boxes, and for all sets in one search direction.
const STATES_PER_SET: usize = 4_096;
const STATES_PER_DIRECTION: u64 = 32_768;
/// The searches compare every two boxes, so a level with more gets no cause from them.
const MOST_BOXES: usize = 512;

/// Why a level has no solution, with the cells to look at. It displays as a sentence.
///
/// ```
/// use sokoban_solver::{Budget, Level, Position, analyze};
///
/// let level: Level = "########\n# $ $ .#\n#@     #\n#  .   #\n########".parse()?;
/// let cause = analyze(&level, Budget::new()).cause.expect("it is unsolvable");
/// assert_eq!(cause.reason.word(), "too-few-goals");
/// assert_eq!(cause.cells, [Position::new(1, 2), Position::new(1, 4)]);
/// # Ok::<(), sokoban_solver::TextError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cause {
    /// The kind of fault.
    pub reason: Reason,
    /// The boxes or goals that it is about, in reading order.
    pub cells: Vec<Position>,
    /// The one of them that is frozen or out of reach. The others are frozen boxes that make it so.
    subject: Option<Position>,
}

/// The kind of a [`Cause`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// A box is off a goal, and walls or frozen boxes shut the player off from it.
    BoxOutside,
    /// A goal is empty, and walls or frozen boxes shut the player off from it.
    GoalOutside,
    /// A box is off a goal, and can never move.
    Frozen,
    /// The boxes reach one goal fewer than they need. For one box, that is none.
    TooFewGoals,
    /// The goals are reached by one box fewer than they need.
    TooFewBoxes,
    /// The boxes cannot all reach goals, even with the others off the board.
    Deadlock,
    /// The goals cannot all be filled, whichever boxes are used.
    Unfillable,
    /// No smaller cause than the whole level was found. There are no cells.
    Exhausted,
}

impl Reason {
    /// Its fixed name, as in `too-few-goals`.
    pub fn word(self) -> &'static str {
        match self {
            Self::BoxOutside => "box-outside",
            Self::GoalOutside => "goal-outside",
            Self::Frozen => "frozen",
            Self::TooFewGoals => "too-few-goals",
            Self::TooFewBoxes => "too-few-boxes",
            Self::Deadlock => "deadlock",
            Self::Unfillable => "unfillable",
            Self::Exhausted => "exhausted",
        }
    }
}

impl Cause {
    /// The cause behind a search's `verdict` on `level`. If that names no cell, this makes some
    /// small searches of its own, on one thread. Where `budget` ends them, the cause may be larger.
    pub fn find(level: &Level, verdict: Unsolvable, budget: Budget) -> Self {
        Self::within(level, verdict, &Meter::new(budget, 1))
    }

    pub(super) fn within(level: &Level, verdict: Unsolvable, meter: &Meter) -> Self {
        let (reason, cells) = match verdict {
            Unsolvable::BoxOutside(at) => return Self::about(at, Reason::BoxOutside, Vec::new()),
            Unsolvable::GoalOutside(at) => return Self::about(at, Reason::GoalOutside, Vec::new()),
            Unsolvable::ShutOff(at) => {
                let is_box = level.tiles()[at].has_box();
                let reason = if is_box { Reason::BoxOutside } else { Reason::GoalOutside };
                return Self::about(at, reason, frozen::shutting_off(level, at));
            }
            Unsolvable::Frozen(at) => {
                return Self::about(at, Reason::Frozen, frozen::holding(level, at));
            }
            Unsolvable::ReachesNoGoal(at) => (Reason::TooFewGoals, vec![at]),
            Unsolvable::Deadlock(_) => {
                smallest_cause(level, meter).unwrap_or((Reason::Deadlock, Vec::new()))
            }
            Unsolvable::Exhausted => {
                smallest_cause(level, meter).unwrap_or((Reason::Exhausted, Vec::new()))
            }
        };
        Self { reason, cells, subject: None }
    }

    fn about(subject: Position, reason: Reason, mut cells: Vec<Position>) -> Self {
        cells.push(subject);
        cells.sort();
        cells.dedup();
        Self { reason, cells, subject: Some(subject) }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let others = self.cells.iter().filter(|&&cell| Some(cell) != self.subject);
        let places: Vec<String> = others.map(Position::to_string).collect();
        let (at, fewer) = (places.join(" and "), places.len().saturating_sub(1));
        if let Some(subject) = self.subject {
            let (fault, link) = match self.reason {
                Reason::BoxOutside => (Unsolvable::BoxOutside(subject), "behind the frozen"),
                Reason::GoalOutside => (Unsolvable::GoalOutside(subject), "behind the frozen"),
                _ => (Unsolvable::Frozen(subject), "held by the"),
            };
            return match places.len() {
                0 => fault.fmt(f),
                1 => write!(f, "{fault}, {link} box at {at}"),
                _ => write!(f, "{fault}, {link} boxes at {at}"),
            };
        }
        let [goals, boxes] = if fewer == 1 { ["goal", "box"] } else { ["goals", "boxes"] };
        let all = if fewer == 1 { "both" } else { "all" };
        match (self.reason, &self.cells[..]) {
            (Reason::Deadlock, []) => f.write_str("the boxes cannot all reach goals"),
            (Reason::TooFewGoals | Reason::Deadlock, &[at]) => Unsolvable::ReachesNoGoal(at).fmt(f),
            (Reason::TooFewBoxes | Reason::Unfillable, [_]) => {
                write!(f, "no box reaches the goal at {at}")
            }
            (Reason::TooFewGoals, _) => write!(f, "the boxes at {at} reach only {fewer} {goals}"),
            (Reason::TooFewBoxes, _) => {
                write!(f, "only {fewer} {boxes} can reach the goals at {at}")
            }
            (Reason::Deadlock, _) => write!(f, "the boxes at {at} cannot {all} reach goals"),
            (Reason::Unfillable, _) => write!(f, "the goals at {at} cannot {all} be filled"),
            _ => Unsolvable::Exhausted.fmt(f),
        }
    }
}

/// Counting is plainer to a reader than a search, and boxes are plainer than goals.
fn smallest_cause(level: &Level, meter: &Meter) -> Option<(Reason, Vec<Position>)> {
    use SearchDirection::{Backward, Forward};
    let layout = Arc::new(Layout::new(level, &level.inside()));
    if layout.starts.len() > MOST_BOXES {
        return None;
    }
    let shortages = [(Reason::TooFewGoals, Forward), (Reason::TooFewBoxes, Backward)];
    let searches = [(Reason::Deadlock, Forward), (Reason::Unfillable, Backward)];
    let (reason, cells) = (shortages.into_iter())
        .filter_map(|(reason, search)| Some((reason, shortage(&layout, search, meter)?)))
        .min_by_key(|(_, cells)| cells.len().max(FEW_BOXES))
        .or_else(|| {
            (searches.into_iter())
                .filter_map(|(reason, search)| Some((reason, dead_set(&layout, search, meter)?)))
                .min_by_key(|(_, cells)| cells.len())
        })?;
    let mut cells: Vec<Position> = cells.into_iter().map(|cell| layout.position(cell)).collect();
    cells.sort();
    Some((reason, cells))
}

/// Boxes that break Hall's condition: those that reach no target but the targets of one of them,
/// if they are too many for these.
fn shortage(layout: &Layout, search: SearchDirection, meter: &Meter) -> Option<Vec<Cell>> {
    let boxes = origins(layout, search);
    let targets = layout.set(origins(layout, search.reversed()).iter().copied());
    let reach = |&cell| meter.allows(0).then(|| lone_box_reach(layout, search, &[cell]) & &targets);
    let reaches: Vec<Cells> = boxes.iter().map(reach).collect::<Option<_>>()?;
    let too_many = |(first, shared): (usize, &Cells)| {
        let others = (0..boxes.len()).filter(|&it| it != first && reaches[it].is_subset(shared));
        let rivals: Vec<Cell> =
            others.take(shared.len()).chain([first]).map(|it| boxes[it]).collect();
        (rivals.len() > shared.len()).then_some(rivals)
    };
    reaches.iter().enumerate().filter_map(too_many).min_by_key(Vec::len)
}

/// Boxes that have no solution by themselves. It starts from the first dead cluster, or else from
/// all boxes, and drops each that is not needed. All the boxes of a level are no help as a cause,
/// unless they are one or two.
fn dead_set(layout: &Arc<Layout>, search: SearchDirection, meter: &Meter) -> Option<Vec<Cell>> {
    let (all, mut plain) = (origins(layout, search), PlainSearch::new(layout.clone(), search));
    let (first_node, mut tried) = (meter.spent(), FxHashSet::default());
    let mut is_dead = |boxes: &[Cell], states: u64| {
        meter.spent() - first_node < states
            && tried.insert(layout.set(boxes.iter().copied()))
            && plain.run(boxes, STATES_PER_SET, meter) == Some(Ending::Unsolvable)
    };
    let nearest: Vec<Vec<Cell>> =
        all.iter().map(|&cell| nearest_first(layout, all, cell)).collect();
    let sizes = 1..=LARGEST_CLUSTER.min(all.len().saturating_sub(1));
    let mut clusters = sizes.flat_map(|size| nearest.iter().map(move |boxes| &boxes[..size]));
    let mut dead =
        clusters.find(|boxes| is_dead(boxes, STATES_PER_DIRECTION / 2)).unwrap_or(all).to_vec();
    for place in (0..dead.len()).rev() {
        let others = [&dead[..place], &dead[place + 1..]].concat();
        if is_dead(&others, STATES_PER_DIRECTION) {
            dead = others;
        }
    }
    (dead.len() < all.len().max(3)).then_some(dead)
}

fn nearest_first(layout: &Layout, boxes: &[Cell], centre: Cell) -> Vec<Cell> {
    let (mut boxes, centre) = (boxes.to_vec(), layout.position(centre));
    boxes.sort_by_key(|&cell| {
        let Position { row, column } = layout.position(cell);
        row.abs_diff(centre.row).pow(2) + column.abs_diff(centre.column).pow(2)
    });
    boxes
}
