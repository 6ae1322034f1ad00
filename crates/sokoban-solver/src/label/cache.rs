//! Which rooms keep their distances: those last asked about, as far as the memory goes.

use std::cmp::Reverse;

use super::room::Room;

/// The account of the kept distances during one call.
pub(super) struct Cache<'a> {
    limit: usize,
    bytes: usize,
    /// The rooms that may be forgotten, with the least recently used last.
    idle: Vec<&'a mut Room>,
}

impl<'a> Cache<'a> {
    /// All rooms hold `bytes` now.
    pub fn new(limit: usize, bytes: usize, mut idle: Vec<&'a mut Room>) -> Self {
        idle.sort_by_key(|room| Reverse(room.last_use));
        Self { limit, bytes, idle }
    }

    /// Takes in a room that held `before` bytes when it was last counted. It is forgotten unless
    /// idle rooms can make way. If busy ones did too, a batch that does not fit would lose every
    /// table just before it was next needed.
    pub fn keep(&mut self, room: &mut Room, before: usize) {
        self.bytes -= before;
        let needed = room.bytes();
        while self.bytes + needed > self.limit
            && needed <= self.limit
            && let Some(idle) = self.idle.pop()
        {
            self.bytes -= idle.bytes();
            idle.forget();
        }
        if self.bytes + needed > self.limit {
            return room.forget();
        }
        room.shrink_to_fit();
        self.bytes += room.bytes();
    }

    pub fn keeps_any(&self) -> bool {
        self.limit > 0
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}
