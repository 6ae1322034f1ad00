//! Runs numbered jobs on several threads, and hands over their results in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

/// Gives `take` the results of jobs 0, 1, 2 and so on, on the caller's thread, until it breaks.
///
/// A job gets its number, and a way to ask whether its result is no longer wanted.
pub(super) fn run<T: Send, B>(
    threads: usize,
    job: impl Fn(u64, &(dyn Fn() -> bool + Sync)) -> T + Sync,
    mut take: impl FnMut(T) -> ControlFlow<B>,
) -> B {
    if threads == 1 {
        let ended = (0..).find_map(|number| take(job(number, &|| false)).break_value());
        return ended.expect("the numbers never run out");
    }
    let (next, finished) = (AtomicU64::new(0), AtomicBool::new(false));
    thread::scope(|scope| {
        // Bounded, so that a slow reader holds the workers back instead of filling memory.
        let (sender, receiver) = mpsc::sync_channel(threads);
        for _ in 0..threads {
            let (sender, job, next, finished) = (sender.clone(), &job, &next, &finished);
            scope.spawn(move || {
                let unwanted = || finished.load(Relaxed);
                loop {
                    let number = next.fetch_add(1, Relaxed);
                    // A panic is passed on, or the caller would wait for this number for ever.
                    let result = panic::catch_unwind(AssertUnwindSafe(|| job(number, &unwanted)));
                    if sender.send((number, result)).is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (number, result) in receiver {
            early.insert(number, result.unwrap_or_else(|cause| panic::resume_unwind(cause)));
            while let Some(result) = early.remove(&due) {
                due += 1;
                if let ControlFlow::Break(ending) = take(result) {
                    finished.store(true, Relaxed);
                    return ending;
                }
            }
        }
        unreachable!("the workers run for as long as they are heard")
    })
}
