//! A breadth-first search back from the solved room, by pulls.
//!
//! It starts from every place where the player could finish and prunes nothing, so a position's
//! layer is exactly its fewest pushes. One search thus grades every level that the room can hold.

use grid_core::Direction;

use crate::cells::{Bitboard, Board, Cells, Push};

/// Rounding the table up to a power of two may double this.
const SLOTS_PER_STATE: usize = 4;

/// Boxes and player, up to walking.
#[derive(Clone, Copy)]
pub(super) struct State<const WORDS: usize> {
    pub boxes: Cells<WORDS>,
    /// Where the player can walk.
    pub region: Cells<WORDS>,
    /// The fewest pushes that solve it.
    pub pushes: u32,
    /// The fewest box changes of any solution with that many pushes.
    pub changes: u32,
    /// The boxes that such a solution may push first.
    openers: Cells<WORDS>,
}

/// The states of one room. It keeps its tables from room to room.
#[derive(Default)]
pub(super) struct PullSearch<const WORDS: usize> {
    /// In order of pushes.
    states: Vec<State<WORDS>>,
    /// Open addressing by the boxes: one more than an index into `states`, or 0.
    slots: Vec<u32>,
    /// The states of whole layers.
    whole: usize,
}

impl<const WORDS: usize> PullSearch<WORDS> {
    /// The most that a search by pulls holds for each state that it is allowed.
    pub const BYTES_PER_STATE: usize =
        size_of::<State<WORDS>>() + 2 * SLOTS_PER_STATE * size_of::<u32>();

    /// The states of `room` out to `most_pushes`, or of as many whole layers as `most_states` allows.
    pub fn run(
        &mut self,
        room: Board<WORDS>,
        most_pushes: u32,
        most_states: usize,
    ) -> &[State<WORDS>] {
        self.states.clear();
        self.slots.clear();
        self.slots.resize((SLOTS_PER_STATE * most_states).next_power_of_two(), 0);
        let free = room.floor - room.goals;
        for player in free.singles() {
            if let Err(slot) = self.find(room.goals, player) {
                let (region, openers) = (player.flood(free), Cells::EMPTY);
                self.add(slot, State { boxes: room.goals, region, pushes: 0, changes: 0, openers });
            }
        }
        let mut next = 0;
        while let Some(&state) = self.states.get(next).filter(|state| state.pushes < most_pushes) {
            if self.states.len() > most_states {
                // The layer after this one is unfinished, so its box changes may be too high.
                self.whole = self.states.partition_point(|s| s.pushes <= state.pushes);
                return self.states();
            }
            self.pull_from(&state, room.floor);
            next += 1;
        }
        self.whole = self.states.len();
        self.states()
    }

    /// What the last run gave.
    pub fn states(&self) -> &[State<WORDS>] {
        &self.states[..self.whole]
    }

    /// The states of the last run, those of an unfinished layer included.
    pub fn seen(&self) -> usize {
        self.states.len()
    }

    /// The fewest pushes of a position, if the last run reached it.
    #[inline]
    pub fn pushes_left(&self, boxes: Cells<WORDS>, player: Cells<WORDS>) -> Option<u32> {
        self.find(boxes, player).ok().map(|index| self.states[index].pushes)
    }

    #[inline]
    fn pull_from(&mut self, state: &State<WORDS>, floor: Cells<WORDS>) {
        for way in Direction::ALL {
            let room_behind = state.region & state.region.shifted(way.opposite());
            for to in (state.boxes.shifted(way) & room_behind).singles() {
                let (from, player) = (to.shifted(way.opposite()), to.shifted(way));
                let boxes = state.boxes ^ from ^ to;
                let pushes = state.pushes + 1;
                let changes = state.changes + u32::from(!state.openers.intersects(&from));
                match self.find(boxes, player) {
                    Ok(known) => self.states[known].offer(pushes, changes, to),
                    Err(slot) => {
                        let region = player.flood(floor - boxes);
                        self.add(slot, State { boxes, region, pushes, changes, openers: to });
                    }
                }
            }
        }
    }

    /// The index of the state, or else the slot for it. A known state needs no flood fill.
    #[inline]
    fn find(&self, boxes: Cells<WORDS>, player: Cells<WORDS>) -> Result<usize, usize> {
        let mut slot = (boxes.salted_hash(0) >> (64 - self.slots.len().ilog2())) as usize;
        while let Some(index) = (self.slots[slot] as usize).checked_sub(1) {
            let state = &self.states[index];
            if state.boxes == boxes && state.region.intersects(&player) {
                return Ok(index);
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        Err(slot)
    }

    #[inline]
    fn add(&mut self, slot: usize, state: State<WORDS>) {
        self.states.push(state);
        self.slots[slot] = self.states.len() as u32;
    }

    /// A solution of one of the last run's states, with its fewest pushes and then box changes.
    /// Each push comes with the state after it.
    pub fn solve(&self, mut state: State<WORDS>) -> Vec<(Push<WORDS>, State<WORDS>)> {
        let mut line = Vec::new();
        let mut last_box = Cells::EMPTY;
        while state.pushes > 0 {
            let pushes = Direction::ALL.into_iter().flat_map(|way| {
                (state.region.shifted(way) & state.boxes).singles().map(move |from| (from, way))
            });
            let closer = pushes.filter_map(|(from, way)| {
                let next =
                    self.states[self.find(state.boxes ^ from ^ from.shifted(way), from).ok()?];
                (next.pushes + 1 == state.pushes).then_some(((from, way), next))
            });
            let changes = |&((from, way), next): &(Push<WORDS>, State<WORDS>)| {
                let stays = next.openers.intersects(&from.shifted(way));
                u32::from(from != last_box) + next.changes - u32::from(stays)
            };
            let ((from, way), next) = closer.min_by_key(changes).expect("a pull led here");
            line.push(((from, way), next));
            (state, last_box) = (next, from.shifted(way));
        }
        line
    }
}

impl<const WORDS: usize> State<WORDS> {
    /// Notes another solution, which pushes the box at `opener` first. One with more box changes is
    /// of no use, since starting with the right box saves only one.
    #[inline]
    fn offer(&mut self, pushes: u32, changes: u32, opener: Cells<WORDS>) {
        if pushes == self.pushes && changes <= self.changes {
            self.openers = if changes == self.changes { self.openers | opener } else { opener };
            self.changes = changes;
        }
    }
}
