//! Sets of levels, and long one-box maps.

use std::ops::ControlFlow;
use std::process;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, MutexGuard};
use std::time::Instant;

use pyo3::prelude::*;
use sokoban_forge::levels::{Ending, Forged, Recipe};
use sokoban_forge::report::{LevelReport, MapReport};
use sokoban_forge::session::{LevelsRequest, MapRequest};

use crate::convert::{bad_input, from_json, to_json};
use crate::level::Level;
use crate::limits::{LimitError, Limits, wait};

/// Forges on a thread of its own, which waits while nobody asks for a level.
#[pyclass(frozen, module = "sokoban_solver._native")]
pub struct LevelForge {
    request: LevelsRequest,
    recipe: Recipe,
    limits: Py<Limits>,
    thread: Mutex<Option<Thread>>,
}

struct Thread {
    /// A fork copies the channel, but not the thread.
    process: u32,
    levels: Receiver<Result<Forged, Ending>>,
}

#[pymethods]
impl LevelForge {
    #[new]
    fn new(request: &str, limits: Py<Limits>) -> PyResult<Self> {
        let request: LevelsRequest = from_json(request)?;
        let recipe = request.recipe().map_err(bad_input)?.analyzed();
        Ok(Self { request, recipe, limits, thread: None.into() })
    }

    /// The next level and its report, or none once the set is whole. `taken` have gone before.
    fn take(&self, py: Python, taken: u64) -> PyResult<Option<(Level, String)>> {
        let limits = self.limits.clone_ref(py);
        let made = py.detach(|| {
            let mut thread = self.own_thread();
            match &*thread {
                Some(thread) => wait(&thread.levels),
                None => wait(&thread.insert(self.start(taken, limits)?).levels),
            }
        })?;
        match made {
            Ok(forged) => {
                Ok(Some((Level(forged.level.clone()), to_json(&LevelReport::from(&forged)))))
            }
            Err(Ending::Enough) => Ok(None),
            Err(ending) => {
                let advice = self.request.advice(ending, str::to_owned);
                Err(LimitError::new_err(format!("after {taken} levels: {advice}")))
            }
        }
    }
}

impl LevelForge {
    /// The one that runs in this process, if any does.
    fn own_thread(&self) -> MutexGuard<'_, Option<Thread>> {
        let mut thread = self.thread.lock().expect("waiting does not panic");
        // The parent's thread may have held the channel's lock at the fork.
        std::mem::forget(thread.take_if(|thread| thread.process != process::id()));
        thread
    }

    fn start(&self, mut skipped: u64, limits: Py<Limits>) -> PyResult<Thread> {
        let (recipe, (sender, levels)) = (self.recipe.clone(), mpsc::sync_channel(0));
        grid_core::jobs::thread().spawn(move || {
            let give = |forged| match skipped.checked_sub(1) {
                Some(rest) => {
                    skipped = rest;
                    ControlFlow::Continue(())
                }
                None if sender.send(Ok(forged)).is_ok() => ControlFlow::Continue(()),
                None => ControlFlow::Break(()),
            };
            let (limits, began) = (limits.get(), Instant::now());
            let ending = recipe.forge(limits.budget(&|| limits.is_late(began)), give);
            while sender.send(Err(ending)).is_ok() {}
        })?;
        Ok(Thread { process: process::id(), levels })
    }
}

impl Drop for LevelForge {
    fn drop(&mut self) {
        self.limits.get().cancel();
        self.own_thread().take();
    }
}

/// The longest one-box map found, its report, and the tries that it took.
#[pyfunction]
pub fn forge_map(py: Python, request: &str, limits: &Limits) -> PyResult<(Level, String, u64)> {
    let request: MapRequest = from_json(request)?;
    let search = request.search().map_err(bad_input)?;
    limits.or_time(request.usual_time()).run(py, |budget| {
        let forged = search.run(budget.with_nodes(request.tries.unwrap_or(u64::MAX)), |_, _| {});
        let report = MapReport::new(&forged.map, forged.map.size(), 0);
        (Level(forged.map.to_level()), to_json(&report), forged.tries)
    })
}
