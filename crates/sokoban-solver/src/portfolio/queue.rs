//! Whose turn it is.
//!
//! Each copy of a strategy has a clock that runs by its work over its share, and the one that would
//! end a turn first goes next. No real clock is read, and a turn that a limit cuts short is finished
//! first in the next run, so on one thread the order is the same on every machine, paused or not.

use std::sync::Arc;

use grid_core::Limit;

use super::context::{Context, Shared};
use super::policy::Share;
use super::strategies::{Coroutine, Start};
use super::strategy::Strategy;
use crate::parameters::named;
use crate::work::{Memory, Work};

/// Makes the work over any share a whole number.
const TICKS_PER_UNIT: u64 = 840;
/// A strategy that restarts is dropped for good after so many times, so that a search with too
/// little memory ends instead of going round.
const MOST_DROPS: u32 = 32;

pub(super) struct Queue {
    shared: Arc<Shared>,
    start: Start,
    memory: Arc<Memory>,
    pub slots: Vec<Slot>,
    /// The clock of the strategy that started last. One that was idle joins in from here.
    now: u64,
    /// What has ended this run.
    pub limit: Option<Limit>,
}

/// One copy of a strategy.
pub(super) struct Slot {
    pub strategy: Strategy,
    pub work: Work,
    clock: u64,
    /// Of its strategy's share. It is more where there are fewer copies than threads.
    pace_percent: u32,
    /// How often it has been dropped under this limit on memory.
    drops: u32,
    status: Status,
}

enum Status {
    New,
    Waiting(Coroutine),
    Running,
    /// A limit came in the middle of its turn.
    Interrupted(Turn),
    /// It was dropped for holding the most when this limit was passed.
    OutOfMemory(usize),
    Done,
}

pub(super) struct Turn {
    slot: usize,
    pub strategy: Strategy,
    pub coroutine: Coroutine,
    pub work: Work,
    share: u32,
    first_unit: u64,
}

impl Queue {
    pub fn new(shared: Arc<Shared>, start: Start) -> Self {
        let memory = Arc::new(Memory::new(usize::MAX));
        Self { shared, start, memory, slots: Vec::new(), now: 0, limit: None }
    }

    /// For a run of `strategies` on so many `threads`, in so many `bytes`.
    pub fn prepare(&mut self, strategies: &[Strategy], threads: usize, bytes: usize) {
        self.memory.set_limit(bytes);
        self.limit = None;
        for slot in &mut self.slots {
            if matches!(slot.status, Status::OutOfMemory(limit) if limit < bytes) {
                (slot.status, slot.drops) = (Status::New, 0);
            }
        }
        for &strategy in strategies {
            let before = self.slots.iter().filter(|slot| slot.strategy == strategy).count();
            let copies = self.shared.policy.copies(strategy, threads).max(before);
            (before..copies).for_each(|_| self.add(strategy));
            for slot in self.slots.iter_mut().filter(|slot| slot.strategy == strategy) {
                let percent = if strategy.restarts() { 100 * threads / copies } else { 0 };
                slot.pace_percent = percent.max(100) as u32;
            }
        }
    }

    pub fn total(&self, count: fn(&Work) -> u64) -> u64 {
        self.slots.iter().map(|slot| count(&slot.work)).sum()
    }

    pub fn is_any_running(&self) -> bool {
        self.slots.iter().any(|slot| matches!(slot.status, Status::Running))
    }

    pub fn next_turn(&mut self) -> Option<Turn> {
        let (shared, bounds) = (self.shared.clone(), self.shared.incumbent.bounds());
        // After the proof, only the tidy-up is left.
        let is_wanted = |slot: &Slot| !bounds.is_settled || slot.strategy == Strategy::Tidy;
        for slot in self.slots.iter_mut().filter(|slot| is_wanted(slot)) {
            match std::mem::replace(&mut slot.status, Status::Running) {
                Status::Interrupted(turn) => return Some(turn),
                other => slot.status = other,
            }
        }
        let mut shares = Vec::with_capacity(self.slots.len());
        for (index, slot) in self.slots.iter_mut().enumerate() {
            if is_wanted(slot) && slot.can_start() {
                let share = shared.policy.share(slot.strategy, &bounds, &shared.reports());
                match share {
                    Share::Weight(share) => shares.push((index, share * slot.pace_percent / 100)),
                    Share::Idle => {}
                    Share::Done => slot.status = Status::Done,
                }
            }
        }
        self.make_room()?;
        let turn = shared.policy.parameters.wide(named!("scheduler.turn"));
        let (index, share) = shares
            .into_iter()
            .filter(|&(index, _)| self.slots[index].can_start())
            .min_by_key(|&(index, share)| self.slots[index].clock + ticks(turn, share))?;
        let Slot { strategy, ref work, ref mut clock, ref mut status, .. } = self.slots[index];
        self.now = self.now.max(*clock);
        *clock = self.now;
        work.start_turn(turn);
        let coroutine = match std::mem::replace(status, Status::Running) {
            Status::Waiting(coroutine) => coroutine,
            _ => (self.start)(Context { strategy, work: work.clone(), shared }),
        };
        let (work, first_unit) = (work.clone(), work.units());
        Some(Turn { slot: index, strategy, coroutine, work, share, first_unit })
    }

    /// `ended` says whether the strategy has ended, unless a limit came before the turn was over.
    pub fn end_turn(&mut self, turn: Turn, ended: Result<bool, Limit>) {
        let (slot, units) = (&mut self.slots[turn.slot], turn.work.units() - turn.first_unit);
        match ended {
            Err(limit) => {
                (slot.status, self.limit) = (Status::Interrupted(turn), self.limit.or(Some(limit)))
            }
            Ok(has_ended) => {
                if turn.strategy != Strategy::Tidy {
                    self.shared.reports().untidy_units += units;
                }
                slot.clock += ticks(units + 1, turn.share);
                slot.status =
                    if has_ended { Status::Done } else { Status::Waiting(turn.coroutine) };
            }
        }
    }

    fn add(&mut self, strategy: Strategy) {
        let Shared { policy, incumbent, .. } = &*self.shared;
        let units = policy.handicap(strategy) * policy.parameters.wide(named!("scheduler.turn"));
        let clock = match policy.share(strategy, &incumbent.bounds(), &self.shared.reports()) {
            Share::Weight(share) => ticks(units, share),
            Share::Idle | Share::Done => 0,
        };
        let work = Work::new(self.memory.clone(), policy.parameters.clone());
        let status = Status::New;
        self.slots.push(Slot { strategy, work, clock, pace_percent: 100, drops: 0, status });
    }

    /// Drops the strategies that hold the most, until the rest fit. One that restarts begins anew
    /// in the memory that it has freed. `None` if that has to wait for a turn, or cannot be done.
    fn make_room(&mut self) -> Option<()> {
        while self.memory.is_exceeded() {
            let started = self
                .slots
                .iter_mut()
                .filter(|slot| matches!(slot.status, Status::Waiting(_) | Status::Running));
            let largest =
                started.max_by_key(|slot| slot.work.bytes()).filter(|slot| slot.can_start())?;
            largest.drops += 1;
            largest.status = if largest.strategy.restarts() && largest.drops < MOST_DROPS {
                Status::New
            } else {
                Status::OutOfMemory(self.memory.limit())
            };
        }
        Some(())
    }
}

impl Slot {
    pub fn is_dropped(&self) -> bool {
        matches!(self.status, Status::OutOfMemory(_))
    }

    fn can_start(&self) -> bool {
        matches!(self.status, Status::New | Status::Waiting(_))
    }
}

fn ticks(units: u64, share: u32) -> u64 {
    units * TICKS_PER_UNIT / u64::from(share)
}
