//! The one pool of jobs. Its threads last for one call, and take the jobs in order.
//!
//! If the system refuses a thread, the others do its share. A panic in a job ends the others'
//! supply of jobs, and goes on in the caller.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, mpsc};
use std::time::Duration;
use std::{iter, mem, panic, thread};

/// How often [`collect`] calls its collector.
pub const COLLECTING_INTERVAL: Duration = Duration::from_millis(25);

/// A thread with the 8 MiB of stack that Linux and macOS give a main thread.
pub fn thread() -> thread::Builder {
    thread::Builder::new().stack_size(8 << 20)
}

/// Does each job with one of the `workers`, each of which has a thread. The first has the caller's.
///
/// # Errors
/// One of `work`, after which no job is begun.
pub fn for_each<Worker: Send, Job, E: Send>(
    workers: impl IntoIterator<Item = Worker>,
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(&mut Worker, Job) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let (jobs, is_over) = (Mutex::new(jobs), AtomicBool::new(false));
    let run = &|mut worker: Worker| {
        let _ending = RaiseOnDrop(&is_over);
        let next = || jobs.lock().ok().filter(|_| !is_over.load(SeqCst))?.next();
        iter::from_fn(next).try_for_each(|job| work(&mut worker, job))
    };
    let mut workers = workers.into_iter();
    let own = workers.next().expect("there is a worker");
    thread::scope(|scope| {
        let spawn = |worker| thread().spawn_scoped(scope, move || run(worker)).ok();
        let others: Vec<_> = workers.filter_map(spawn).collect();
        others.into_iter().map(join).fold(run(own), Result::and)
    })
}

/// Does each job on one of `workers` threads, while one more calls `collector` at short intervals
/// with the results since its last call, which may be none. A job may take a microsecond, so
/// nothing is woken for each.
///
/// # Errors
/// The first of `collector`, after which no job is begun. It still gets the results of those that
/// were running.
pub fn collect<Job, R: Send, E: Send>(
    workers: usize,
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(Job) -> R + Sync,
    mut collector: impl FnMut(Vec<R>) -> Result<(), E> + Send,
) -> Result<(), E> {
    let (arrived, is_done, is_refused) = <(Mutex<Vec<R>>, AtomicBool, AtomicBool)>::default();
    let arrived = || arrived.lock().expect("no one panics while holding it");
    let keep_collecting = || {
        let _ending = RaiseOnDrop(&is_refused);
        let mut outcome = Ok(());
        loop {
            thread::park_timeout(COLLECTING_INTERVAL);
            let (is_last, results) = (is_done.load(SeqCst), mem::take(&mut *arrived()));
            outcome = outcome.and(collector(results));
            is_refused.store(outcome.is_err(), SeqCst);
            if is_last {
                return outcome;
            }
        }
    };
    thread::scope(|scope| {
        let collecting = scope.spawn(keep_collecting);
        let ending = RaiseOnDrop(&is_done);
        let Ok(()) =
            for_each(0..workers, jobs.take_while(|_| !is_refused.load(SeqCst)), |_, job| {
                let result = work(job);
                arrived().push(result);
                Ok::<_, Infallible>(())
            });
        drop(ending);
        collecting.thread().unpark();
        join(collecting)
    })
}

/// Gives `take` the results of jobs 0, 1, 2 and so on, on the caller's thread, until it breaks. A
/// slow `take` holds the workers back.
///
/// A job gets its number, and a way to ask whether its result is no longer wanted.
pub fn in_order<R: Send, B>(
    workers: usize,
    work: impl Fn(u64, &(dyn Fn() -> bool + Sync)) -> R + Sync,
    mut take: impl FnMut(R) -> ControlFlow<B>,
) -> B {
    let (is_over, work) = (&AtomicBool::new(false), &work);
    let ending = thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(workers);
        let run = move || {
            let _ = for_each(iter::repeat_n(sender, workers), 0.., |sender, number: usize| {
                sender.send((number, work(number as u64, &|| is_over.load(SeqCst))))
            });
        };
        let Some(Ok(running)) = (workers > 1).then(|| thread().spawn_scoped(scope, run)) else {
            return (0..).find_map(|number| take(work(number, &|| false)).break_value());
        };
        let mut order = InOrder::default();
        let ending = {
            let _ending = RaiseOnDrop(is_over);
            results.into_iter().try_for_each(|(at, it)| order.add(at, it).try_for_each(&mut take))
        };
        join(running);
        ending.break_value()
    });
    ending.expect("the numbers never run out")
}

/// Holds results back until all that come before them have arrived.
pub struct InOrder<T> {
    waiting: BTreeMap<usize, T>,
    next: usize,
}

impl<T> Default for InOrder<T> {
    fn default() -> Self {
        Self { waiting: BTreeMap::new(), next: 0 }
    }
}

impl<T> InOrder<T> {
    /// How many results it has given.
    pub fn released(&self) -> usize {
        self.next
    }

    /// Takes the result of the job with this index, from 0, and gives those that are now due.
    pub fn add(&mut self, index: usize, result: T) -> impl Iterator<Item = T> {
        self.waiting.insert(index, result);
        iter::from_fn(|| self.waiting.remove(&self.next).inspect(|_| self.next += 1))
    }
}

/// Waits for a thread, and passes its panic on.
pub fn join<T>(thread: thread::ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
}

/// Raises a flag however its scope ends, by a panic too.
struct RaiseOnDrop<'a>(&'a AtomicBool);

impl Drop for RaiseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, SeqCst);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_on_any_number_of_threads() {
        for workers in [1, 4] {
            let mut seen = Vec::new();
            let take = |number| {
                seen.push(number);
                if number == 999 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            in_order(workers, |number, _| number, take);
            assert!(seen.into_iter().eq(0..1000));
        }
    }

    #[test]
    fn a_collector_that_fails_ends_the_jobs_and_still_gets_every_result() {
        let mut seen = Vec::new();
        let refuse = |results: Vec<u64>| {
            seen.extend(results);
            if seen.is_empty() { Ok(()) } else { Err("full") }
        };
        let slowly = |number| {
            thread::sleep(Duration::from_millis(1));
            number
        };
        assert_eq!(collect(3, 0.., slowly, refuse), Err("full"));
        seen.sort_unstable();
        assert!(seen.iter().zip(0..).all(|(&number, place)| number == place));
    }

    #[test]
    #[should_panic = "job 7"]
    fn a_panic_ends_endless_jobs_and_reaches_the_caller() {
        in_order(3, |job, _| assert!(job != 7, "job 7"), |()| ControlFlow::<()>::Continue(()));
    }
}
