//! Shares a set's levels among its rooms, and gives up a room that yields none.

use std::sync::Mutex;

use super::forged::Ending;
use super::recipe::{Order, Recipe};

/// A room is given up after this many misses in a row, and one more for each level that it gave.
const MISSES_ALLOWED: u64 = 2;

pub(super) struct Quotas<'a> {
    recipe: &'a Recipe,
    rooms: Mutex<Vec<Quota>>,
}

struct Quota {
    share: u64,
    made: u64,
    misses: u64,
}

impl Quota {
    fn has_failed(&self) -> bool {
        self.misses >= MISSES_ALLOWED + self.made
    }

    fn is_closed(&self) -> bool {
        self.made >= self.share || self.has_failed()
    }
}

impl<'a> Quotas<'a> {
    pub fn new(recipe: &'a Recipe) -> Self {
        let rooms = recipe.rooms.len() as u64;
        // A curve drops levels that come too late, so its rooms go on until it is complete.
        let count = if recipe.order == Order::Curve { u64::MAX } else { recipe.count };
        let share = |index| count / rooms + u64::from(index < count % rooms);
        let quotas = (0..rooms).map(|index| Quota { share: share(index), made: 0, misses: 0 });
        Self { recipe, rooms: Mutex::new(quotas.collect()) }
    }

    /// Whether an attempt is for a room that needs no more. Such a room never opens again, so a
    /// thread may ask ahead of its turn.
    pub fn is_closed(&self, attempt: u64) -> bool {
        let room = self.recipe.room_of(attempt);
        room.is_some_and(|index| self.rooms.lock().expect("no one panics")[index].is_closed())
    }

    /// Counts a level or a miss. Fails once all rooms are closed.
    pub fn note(&self, attempt: u64, is_made: bool) -> Result<(), Ending> {
        let Some(index) = self.recipe.room_of(attempt) else { return Ok(()) };
        let mut rooms = self.rooms.lock().expect("no one panics");
        let Quota { made, misses, .. } = &mut rooms[index];
        (*made, *misses) = if is_made { (*made + 1, 0) } else { (*made, *misses + 1) };
        match rooms.iter().position(Quota::has_failed) {
            Some(index) if rooms.iter().all(Quota::is_closed) => {
                Err(Ending::EmptyRoom { room: index + 1 })
            }
            _ => Ok(()),
        }
    }
}
