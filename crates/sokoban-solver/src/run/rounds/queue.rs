//! The levels that wait for their next round, shared by the workers.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use grid_core::jobs::COLLECTING_INTERVAL;

use super::group::Group;

/// The shares of the time for the levels without a solution, and for those with one.
const SHARES: [u32; 2] = [1, 2];

#[derive(Default)]
pub(super) struct Queue {
    state: Mutex<State>,
    has_changed: Condvar,
}

#[derive(Default)]
struct State {
    /// Without a solution, and with one.
    waiting: [BTreeMap<(Duration, usize), Group>; 2],
    /// The time that each kind has had, over its share.
    used: [Duration; 2],
    running: usize,
    closed: Vec<Group>,
}

impl Queue {
    pub fn new(groups: Vec<Group>) -> Self {
        let queue = Self::default();
        groups.into_iter().for_each(|group| queue.put_back(group));
        queue
    }

    /// The group whose round is next. It waits while all are running, since one may come back.
    pub fn take(&self, is_over: impl Fn() -> bool) -> Option<Group> {
        let mut state = self.state();
        while !is_over() {
            let kinds = (0..2).filter(|&kind| !state.waiting[kind].is_empty());
            if let Some(kind) = kinds.min_by_key(|&kind| state.used[kind]) {
                // A kind that has no work saves up no time.
                state.used[1 - kind] = state.used[1 - kind].max(state.used[kind]);
                let (_, group) = state.waiting[kind].pop_first()?;
                state.running += 1;
                return Some(group);
            }
            if state.running == 0 {
                break;
            }
            state = self.has_changed.wait_timeout(state, COLLECTING_INTERVAL).ok()?.0;
        }
        None
    }

    pub fn charge(&self, is_solved: bool, time: Duration) {
        self.state().used[usize::from(is_solved)] += time / SHARES[usize::from(is_solved)];
    }

    pub fn put_back(&self, group: Group) {
        let mut state = self.state();
        match group.open_members() {
            0 => state.closed.push(group),
            _ => drop(state.waiting[usize::from(group.is_solved())].insert(group.turn(), group)),
        }
    }

    /// Plays the `round` of a group that was taken. Nobody waits for it after that, even if it panics.
    pub fn guarded<T>(&self, round: impl FnOnce() -> T) -> T {
        struct Ending<'a>(&'a Queue);
        impl Drop for Ending<'_> {
            fn drop(&mut self) {
                self.0.state().running -= 1;
                self.0.has_changed.notify_all();
            }
        }
        let _ending = Ending(self);
        round()
    }

    pub fn into_groups(self) -> impl Iterator<Item = Group> {
        let state = self.state.into_inner().unwrap_or_else(PoisonError::into_inner);
        state.waiting.into_iter().flat_map(BTreeMap::into_values).chain(state.closed)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
