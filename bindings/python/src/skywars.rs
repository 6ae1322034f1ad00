//! Skywars.

use pyo3::prelude::*;
use skywars::session::{Request, read_map};

use crate::convert::{bad_input, to_json};
use crate::limits::Limits;

/// The JSON of `skywars --show --format json`.
#[pyfunction]
pub fn join_players(py: Python, map: String, limits: &Limits) -> PyResult<String> {
    limits.run(py, |budget| {
        let map = read_map(map).map_err(bad_input)?;
        let placement = Request { show: true }.answer(&map, budget, |_| {});
        Ok(to_json(&placement))
    })?
}
