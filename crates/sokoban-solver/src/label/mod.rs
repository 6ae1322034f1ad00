//! Exact distances for many positions, and for each step from them.
//!
//! Two methods take turns, with more work in each round. A [`retrograde`] analysis settles all the
//! positions of a room at once, if the room is small. The solver [`searches`] those that are left.

mod answer;
mod retrograde;
mod searches;
#[cfg(test)]
mod tests;

use std::iter;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use grid_core::{Budget, Grid, Limit, jobs};
use rustc_hash::FxHashMap;

pub use answer::{Distance, Label, Measure};
use retrograde::Retrograde;
use searches::Searches;

use crate::level::{Level, Tile};

/// The work for each open position in the first round.
const FIRST_ROUND_NODES: u64 = 256;
/// Each round allows this many times the work of the last.
const ROUND_GROWTH: u64 = 4;
/// A retrograde analysis settles about so many states in the time of one of the solver's nodes.
const STATES_PER_NODE: u64 = 32;

/// Labels each position with its distance from being solved, and with the distance after each step.
///
/// Positions with the same walls and goals share their work, in whatever order they come. The
/// budget's nodes are for each distance, and its other limits for the whole batch. A hard room does
/// not keep the others waiting.
///
/// ```
/// use sokoban_solver::{Budget, Direction, Distance, Level, Measure, label};
///
/// let level: Level = "#######\n# @$ .#\n#######".parse()?;
/// let labels = label(&[level], Measure::Moves, Budget::new());
/// assert_eq!(labels[0].distance(), Distance::Exact(2));
/// assert_eq!(labels[0].after(Direction::Left), Distance::Exact(3));
/// assert_eq!(labels[0].is_optimal(Direction::Right), Some(true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn label(positions: &[Level], measure: Measure, budget: Budget) -> Vec<Label> {
    let mut labels: Vec<Label> = positions.iter().map(|at| Label::new(at, measure)).collect();
    let mut rooms = rooms(positions, &mut labels, budget);
    let mut nodes = FIRST_ROUND_NODES.min(budget.nodes());
    loop {
        let round = budget.with_nodes(nodes);
        let mut needs_more_work =
            share_out(rooms.iter_mut(), round, |room, share| room.analyse(measure, share));
        rooms.retain_mut(Room::is_open);
        needs_more_work |= search(&mut rooms, measure, round);
        rooms.retain_mut(Room::is_open);
        if !needs_more_work || nodes == budget.nodes() || budget.is_stopped() {
            return labels;
        }
        nodes = nodes.saturating_mul(ROUND_GROWTH).min(budget.nodes());
    }
}

/// Positions that differ only in where the boxes and the player are.
#[derive(Default)]
struct Room<'a> {
    members: Vec<(&'a Level, &'a mut Label)>,
    /// Whether its retrograde analysis has run out of memory, and so would again.
    is_too_large: bool,
}

/// Groups the positions, and settles those that have a box or a goal walled off.
fn rooms<'a>(positions: &'a [Level], labels: &'a mut [Label], budget: Budget) -> Vec<Room<'a>> {
    let (mut rooms, mut numbers) = (Vec::new(), FxHashMap::default());
    for (position, label) in positions.iter().zip(labels).take_while(|_| !budget.is_stopped()) {
        let Some(tiles) = empty_room(position) else {
            label.learn(None, Distance::Unsolvable);
            continue;
        };
        let number = *numbers.entry(tiles).or_insert_with(|| {
            rooms.push(Room::default());
            rooms.len() - 1
        });
        rooms[number].members.push((position, label));
    }
    rooms
}

/// The floor and goals within the player's reach, or `None` if anything beyond is out of place.
fn empty_room(position: &Level) -> Option<Grid<Tile>> {
    let inside = position.inside();
    let cells = position.tiles().cells().iter().zip(inside.cells());
    let tiles = cells.map(|(tile, &is_inside)| match tile {
        _ if is_inside => Some(tile.emptied()),
        Tile::Box | Tile::Goal => None,
        _ => Some(Tile::Wall),
    });
    Some(Grid::from_cells(position.size(), tiles.collect::<Option<_>>()?))
}

impl Room<'_> {
    /// Forgets the members that are settled, and says whether any is left.
    fn is_open(&mut self) -> bool {
        self.members.retain(|(_, label)| !label.is_proven());
        !self.members.is_empty()
    }

    /// Runs a retrograde analysis, and says whether more work would take it further.
    fn analyse(&mut self, measure: Measure, budget: Budget) -> bool {
        if self.is_too_large {
            return false;
        }
        let mut table = Retrograde::new(self.members[0].0, measure);
        let (mut asked, mut states) = (Vec::new(), Vec::new());
        let members = self.members.iter().enumerate().take_while(|_| !budget.is_stopped());
        for (member, (position, label)) in members {
            for step in label.open() {
                asked.push((member, step));
                states.push(table.state(&answer::after(position, step)));
            }
        }
        let work = budget.nodes().saturating_mul(STATES_PER_NODE * states.len() as u64);
        let ended = table.settle(&states, budget.with_nodes(work));
        for ((member, step), state) in asked.into_iter().zip(&states) {
            self.members[member].1.learn(step, table.distance(state));
        }
        self.is_too_large = ended == Err(Limit::Memory);
        ended == Err(Limit::Nodes)
    }
}

/// Gives each open distance to the solver, and says whether more work would take any further.
fn search(rooms: &mut [Room], measure: Measure, budget: Budget) -> bool {
    let members: Vec<_> = rooms.iter_mut().flat_map(|room| &mut room.members).collect();
    let open = members.iter().take_while(|_| !budget.is_stopped());
    let open = open.flat_map(|(at, label)| label.open().map(|step| answer::after(at, step)));
    let searches = Searches::new(open, measure);
    share_out(members.into_iter(), budget, |(position, label), share| {
        searches.fill(position, label, share)
    })
}

/// Does each job with a share of the budget, until that says stop. Returns whether `work` was true
/// for any.
fn share_out<T>(
    all: impl ExactSizeIterator<Item = T> + Send,
    budget: Budget,
    work: impl Fn(T, Budget) -> bool + Sync,
) -> bool {
    let (workers, any) = (budget.threads().min(all.len()).max(1), AtomicBool::new(false));
    let shares = iter::repeat_n(budget.shared_by(workers), workers);
    let Ok(()) = jobs::for_each(shares, all.take_while(|_| !budget.is_stopped()), |share, job| {
        any.fetch_or(work(job, *share), Relaxed);
        Ok::<_, std::convert::Infallible>(())
    });
    any.into_inner()
}
