//! Sets of levels, and long one-box maps.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};

use pyo3::prelude::*;
use serde_json::json;
use sokoban_forge::levels::{Ending, Forged, Recipe};
use sokoban_forge::{Search, Size};

use crate::convert::bad_input;
use crate::level::Level;
use crate::limits::{Limits, wait};

/// The next level and its difficulty, or why there is none.
type Made = Result<(Forged, u32), Ending>;

/// Forges on a thread of its own, which waits while nobody asks for a level.
#[pyclass(frozen, module = "sokoban_solver._native")]
pub struct LevelForge(Mutex<Receiver<Made>>);

#[pymethods]
impl LevelForge {
    #[new]
    #[pyo3(signature = (*, style, size, boxes, pushes, curve, hardest, seed, tries, limits))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        style: &str,
        size: Option<(usize, usize)>,
        boxes: Option<(usize, usize)>,
        pushes: (u32, Option<u32>),
        curve: Option<u64>,
        hardest: bool,
        seed: u64,
        tries: Option<u32>,
        limits: Py<Limits>,
    ) -> PyResult<Self> {
        let mut recipe = Recipe::of(style.parse().map_err(bad_input)?)
            .with_pushes(pushes.0..=pushes.1.unwrap_or(u32::MAX))
            .map_err(bad_input)?
            .analyzed()
            .with_seed(seed)
            .with_tries(tries.unwrap_or(Recipe::DEFAULT_TRIES));
        if let Some((width, height)) = size {
            recipe = recipe.with_size(Size::new(width, height)).map_err(bad_input)?;
        }
        if let Some((least, most)) = boxes {
            recipe = recipe.with_boxes(least..=most).map_err(bad_input)?;
        }
        if let Some(count) = curve {
            recipe = recipe.with_curve(count);
        }
        if hardest {
            recipe = recipe.hardest();
        }
        let (sender, receiver) = mpsc::sync_channel(0);
        grid_core::jobs::thread().spawn(move || {
            let give = |forged: Forged| {
                let difficulty = forged.analyzed_difficulty();
                match sender.send(Ok((forged, difficulty))) {
                    Ok(()) => ControlFlow::Continue(()),
                    Err(_) => ControlFlow::Break(()),
                }
            };
            let ending = limits.get().spend(|budget| recipe.forge(budget, give));
            let _ = sender.send(Err(ending));
        })?;
        Ok(Self(Mutex::new(receiver)))
    }

    /// A level and its fields, or no level and a sentence on why the set has ended.
    fn take(&self, py: Python) -> PyResult<(Option<Level>, String)> {
        let made = py.detach(|| wait(&self.0.lock().expect("waiting does not panic")))?;
        Ok(match made {
            Ok((Forged { level, solution, .. }, difficulty)) => {
                let metrics = solution.metrics();
                let fields = json!({
                    "solution": solution.to_string(),
                    "pushes": metrics.pushes,
                    "moves": metrics.moves,
                    "box_lines": metrics.box_lines,
                    "box_changes": metrics.box_changes,
                    "optimal": true,
                    "difficulty": difficulty,
                });
                (Some(Level(level)), fields.to_string())
            }
            Err(ending) => (None, in_words(ending)),
        })
    }
}

fn in_words(ending: Ending) -> String {
    match ending {
        Ending::OutOfTries { most_pushes } => format!(
            "no more levels are found in the band of pushes, and the most seen is {most_pushes}: \
             widen it, or allow more tries"
        ),
        Ending::OnlyRepeats => "only repeats are found: allow a larger size or more boxes".into(),
        _ => "the time or the memory ran out".into(),
    }
}

/// The longest one-box map found, as a level and as fields.
#[pyfunction]
pub fn forge_map(
    py: Python,
    size: (usize, usize),
    seed: u64,
    limits: &Limits,
) -> PyResult<(Level, String)> {
    let search = Search::new(Size::new(size.0, size.1)).map_err(bad_input)?.with_seed(seed);
    limits.run(py, |budget| {
        let forged = search.run(budget, |_, _| {});
        let solution = forged.map.solve().expect("a forged map is solvable");
        let fields = json!({
            "map": forged.map.to_string(),
            "steps": forged.steps,
            "pushes": solution.metrics().pushes,
            "solution": solution.to_string(),
            "tries": forged.tries,
        });
        (Level(forged.map.to_level()), fields.to_string())
    })
}
