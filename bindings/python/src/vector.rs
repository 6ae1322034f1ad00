//! Environments, with their arrays as bytes.

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};
use sokoban_solver::draw::Tileset;
use sokoban_solver::environment::{self, Action, EnvState, Rules, Transition};

use crate::convert::{Array, array, bad_input, from_json, to_json};
use crate::label::{Advice, Oracle};
use crate::legend::Encoding;
use crate::level::Level;
use crate::replay::rules;

#[pyclass(module = "sokoban_solver._native")]
pub struct VectorEnv {
    envs: environment::VectorEnv,
    tileset: Tileset,
}

/// Native 64-bit numbers, or a text for each environment.
#[derive(FromPyObject)]
enum GivenBatch<'py> {
    Numbers(Bound<'py, PyBytes>),
    Texts(Vec<String>),
}

#[pymethods]
impl VectorEnv {
    #[new]
    fn new(
        levels: Vec<Py<Level>>,
        count: usize,
        encoding: &Encoding,
        rewards: &str,
        max_steps: Option<u64>,
        cell_pixels: usize,
    ) -> PyResult<Self> {
        let levels: Vec<_> = levels.iter().map(|level| level.get().0.clone()).collect();
        let rules = rules(Rules::default(), rewards, max_steps)?;
        let envs = environment::VectorEnv::new(&levels, count, encoding.0.clone(), rules);
        Ok(Self { envs: envs.map_err(bad_input)?, tileset: Tileset::new(cell_pixels) })
    }

    /// Each is an environment, and its seed and level if they are given.
    fn reset(&mut self, resets: Vec<(usize, Option<u64>, Option<usize>)>) -> PyResult<()> {
        let reset = |(index, seed, level)| self.envs.reset(index, seed, level);
        resets.into_iter().try_for_each(reset).map_err(bad_input)
    }

    /// The rewards, the terminations and the truncations.
    fn step<'py>(&mut self, py: Python<'py>, actions: GivenBatch) -> PyResult<[Array<'py>; 3]> {
        let legend = self.envs.legend();
        let actions: Result<Vec<_>, _> = match actions {
            GivenBatch::Numbers(bytes) => {
                let numbers = bytes.as_bytes().as_chunks().0.iter();
                numbers.map(|&number| legend.action(i64::from_ne_bytes(number))).collect()
            }
            GivenBatch::Texts(texts) => {
                Ok(texts.iter().map(|text| legend.read_action(text)).collect::<Vec<Action>>())
            }
        };
        let done: &[Transition] =
            self.envs.step(&actions.map_err(bad_input)?).map_err(bad_input)?;
        Ok([
            array(py, done.iter().map(|it| it.reward.to_ne_bytes())),
            array(py, done.iter().map(|it| [it.terminated.into()])),
            array(py, done.iter().map(|it| [it.truncated.into()])),
        ])
    }

    fn is_any_over(&self) -> bool {
        self.envs.is_any_over()
    }

    fn boards<'py>(&self, py: Python<'py>) -> Array<'py> {
        PyByteArray::new(py, self.envs.boards())
    }

    fn texts(&self) -> Vec<String> {
        self.envs.positions().map(|position| self.envs.legend().text(position)).collect()
    }

    fn pictures<'py>(&self, py: Python<'py>) -> Array<'py> {
        let mut pixels = Vec::new();
        self.envs.positions().for_each(|position| self.tileset.draw(position, &mut pixels));
        PyByteArray::new(py, &pixels)
    }

    fn positions(&self) -> Vec<Level> {
        self.envs.positions().cloned().map(Level).collect()
    }

    fn level_numbers<'py>(&self, py: Python<'py>) -> Array<'py> {
        array(py, self.envs.episodes().map(|(level, _)| (level as i64).to_ne_bytes()))
    }

    fn advice<'py>(
        &mut self,
        py: Python<'py>,
        oracle: &Oracle,
    ) -> PyResult<(Array<'py>, Array<'py>)> {
        let (actions, envs) = (&self.envs.legend().actions().to_vec(), &mut self.envs);
        // Most steps need no search, and so no thread for one.
        let known = py.detach(|| Some(Advice::new(envs.recall(&mut oracle.lock())?, actions)));
        let search = |budget: sokoban_solver::Budget| {
            Advice::new(envs.label(&mut oracle.lock(), budget), actions)
        };
        Ok(known.map_or_else(|| oracle.limits().run(py, search), Ok)?.arrays(py))
    }

    /// As JSON.
    fn state(&self) -> String {
        to_json(&self.envs.state())
    }

    fn restore(&mut self, state: &str) -> PyResult<()> {
        let states: Vec<EnvState> = from_json(state)?;
        self.envs.restore(&states).map_err(bad_input)
    }
}
