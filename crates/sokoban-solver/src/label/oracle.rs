//! The two ways to ask for labels: once, or again and again.

use std::fmt;

use grid_core::Budget;

use super::answer::{Label, Measure};
use super::cache::Cache;
use super::room::{Member, Room};
use super::rounds::{self, Group};
use crate::level::Level;
use crate::table::Index;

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
    Oracle::forgetful(measure).label(positions, budget)
}

/// Gives the labels of [`label`], and keeps each room's distances for later calls.
///
/// ```
/// use sokoban_solver::{Budget, Distance, Level, Measure, Oracle};
///
/// let level: Level = "#######\n# @$ .#\n#######".parse()?;
/// let mut oracle = Oracle::new(Measure::Moves);
/// assert_eq!(oracle.recall(&level).distance(), Distance::Unknown);
/// oracle.label([&level], Budget::new().with_memory(64 << 20));
/// assert_eq!(oracle.recall(&level).distance(), Distance::Exact(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Oracle {
    measure: Measure,
    keeps_distances: bool,
    rooms: Vec<Room>,
    index: Index,
    /// The sum of the rooms' bytes.
    bytes: usize,
    calls: u64,
}

impl Oracle {
    /// One that knows no room yet.
    pub fn new(measure: Measure) -> Self {
        let (rooms, index) = (Vec::new(), Index::new());
        Self { measure, keeps_distances: true, rooms, index, bytes: 0, calls: 0 }
    }

    /// One that drops each table as soon as it has been read, and so needs the least memory.
    pub fn forgetful(measure: Measure) -> Self {
        Self { keeps_distances: false, ..Self::new(measure) }
    }

    /// What its distances count.
    pub fn measure(&self) -> Measure {
        self.measure
    }

    /// The memory that it holds between calls.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// What it knows of a position without any search.
    pub fn recall(&mut self, position: &Level) -> Label {
        let mut label = Label::new(position, self.measure);
        if let Some(number) = self.find(position) {
            self.recall_from(number, position, &mut label);
        }
        label
    }

    /// As [`label`]. Half of the budget's memory is for the searches, and half for the distances
    /// that it keeps. The rooms that were asked about longest ago make way for new ones.
    pub fn label<'a>(
        &mut self,
        positions: impl IntoIterator<Item = &'a Level>,
        budget: Budget,
    ) -> Vec<Label> {
        let positions: Vec<&Level> = positions.into_iter().collect();
        let mut labels: Vec<_> = positions.iter().map(|at| Label::new(at, self.measure)).collect();
        let (measure, kept) =
            (self.measure, usize::from(self.keeps_distances) * budget.memory() / 2);
        self.work_on(positions.into_iter().zip(&mut labels), kept, budget, |groups, cache| {
            rounds::settle(groups, measure, cache, budget.with_memory(budget.memory() - kept));
        });
        labels
    }

    /// Gives `work` the members that are not known, by room, and then keeps at most `kept` bytes.
    pub(super) fn work_on<'a>(
        &mut self,
        members: impl Iterator<Item = Member<'a>>,
        kept: usize,
        budget: Budget,
        work: impl FnOnce(Vec<Group>, &mut Cache),
    ) {
        let mut open: Vec<Vec<Member>> = Vec::new();
        for (position, label) in members.take_while(|_| !budget.is_stopped()) {
            let number = self.find(position).unwrap_or_else(|| self.add(Room::new(position)));
            self.recall_from(number, position, label);
            if !label.is_proven() {
                open.resize_with(self.rooms.len(), Vec::new);
                open[number].push((position, label));
            }
        }
        if !open.is_empty() {
            let (mut groups, mut idle, mut open) = (Vec::new(), Vec::new(), open.into_iter());
            for room in &mut self.rooms {
                match open.next().filter(|members| !members.is_empty()) {
                    Some(members) => groups.push(Group { room, members }),
                    None if room.last_use < self.calls => idle.push(room),
                    None => {}
                }
            }
            let mut cache = Cache::new(kept, self.bytes, idle);
            work(groups, &mut cache);
            self.bytes = cache.bytes();
        }
        self.drop_empty_rooms();
        self.calls += 1;
    }

    fn recall_from(&mut self, number: usize, position: &Level, label: &mut Label) {
        self.rooms[number].last_use = self.calls;
        self.rooms[number].recall(position, label);
    }

    fn find(&self, position: &Level) -> Option<usize> {
        let mut numbers = self.index.candidates(Room::hash_of(position)).map(|it| it as usize);
        numbers.find(|&number| self.rooms[number].holds(position))
    }

    fn add(&mut self, room: Room) -> usize {
        self.index.insert(room.hash(), self.rooms.len() as u32);
        self.rooms.push(room);
        self.rooms.len() - 1
    }

    /// A room that is being asked about stays, since it knows whether it is too large for a table.
    fn drop_empty_rooms(&mut self) {
        let (keeps, calls) = (self.keeps_distances, self.calls);
        let stays = |room: &Room| keeps && (room.last_use == calls || room.bytes() > 0);
        if !self.rooms.iter().all(stays) {
            self.index = Index::new();
            for room in std::mem::take(&mut self.rooms).into_iter().filter(stays) {
                self.add(room);
            }
        }
    }
}

impl fmt::Debug for Oracle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Oracle")
            .field("measure", &self.measure)
            .field("bytes", &self.bytes)
            .finish_non_exhaustive()
    }
}
