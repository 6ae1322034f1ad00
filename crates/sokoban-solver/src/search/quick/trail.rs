//! The positions that any search has played, so that a forward and a backward one can meet.

use std::sync::Mutex;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::board::{Floor, Leg, Route, State};
use crate::analysis::Way;

/// A table doubles as it grows, and holds the old half while it moves.
const PEAK_BYTES_PER_MARK: usize = 64;

/// Only a hash names a position, so a route from here may be wrong, and must be replayed.
#[derive(Clone, Copy)]
struct Mark {
    hash: u64,
    /// The move back toward the root, which has none.
    undo: Option<Leg>,
}

/// Outlives the searches that write it, and is shared by all threads.
pub(crate) struct Trail {
    /// A table for each [`Way`].
    marks: Mutex<[HashTable<Mark>; 2]>,
    capacity: usize,
}

impl Trail {
    pub fn new(bytes: usize) -> Self {
        Self { marks: Mutex::default(), capacity: bytes / PEAK_BYTES_PER_MARK / 2 }
    }

    pub fn bytes(&self) -> usize {
        let marks = self.marks.lock().expect("no thread panicked");
        marks.iter().map(HashTable::allocation_size).sum()
    }

    /// Records a position, and says whether a search the other way has been there.
    pub fn mark(&self, way: Way, hash: u64, undo: Option<Leg>) -> bool {
        let mut marks = self.marks.lock().expect("no thread panicked");
        let own = &mut marks[way as usize];
        if own.len() < self.capacity
            && let Entry::Vacant(slot) = own.entry(hash, |mark| mark.hash == hash, |mark| mark.hash)
        {
            slot.insert(Mark { hash, undo });
        }
        marks[way.reversed() as usize].find(hash, |mark| mark.hash == hash).is_some()
    }

    /// The route from `state` back to the root of the search that first played it.
    pub fn way_back<const N: usize>(
        &self,
        floor: &Floor<N>,
        way: Way,
        mut state: State<N>,
    ) -> Route {
        let marks = &self.marks.lock().expect("no thread panicked")[way as usize];
        let mut route = Route { player: state.player, legs: Vec::new() };
        let undo = |hash| marks.find(hash, |mark| mark.hash == hash)?.undo;
        while let Some(leg) = undo(state.hash()).filter(|_| route.legs.len() < marks.len()) {
            let boxes = state.boxes.without(leg.from).with(leg.to);
            state = State::new(boxes, &floor.reach(leg.player, boxes));
            route.legs.push(leg);
        }
        route
    }
}
