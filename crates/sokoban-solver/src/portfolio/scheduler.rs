//! Gives strategies their turns, on one thread or several, within a budget.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use grid_core::{Budget, Limit, Words};

use super::class::Class;
use super::context::Shared;
use super::incumbent::Incumbent;
use super::policy::Policy;
use super::queue::{Queue, Turn};
use super::settings::Settings;
use super::strategies;
use super::strategy::Strategy;
use crate::board::Problem;
use crate::outcome::{Closest, StrategyStatistics};
use crate::parameters::named;
use crate::work::Work;

/// The stop condition is asked after this much work.
const UNITS_PER_SLICE: u64 = 4_096;
/// Set aside for memory that strategies have freed and the allocator has kept.
const MOST_FREED: usize = 48 << 20;
/// More threads than have this much memory each would only starve each other.
const BYTES_PER_THREAD: usize = 16 << 20;

/// The strategies of one level.
pub(crate) struct Scheduler {
    shared: Arc<Shared>,
    strategies: Vec<Strategy>,
    queue: Mutex<Queue>,
    turn_ended: Condvar,
    find_closest: strategies::FindClosest,
}

impl Scheduler {
    pub fn new<W: Words>(
        forward: Problem<W>,
        incumbent: Arc<Incumbent>,
        Settings { seed, tidies, tuning }: Settings,
    ) -> Self {
        let class = Class::of(&forward, &incumbent, &tuning.parameters);
        let policy = Policy {
            class,
            parameters: tuning.parameters,
            favours_optimizer: tuning.favours_optimizer,
        };
        let strategies = Strategy::all()
            .filter(|&strategy| policy.includes(strategy) && !tuning.is_left_out[strategy])
            .filter(|&strategy| tidies || strategy != Strategy::Tidy)
            .collect();
        let shared = Arc::new(Shared::new(incumbent, policy, seed));
        let (start, find_closest) = strategies::on(forward);
        let queue = Mutex::new(Queue::new(shared.clone(), start));
        Self { shared, strategies, queue, turn_ended: Condvar::new(), find_closest }
    }

    /// The nodes of all runs so far.
    pub fn nodes(&self) -> u64 {
        self.queue().total(Work::nodes)
    }

    /// Whether the incumbent is settled, and as tidy as it will be.
    pub fn is_finished(&self) -> bool {
        let Shared { incumbent, policy, .. } = &*self.shared;
        incumbent.is_settled()
            && (!self.strategies.contains(&Strategy::Tidy)
                || policy.tidy_units(&incumbent.bounds(), &self.shared.reports()).is_none())
    }

    /// The strategies that have been dropped for memory, and wait for a run with more.
    pub fn dropped(&self) -> Vec<&'static str> {
        let queue = self.queue();
        let is_dropped = |strategy| {
            queue.slots.iter().any(|slot| slot.strategy == strategy && slot.is_dropped())
        };
        self.strategies.iter().filter(|&&it| is_dropped(it)).map(|it| it.name()).collect()
    }

    pub fn closest(&self) -> Option<Closest> {
        (self.find_closest)()
    }

    /// Of each strategy that takes part, over all runs so far.
    pub fn statistics(&self) -> Vec<StrategyStatistics> {
        let (queue, family) = (self.queue(), self.shared.policy.class.family.name());
        let statistics = self.shared.statistics();
        let of = |&strategy: &Strategy| {
            let mut row = StrategyStatistics { family: family.into(), ..statistics.of(strategy) };
            for slot in queue.slots.iter().filter(|slot| slot.strategy == strategy) {
                row.work += slot.work.busy_units();
                row.nodes += slot.work.nodes();
                row.peak_bytes += slot.work.peak_bytes() as u64;
                row.dropped |= slot.is_dropped();
            }
            row
        };
        self.strategies.iter().map(of).collect()
    }

    /// Runs until it is finished or a limit comes, and returns that limit. `report` gets
    /// the nodes so far after each turn that this thread takes or waits for.
    pub fn run(&mut self, budget: Budget, report: &mut dyn FnMut(u64)) -> Limit {
        let threads = budget.threads().min(budget.memory() / BYTES_PER_THREAD).max(1);
        let bytes = budget.memory() - MOST_FREED.min(budget.memory() / 3);
        self.shared.threads.store(threads, Relaxed);
        self.queue().prepare(&self.strategies, threads, bytes);
        let (this, budget) =
            (&*self, budget.with_nodes(self.nodes().saturating_add(budget.nodes())));
        let before_threads = self.shared.policy.parameters.wide(named!("scheduler.before_threads"));
        std::thread::scope(|scope| {
            let mut helpers = threads - 1;
            while this.take_turn(budget) {
                report(this.nodes());
                let is_hard = || this.queue().total(Work::units) >= before_threads;
                if helpers > 0 && !this.shared.incumbent.is_settled() && is_hard() {
                    for _ in 0..std::mem::take(&mut helpers) {
                        // Where no thread can be had, the others take its turns.
                        let helper = move || while this.take_turn(budget) {};
                        drop(std::thread::Builder::new().spawn_scoped(scope, helper));
                    }
                }
            }
        });
        // Unless they were left out, complete searches only drop out for want of memory.
        let limit = self.queue().limit;
        limit
            .unwrap_or_else(|| if self.dropped().is_empty() { Limit::Nodes } else { Limit::Memory })
    }

    /// Takes a turn, or waits for one of another thread to end. False if the run is over.
    fn take_turn(&self, budget: Budget) -> bool {
        let mut queue = self.queue();
        let nodes = queue.total(Work::nodes);
        let most_work = self.shared.policy.parameters.wide(named!("scheduler.most_work"));
        let is_spent = most_work > 0 && queue.total(Work::busy_units) >= most_work;
        queue.limit = queue.limit.or(is_spent.then_some(Limit::Nodes));
        queue.limit = queue.limit.or_else(|| budget.check(nodes, 0).err());
        if self.is_finished() || queue.limit.is_some() {
            return false;
        }
        let Some(mut turn) = queue.next_turn() else {
            let is_any_running = queue.is_any_running();
            if is_any_running {
                drop(self.turn_ended.wait(queue));
            }
            return is_any_running;
        };
        drop(queue);
        let _wakes_the_others = EndOfTurn(self);
        let ended = self.play(&mut turn, budget.with_nodes(budget.nodes() - nodes));
        self.queue().end_turn(turn, ended);
        true
    }

    /// Says whether the strategy has ended, unless a limit comes before its turn is over.
    fn play(&self, turn: &mut Turn, budget: Budget) -> Result<bool, Limit> {
        let Turn { strategy, coroutine, work, .. } = turn;
        let first_node = work.nodes();
        loop {
            let nodes_left = budget.nodes() - (work.nodes() - first_node);
            let has_ended = work.resume(coroutine.as_mut(), UNITS_PER_SLICE, nodes_left).is_ready();
            let is_of_no_use = self.shared.incumbent.is_settled() && *strategy != Strategy::Tidy;
            if has_ended || work.is_turn_over() || is_of_no_use {
                return Ok(has_ended);
            }
            budget.check(work.nodes() - first_node, 0)?;
        }
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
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
