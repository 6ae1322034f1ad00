//! Gives strategies their turns, on one thread or several, within a budget.
//!
//! Each strategy has a clock that runs by its work over its share, and the one that would end a
//! turn first goes next. No real clock is read, and a turn that a limit cuts short is finished first
//! in the next run, so on one thread the order is the same on every machine, paused or not.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use grid_core::{Budget, Limit};

use super::incumbent::Incumbent;
use super::strategies::{Parallel, Strategies};
use super::strategy::{Coroutine, Share, Strategy};
use super::tidying::Tidying;
use crate::work::{Memory, Work};

/// 10 to 50 ms. The first turn is enough for most small levels.
const UNITS_PER_TURN: u64 = 192_000;
/// The stop condition is asked after this much work.
const UNITS_PER_SLICE: u64 = 4_096;
/// Easy levels end within this much work, and never start a thread.
const UNITS_BEFORE_THREADS: u64 = 256_000;
/// Set aside for memory that strategies have freed and the allocator has kept.
const MOST_FREED: usize = 48 << 20;
/// More threads than have this much memory each would only starve each other.
const BYTES_PER_THREAD: usize = 16 << 20;
/// Makes the work over any share a whole number.
const TICKS_PER_UNIT: u64 = 840;

/// The strategies of one level.
pub(crate) struct Scheduler {
    incumbent: Arc<Incumbent>,
    memory: Arc<Memory>,
    parallel: Vec<Parallel>,
    /// It has the first slot.
    tidying: Option<Arc<Tidying>>,
    queue: Mutex<Queue>,
    turn_ended: Condvar,
}

#[derive(Default)]
struct Queue {
    slots: Vec<Slot>,
    /// The clock of the strategy that started last. One that was idle joins in from here.
    now: u64,
    /// What has ended this run.
    limit: Option<Limit>,
}

struct Slot {
    strategy: Arc<dyn Strategy>,
    work: Work,
    clock: u64,
    /// Of its strategy's share. It is more where there are fewer copies than threads.
    pace_percent: u32,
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

struct Turn {
    slot: usize,
    coroutine: Coroutine,
    work: Work,
    share: u32,
    first_unit: u64,
}

impl Scheduler {
    pub fn new(
        incumbent: Arc<Incumbent>,
        Strategies { once, parallel, tidying }: Strategies,
    ) -> Self {
        let (memory, mut queue) = (Arc::new(Memory::new(usize::MAX)), Queue::default());
        tidying.iter().for_each(|tidying| queue.add(tidying.clone(), &memory));
        once.into_iter().for_each(|strategy| queue.add(strategy, &memory));
        Self {
            incumbent,
            memory,
            parallel,
            tidying,
            queue: Mutex::new(queue),
            turn_ended: Condvar::new(),
        }
    }

    /// The nodes of all runs so far.
    pub fn nodes(&self) -> u64 {
        self.queue().total(Work::nodes)
    }

    /// Whether the incumbent is settled, and as tidy as it will be.
    pub fn is_finished(&self) -> bool {
        self.incumbent.is_settled() && self.tidying.as_ref().is_none_or(|it| it.due().is_none())
    }

    /// Runs until it is finished or a limit comes, and returns that limit. `report` gets
    /// the nodes so far after each turn that this thread takes or waits for.
    pub fn run(&mut self, budget: Budget, report: &mut dyn FnMut(u64)) -> Limit {
        let threads = budget.threads().min(budget.memory() / BYTES_PER_THREAD).max(1);
        self.prepare(threads, budget.memory() - MOST_FREED.min(budget.memory() / 3));
        let (this, budget) =
            (&*self, budget.with_nodes(self.nodes().saturating_add(budget.nodes())));
        std::thread::scope(|scope| {
            let mut helpers = threads - 1;
            while this.take_turn(budget) {
                report(this.nodes());
                let is_hard = || this.queue().total(Work::units) >= UNITS_BEFORE_THREADS;
                if helpers > 0 && !this.incumbent.is_settled() && is_hard() {
                    for _ in 0..std::mem::take(&mut helpers) {
                        // Where no thread can be had, the others take its turns.
                        let helper = move || while this.take_turn(budget) {};
                        drop(std::thread::Builder::new().spawn_scoped(scope, helper));
                    }
                }
            }
        });
        // Complete searches only drop out for want of memory.
        self.queue().limit.unwrap_or(Limit::Memory)
    }

    fn prepare(&mut self, threads: usize, bytes: usize) {
        let queue = self.queue.get_mut().unwrap_or_else(PoisonError::into_inner);
        self.memory.set_limit(bytes);
        queue.limit = None;
        for slot in &mut queue.slots {
            if matches!(slot.status, Status::OutOfMemory(limit) if limit < bytes) {
                slot.status = Status::New;
            }
        }
        for parallel @ Parallel { strategy, .. } in &self.parallel {
            let is_copy = |slot: &&mut Slot| Arc::ptr_eq(&slot.strategy, strategy);
            let before = queue.slots.iter_mut().filter(is_copy).count();
            let copies = parallel.copies(threads).max(before);
            (before..copies).for_each(|_| queue.add(strategy.clone(), &self.memory));
            for slot in queue.slots.iter_mut().filter(is_copy) {
                slot.pace_percent = (100 * threads / copies).max(100) as u32;
            }
        }
    }

    /// Takes a turn, or waits for one of another thread to end. False if the run is over.
    fn take_turn(&self, budget: Budget) -> bool {
        let mut queue = self.queue();
        let nodes = queue.total(Work::nodes);
        queue.limit = queue.limit.or_else(|| budget.check(nodes, 0).err());
        if self.is_finished() || queue.limit.is_some() {
            return false;
        }
        // After the proof, only the tidy-up is left.
        let slots = if self.incumbent.is_settled() { 1 } else { queue.slots.len() };
        let Some(mut turn) = queue.next_turn(slots, &self.memory) else {
            let is_any_running =
                queue.slots.iter().any(|slot| matches!(slot.status, Status::Running));
            if is_any_running {
                drop(self.turn_ended.wait(queue));
            }
            return is_any_running;
        };
        drop(queue);
        let _wakes_the_others = EndOfTurn(self);
        let ended = self.play(&mut turn, budget.with_nodes(budget.nodes() - nodes));
        if let Some(tidying) = self.tidying.as_ref().filter(|_| ended.is_ok() && turn.slot > 0) {
            tidying.note_work(turn.work.units() - turn.first_unit);
        }
        self.queue().end_turn(turn, ended);
        true
    }

    /// Says whether the strategy has ended, unless a limit comes before its turn is over.
    fn play(
        &self,
        Turn { slot, coroutine, work, .. }: &mut Turn,
        budget: Budget,
    ) -> Result<bool, Limit> {
        let (first_node, is_tidying) = (work.nodes(), *slot == 0 && self.tidying.is_some());
        loop {
            let nodes_left = budget.nodes() - (work.nodes() - first_node);
            let has_ended = work.resume(coroutine.as_mut(), UNITS_PER_SLICE, nodes_left).is_ready();
            if has_ended || work.is_turn_over() || self.incumbent.is_settled() && !is_tidying {
                return Ok(has_ended);
            }
            budget.check(work.nodes() - first_node, 0)?;
        }
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Queue {
    fn add(&mut self, strategy: Arc<dyn Strategy>, memory: &Arc<Memory>) {
        let clock = match strategy.share() {
            Share::Weight(share) => ticks(strategy.handicap() * UNITS_PER_TURN, share),
            Share::Idle | Share::Done => 0,
        };
        self.slots.push(Slot {
            strategy,
            work: Work::new(memory.clone()),
            clock,
            pace_percent: 100,
            status: Status::New,
        });
    }

    fn total(&self, count: fn(&Work) -> u64) -> u64 {
        self.slots.iter().map(|slot| count(&slot.work)).sum()
    }

    /// For one of the first so many `slots`.
    fn next_turn(&mut self, slots: usize, memory: &Memory) -> Option<Turn> {
        for slot in &mut self.slots[..slots] {
            match std::mem::replace(&mut slot.status, Status::Running) {
                Status::Interrupted(turn) => return Some(turn),
                other => slot.status = other,
            }
        }
        let mut shares = Vec::with_capacity(self.slots.len());
        for (index, slot) in
            self.slots[..slots].iter_mut().enumerate().filter(|(_, slot)| slot.can_start())
        {
            match slot.strategy.share() {
                Share::Weight(share) => shares.push((index, share * slot.pace_percent / 100)),
                Share::Idle => {}
                Share::Done => slot.status = Status::Done,
            }
        }
        self.make_room(memory)?;
        let turn_end =
            |&(index, share): &(usize, u32)| self.slots[index].clock + ticks(UNITS_PER_TURN, share);
        let (index, share) = shares
            .into_iter()
            .filter(|&(index, _)| self.slots[index].can_start())
            .min_by_key(turn_end)?;
        let slot = &mut self.slots[index];
        self.now = self.now.max(slot.clock);
        slot.clock = self.now;
        slot.work.start_turn(UNITS_PER_TURN);
        let coroutine = match std::mem::replace(&mut slot.status, Status::Running) {
            Status::Waiting(coroutine) => coroutine,
            _ => slot.strategy.clone().start(slot.work.clone()),
        };
        Some(Turn {
            slot: index,
            coroutine,
            work: slot.work.clone(),
            share,
            first_unit: slot.work.units(),
        })
    }

    /// Drops the strategies that hold the most, until the rest fit. `None` if that has to wait for
    /// a turn to end, or cannot be done.
    fn make_room(&mut self, memory: &Memory) -> Option<()> {
        while memory.is_exceeded() {
            let started = self
                .slots
                .iter_mut()
                .filter(|slot| matches!(slot.status, Status::Waiting(_) | Status::Running));
            let largest =
                started.max_by_key(|slot| slot.work.bytes()).filter(|slot| slot.can_start())?;
            largest.status = Status::OutOfMemory(memory.limit());
        }
        Some(())
    }

    fn end_turn(&mut self, turn: Turn, ended: Result<bool, Limit>) {
        let slot = &mut self.slots[turn.slot];
        match ended {
            Err(limit) => {
                (slot.status, self.limit) = (Status::Interrupted(turn), self.limit.or(Some(limit)))
            }
            Ok(has_ended) => {
                slot.clock += ticks(turn.work.units() - turn.first_unit + 1, turn.share);
                slot.status =
                    if has_ended { Status::Done } else { Status::Waiting(turn.coroutine) };
            }
        }
    }
}

impl Slot {
    fn can_start(&self) -> bool {
        matches!(self.status, Status::New | Status::Waiting(_))
    }
}

fn ticks(units: u64, share: u32) -> u64 {
    units * TICKS_PER_UNIT / u64::from(share)
}

/// Wakes the waiting threads even if a strategy panics, and then ends their run too.
struct EndOfTurn<'a>(&'a Scheduler);

impl Drop for EndOfTurn<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.queue().limit = Some(Limit::Stopped);
        }
        self.0.turn_ended.notify_all();
    }
}
