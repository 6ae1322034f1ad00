//! Labels, as bytes that NumPy can read.

use std::sync::{Mutex, MutexGuard};
use std::time::Instant;

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyIterator};
use sokoban_solver::environment::Action;
use sokoban_solver::{self as solver, Direction, Distance, Label, Measure, Size};

use crate::convert::{Array, array, bad_input, named};
use crate::legend::Encoding;
use crate::level::Level;
use crate::limits::Limits;

const MEASURES: [(&str, Measure); 2] = [("moves", Measure::Moves), ("pushes", Measure::Pushes)];
// As in `_labels.py`.
const UNSOLVABLE: i32 = -1;
const UNKNOWN: i32 = -2;

#[pyclass(frozen, module = "sokoban_solver._native")]
pub struct Oracle {
    oracle: Mutex<solver::Oracle>,
    limits: Py<Limits>,
}

/// Some of a batch's positions: levels, or the numbers, height and width of boards.
#[derive(FromPyObject)]
enum Part<'py> {
    Boards(Bound<'py, pyo3::types::PyBytes>, usize, usize),
    Levels(Vec<Py<Level>>),
}

#[pymethods]
impl Oracle {
    #[new]
    fn new(measure: &str, keeps_distances: bool, limits: Py<Limits>) -> PyResult<Self> {
        let new = if keeps_distances { solver::Oracle::new } else { solver::Oracle::forgetful };
        Ok(Self { oracle: new(named("measure", measure, &MEASURES)?).into(), limits })
    }

    #[getter]
    fn bytes(&self, py: Python) -> usize {
        py.detach(|| self.lock().bytes())
    }

    /// The five arrays of `Labels` for `count` positions. The `parts` are read only while there is
    /// time, and the rest stay unknown.
    fn label<'py>(
        &self,
        py: Python<'py>,
        parts: Bound<'py, PyIterator>,
        count: usize,
        encoding: Option<&Encoding>,
    ) -> PyResult<[Array<'py>; 5]> {
        let (limits, began, mut positions) = (self.limits(), Instant::now(), Vec::new());
        for part in parts {
            read(part?.extract()?, encoding, &mut positions)?;
            py.check_signals()?;
            if limits.is_late(began) {
                break;
            }
        }
        let labels = limits.run_since(began, py, |budget| self.lock().label(&positions, budget))?;
        let ways: Vec<_> = match encoding {
            Some(encoding) => encoding.0.steps().map(|(_, direction)| direction).collect(),
            None => Direction::ALL.into(),
        };
        let ways: [Direction; 4] = ways.try_into().expect("a legend has each step once");
        let number = |distance| match distance {
            Distance::Exact(length) => i32::try_from(length).unwrap_or(UNKNOWN).to_ne_bytes(),
            Distance::Unsolvable => UNSOLVABLE.to_ne_bytes(),
            _ => UNKNOWN.to_ne_bytes(),
        };
        let unknown = number(Distance::Unknown);
        let is_optimal = |label: &Label, way| u8::from(Action::Step(way).is_optimal(label));
        Ok([
            column(py, &labels, count, [unknown], |label| [number(label.distance())])?,
            column(py, &labels, count, [unknown; 4], |it| ways.map(|way| number(it.after(way))))?,
            column(py, &labels, count, [[0]; 4], |it| ways.map(|way| [it.is_legal(way).into()]))?,
            column(py, &labels, count, [[0]; 4], |it| ways.map(|way| [is_optimal(it, way)]))?,
            column(py, &labels, count, [[0]], |it| [[it.distance().is_solvable().into()]])?,
        ])
    }
}

impl Oracle {
    /// Call it without the interpreter's lock.
    pub fn lock(&self) -> MutexGuard<'_, solver::Oracle> {
        self.oracle.lock().expect("no earlier search has panicked")
    }

    pub fn limits(&self) -> &Limits {
        self.limits.get()
    }
}

fn read(
    part: Part,
    encoding: Option<&Encoding>,
    positions: &mut Vec<solver::Level>,
) -> PyResult<()> {
    match part {
        Part::Levels(levels) => positions.extend(levels.iter().map(|it| it.get().0.clone())),
        Part::Boards(numbers, height, width) => {
            let legend = &encoding.ok_or_else(|| bad_input("arrays need an env"))?.0;
            let size = Size::new(width, height);
            for board in numbers.as_bytes().chunks((size.area() * legend.planes()).max(1)) {
                let fault = |why| bad_input(format!("position {}: {why}", positions.len()));
                positions.push(legend.read_numbers(board, size).map_err(fault)?);
            }
        }
    }
    Ok(())
}

/// A row of `N` values for each label, and then `missing` up to `count` rows.
fn column<'py, const BYTES: usize, const N: usize>(
    py: Python<'py>,
    labels: &[Label],
    count: usize,
    missing: [[u8; BYTES]; N],
    row: impl Fn(&Label) -> [[u8; BYTES]; N],
) -> PyResult<Array<'py>> {
    PyByteArray::new_with(py, count * BYTES * N, |bytes| {
        let mut rows = labels.iter().map(row);
        let places = bytes.as_chunks_mut::<BYTES>().0.as_chunks_mut::<N>().0;
        places.fill_with(|| rows.next().unwrap_or(missing));
        Ok(())
    })
}

/// What `replay` and `VectorEnv` say of each position.
#[derive(Default)]
pub struct Advice {
    distances: Vec<f64>,
    optimal: Vec<u8>,
}

impl Advice {
    pub fn new<'a>(labels: impl Iterator<Item = &'a Label>, actions: &[Action]) -> Self {
        let mut advice = Self::default();
        for label in labels {
            advice.distances.push(label.distance().as_f64());
            advice.optimal.extend(actions.iter().map(|it| u8::from(it.is_optimal(label))));
        }
        advice
    }

    /// The distances, and a row for each of whether each action is optimal.
    pub fn arrays(self, py: Python) -> (Array, Array) {
        let distances = array(py, self.distances.iter().map(|distance| distance.to_ne_bytes()));
        (distances, PyByteArray::new(py, &self.optimal))
    }
}
