//! Errors, names and small values, as Python has them.

use std::fmt::Display;

use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sokoban_solver::Position;

/// Values in the machine's byte order, which NumPy can use without a copy.
pub type Array<'py> = Bound<'py, PyByteArray>;

pub fn array<const N: usize>(py: Python, values: impl Iterator<Item = [u8; N]>) -> Array {
    PyByteArray::new(py, values.collect::<Vec<_>>().as_flattened())
}

pub fn bad_input(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// A file that cannot be read or written, or that would lose something.
pub fn file_error(error: anyhow::Error) -> PyErr {
    PyOSError::new_err(format!("{error:#}").replace("--force", "force=True"))
}

/// Reads a request. A fault names its field, which is the caller's keyword.
pub fn from_json<T: DeserializeOwned>(text: &str) -> PyResult<T> {
    let value: serde_json::Value = serde_json::from_str(text).map_err(bad_input)?;
    serde_path_to_error::deserialize(value).map_err(bad_input)
}

pub fn to_json(report: &impl Serialize) -> String {
    serde_json::to_string(report).expect("a report is plain data")
}

/// The choice called `name`, for the argument `what`.
pub fn named<T: Copy>(what: &str, name: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let found = choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1);
    found.ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|choice| choice.0).collect();
        bad_input(format!("{what} is one of {}, not {name:?}", names.join(", ")))
    })
}

/// Each as `(row, column)`.
pub fn pairs(cells: impl IntoIterator<Item = Position>) -> Vec<(usize, usize)> {
    cells.into_iter().map(|cell| (cell.row, cell.column)).collect()
}
