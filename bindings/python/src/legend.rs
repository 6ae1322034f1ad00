//! The boards and the actions of learning environments.

use grid_core::ByDirection;
use pyo3::prelude::*;
use sokoban_solver::environment::{self, Action, EnvError, Symbols};
use sokoban_solver::{Direction, Size, Step};

use crate::convert::bad_input;
use crate::level::Level;

/// The library's legend. The public `Legend` is the caller's description of one.
#[pyclass(frozen, module = "sokoban_solver._native")]
pub struct Encoding(pub environment::Legend);

#[derive(FromPyObject)]
enum GivenSymbols {
    Text([String; 7]),
    Numbers([Vec<u8>; 7]),
}

/// In the order of LURD.
#[derive(FromPyObject)]
enum GivenSteps {
    Words([String; 4]),
    Numbers([usize; 4]),
}

/// An episode's actions: one text, or a list of numbers and texts.
#[derive(FromPyObject)]
pub enum GivenActions {
    Text(String),
    List(Vec<GivenAction>),
}

#[derive(FromPyObject)]
pub enum GivenAction {
    Number(i64),
    Text(String),
}

#[pymethods]
impl Encoding {
    #[new]
    fn new(name: &str) -> PyResult<Self> {
        environment::Legend::named(name).map(Self).map_err(bad_input)
    }

    #[staticmethod]
    fn custom(symbols: GivenSymbols, separator: String, steps: GivenSteps) -> PyResult<Self> {
        let symbols = match symbols {
            GivenSymbols::Text(tiles) => Symbols::Text { tiles, also: Vec::new(), separator },
            GivenSymbols::Numbers(tiles) => Symbols::Numbers { tiles, also: Vec::new() },
        };
        let legend = match steps {
            GivenSteps::Numbers(it) => environment::Legend::with_numbers(symbols, ByDirection(it)),
            GivenSteps::Words(it) => environment::Legend::with_words(symbols, ByDirection(it)),
        };
        legend.map(Self).map_err(bad_input)
    }

    #[getter]
    fn planes(&self) -> usize {
        self.0.planes()
    }

    #[getter]
    fn action_count(&self) -> usize {
        self.0.actions().len()
    }

    /// What stands between two actions, unless they are numbers.
    #[getter]
    fn action_separator(&self) -> Option<&str> {
        self.0.word(Direction::Up).map(|(_, separator)| separator)
    }

    /// Each step's LURD letter, number and word, in the environment's order.
    #[getter]
    fn steps(&self) -> Vec<(char, usize, Option<&str>)> {
        let word = |direction| self.0.word(direction).map(|(word, _)| word);
        self.0.steps().map(|(number, way)| (letter(way), number, word(way))).collect()
    }

    /// Every number or every character that a board can have.
    #[getter]
    fn alphabet(&self) -> (Vec<u8>, String) {
        match self.0.symbols() {
            Symbols::Numbers { tiles, .. } => (tiles.concat(), String::new()),
            Symbols::Text { tiles, separator, .. } => (vec![], tiles.concat() + separator + "\n"),
        }
    }

    fn read_text(&self, text: &str) -> PyResult<Level> {
        self.0.read_text(text).map(Level).map_err(bad_input)
    }

    fn read_numbers(&self, numbers: &[u8], height: usize, width: usize) -> PyResult<Level> {
        self.0.read_numbers(numbers, Size::new(width, height)).map(Level).map_err(bad_input)
    }

    fn fit(&self, level: &Level) -> PyResult<Level> {
        Ok(Level(self.0.fit(std::slice::from_ref(&level.0)).map_err(bad_input)?.remove(0)))
    }

    fn numbers(&self, level: &Level) -> Vec<u8> {
        self.0.numbers(&level.0)
    }

    fn text(&self, level: &Level) -> String {
        self.0.text(&level.0)
    }

    /// As LURD, which has only the four steps.
    fn moves(&self, actions: GivenActions) -> PyResult<String> {
        let steps: Vec<_> = self.0.steps().map(|(number, _)| number).collect();
        let step = |action| match action {
            Action::Step(direction) => Ok(letter(direction)),
            _ => Err(bad_input(format!("the steps of {} are {steps:?} alone", self.0.name()))),
        };
        actions.read(Some(&self.0)).map_err(bad_input)?.into_iter().map(step).collect()
    }
}

fn letter(direction: Direction) -> char {
    Step { direction, pushes: false }.letter()
}

impl GivenActions {
    pub fn read(&self, legend: Option<&environment::Legend>) -> Result<Vec<Action>, EnvError> {
        let read = |text| match legend {
            Some(legend) => legend.read_actions(text),
            None => environment::read_actions(text),
        };
        let list = match self {
            Self::Text(text) => return read(text),
            Self::List(list) => list,
        };
        let mut actions = Vec::with_capacity(list.len());
        for action in list {
            match action {
                GivenAction::Number(it) => {
                    actions.push(legend.ok_or(EnvError::Unnamed)?.action(*it)?)
                }
                GivenAction::Text(text) => actions.extend(read(text)?),
            }
        }
        Ok(actions)
    }

    /// Whether an agent may have written it, so that a fault in it is the agent's.
    pub fn is_text(&self) -> bool {
        match self {
            Self::Text(_) => true,
            Self::List(list) => list.iter().all(|action| matches!(action, GivenAction::Text(_))),
        }
    }
}
