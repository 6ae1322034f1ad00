//! Scores for episodes.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use sokoban_solver::environment::{self, Action, EnvError, Rules, Score};
use sokoban_solver::{Budget, Direction};

use crate::convert::{array, bad_input};
use crate::label::{Advice, Oracle};
use crate::legend::{Encoding, GivenActions};
use crate::level::Level;

/// The fields of each `Replay`, with its arrays as bytes. The `rewards` are JSON.
#[pyfunction]
pub fn replay<'py>(
    py: Python<'py>,
    episodes: Vec<(Py<Level>, GivenActions)>,
    encoding: Option<&Encoding>,
    rewards: &str,
    max_steps: Option<u64>,
    oracle: Option<&Oracle>,
) -> PyResult<Vec<Bound<'py, PyDict>>> {
    let legend = encoding.map(|encoding| &encoding.0);
    let rules = rules(legend.map(|it| it.rules()).unwrap_or_default(), rewards, max_steps)?;
    let mut read = Vec::new();
    for (number, (_, given)) in episodes.iter().enumerate() {
        read.push(match given.read(legend) {
            Err(why) if why == EnvError::Unnamed || !given.is_text() => {
                return Err(bad_input(format!("episode {number}: {why}")));
            }
            actions => actions,
        });
    }
    let played = episodes.iter().zip(&read);
    let played = played.map(|((level, _), it)| (&level.get().0, it.as_deref().unwrap_or_default()));
    let scores = match oracle {
        Some(oracle) => oracle.limits().run(py, |budget| {
            environment::replay(played, rules, Some(&mut oracle.lock()), budget)
        })?,
        None => py.detach(|| environment::replay(played, rules, None, Budget::new())),
    };
    let steps = Direction::ALL.map(Action::Step);
    let actions = legend.map_or(&steps[..], |legend| legend.actions());
    scores.into_iter().zip(read).map(|(score, it)| fields(py, score, actions, it.err())).collect()
}

pub fn rules(usual: Rules, rewards: &str, max_steps: Option<u64>) -> PyResult<Rules> {
    let rewards = serde_json::from_str(rewards);
    let rewards = rewards.map_err(|error| bad_input(format!("rewards: {error}")))?;
    Ok(Rules { rewards, max_steps, ..usual })
}

fn fields<'py>(
    py: Python<'py>,
    score: Score,
    actions: &[Action],
    error: Option<EnvError>,
) -> PyResult<Bound<'py, PyDict>> {
    let (fields, transitions) = (PyDict::new(py), || score.transitions.iter());
    let (distance, optimal) = Advice::new(score.labels.iter(), actions).arrays(py);
    let moves: String = transitions().filter_map(|it| Some(it.step?.letter())).collect();
    fields.set_item("success", score.success && error.is_none())?;
    fields.set_item("steps", score.transitions.len())?;
    fields.set_item("wasted", score.wasted())?;
    fields.set_item("optimum", score.optimum())?;
    fields.set_item("regret", score.regret().filter(|_| error.is_none()))?;
    fields.set_item("fatal", score.fatal())?;
    fields.set_item("moves", moves)?;
    fields.set_item("error", error.map(|error| error.to_string()))?;
    fields.set_item("moved", array(py, transitions().map(|it| [it.step.is_some().into()])))?;
    fields.set_item("rewards", array(py, transitions().map(|it| it.reward.to_ne_bytes())))?;
    fields.set_item("distance", distance)?;
    fields.set_item("optimal", optimal)?;
    fields.set_item("board", Level(score.position))?;
    Ok(fields)
}
