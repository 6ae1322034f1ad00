//! Runs a search within its limits, without the interpreter's lock, and until Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use grid_core::cli::{self, parse_size, parse_time};
use grid_core::{Budget, jobs};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::convert::bad_input;

pyo3::import_exception!(sokoban_solver._limits, LimitError);

/// How long a signal can wait to be noticed.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);
const MOST_THREADS: usize = 1024;

/// What each search of one call may spend.
#[pyclass(frozen, module = "sokoban_solver._native")]
pub struct Limits {
    time: Option<Duration>,
    nodes: Option<u64>,
    memory: usize,
    #[pyo3(get)]
    threads: usize,
    is_cancelled: AtomicBool,
}

#[pymethods]
impl Limits {
    /// The time and the memory are written as on the command line. A search that `shares_machine`
    /// has by default one thread, and for each thread a core's share of the memory.
    #[new]
    fn new(
        time: Option<&str>,
        nodes: Option<u64>,
        memory: Option<&str>,
        threads: Option<usize>,
        shares_machine: bool,
    ) -> PyResult<Self> {
        let time = time.map(parse_time).transpose();
        let time = time.map_err(|error| bad_input(format!("time_limit: {error}")))?;
        let memory = memory.map(parse_size).transpose();
        let memory = memory.map_err(|error| bad_input(format!("memory_limit: {error}")))?;
        let cores = || cli::Limits::default().threads();
        let threads = threads.unwrap_or_else(|| if shares_machine { 1 } else { cores() });
        if !(1..=MOST_THREADS).contains(&threads) {
            return Err(bad_input(format!("threads is 1 to {MOST_THREADS}, not {threads}")));
        }
        let shares = if shares_machine && memory.is_none() { cores().div_ceil(threads) } else { 1 };
        Ok(Self {
            time,
            nodes,
            memory: cli::memory_limit(memory) / shares,
            threads,
            is_cancelled: AtomicBool::new(false),
        })
    }

    #[getter]
    fn seconds(&self) -> Option<f64> {
        self.time.map(|time| time.as_secs_f64())
    }
}

impl Limits {
    /// Stops every search that runs under these limits.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// The memory and the threads, as a run over files takes them.
    pub fn of_process(&self) -> cli::Limits {
        cli::Limits::new(Some(self.memory), Some(self.threads as u16))
    }

    /// The same, with the `usual` time if the caller has given none.
    pub fn or_time(&self, usual: Option<Duration>) -> Self {
        Self { time: self.time.or(usual), is_cancelled: false.into(), ..*self }
    }

    /// Whether work that `began` then must stop.
    pub fn is_late(&self, began: Instant) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
            || self.time.is_some_and(|it| began.elapsed() >= it)
    }

    pub fn budget<'a>(&self, stop: &'a (dyn Fn() -> bool + Sync)) -> Budget<'a> {
        let budget = Budget::new().with_nodes(self.nodes.unwrap_or(u64::MAX));
        budget.with_memory(self.memory).with_threads(self.threads).with_stop(stop)
    }

    /// Does `work` on another thread, since only this one can run Python's signal handlers.
    pub fn run<T: Send>(&self, py: Python, work: impl FnOnce(Budget) -> T + Send) -> PyResult<T> {
        self.run_since(Instant::now(), py, work)
    }

    pub fn run_since<T: Send>(
        &self,
        began: Instant,
        py: Python,
        work: impl FnOnce(Budget) -> T + Send,
    ) -> PyResult<T> {
        let is_interrupted = AtomicBool::new(false);
        let stop = &|| is_interrupted.load(Ordering::Relaxed) || self.is_late(began);
        py.detach(|| {
            thread::scope(|scope| {
                let (sender, receiver) = mpsc::channel();
                let search = move || drop(sender.send(work(self.budget(stop))));
                let search = jobs::thread().spawn_scoped(scope, search)?;
                let answer = wait(&receiver);
                is_interrupted.store(true, Ordering::Relaxed);
                // Joining by hand keeps a panic from spreading. It shows as a missing answer.
                let _ = search.join();
                answer
            })
        })
    }
}

/// The next answer, unless a signal handler raises first. Call it without the interpreter's lock.
pub fn wait<T>(answers: &Receiver<T>) -> PyResult<T> {
    loop {
        match answers.recv_timeout(SIGNAL_INTERVAL) {
            Ok(answer) => return Ok(answer),
            Err(RecvTimeoutError::Timeout) => {
                Python::try_attach(|py| py.check_signals()).transpose()?;
            }
            Err(RecvTimeoutError::Disconnected) => {
                let fault = "the search failed by a fault in sokoban_solver: see standard error";
                return Err(PyRuntimeError::new_err(fault));
            }
        }
    }
}
