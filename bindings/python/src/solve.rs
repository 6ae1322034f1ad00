//! `solve`, `improve`, `verify` and `analyze`, with the fields of the command line's JSON.

use std::time::Instant;

use pyo3::prelude::*;
use serde_json::{Value, json};
use sokoban_solver::{
    self as solver, Budget, Cause, Limit, Metrics, Objective, Opening, Options, ReplayError,
    Solution, Verdict, board_hash,
};

use crate::convert::{bad_input, named, pairs};
use crate::level::{Level, directions, steps};
use crate::limits::Limits;

const OBJECTIVES: [(&str, Objective); 9] = [
    ("pushes", Objective::Pushes),
    ("moves", Objective::Moves),
    ("pushes-moves", Objective::PushesMoves),
    ("moves-pushes", Objective::MovesPushes),
    ("none", Objective::Any),
    ("box-lines", Objective::BoxLines),
    ("box-changes", Objective::BoxChanges),
    ("pushing-sessions", Objective::PushingSessions),
    ("player-lines", Objective::PlayerLines),
];

/// Solves `level` after the moves of the `opening`, or else improves those of the `known`
/// solutions that are valid. The proof is about the position after the opening.
#[pyfunction]
pub fn solve(
    py: Python,
    level: &Level,
    optimize: &str,
    seed: u64,
    opening: &str,
    known: Vec<String>,
    limits: &Limits,
) -> PyResult<String> {
    let (level, objective) = (&level.0, named("optimize", optimize, &OBJECTIVES)?);
    let opening = Opening::new(level, directions(opening)?).map_err(bad_input)?;
    let known = valid_of(level, &known)?;
    let before = known.iter().map(Solution::metrics).min_by_key(|&it| objective.rank(it));
    let options = Options::new(objective).with_seed(seed).with_tidying(true);
    let options = known.into_iter().fold(options, Options::with_solution);
    limits.run(py, |budget| {
        let began = Instant::now();
        let solver = solver::Solver::new(level, options.with_opening(opening.clone()));
        let outcome = solver.map_err(bad_input)?.run(budget, |_| {});
        let mut fields = json!({
            "id": level.id().to_string(),
            "board_hash": format!("{:016x}", board_hash(level.tiles())),
            "lower_bound": outcome.lower_bound,
            "nodes": outcome.nodes,
            "before": before.map(measures),
            "opening": opening.steps().iter().map(|step| step.letter()).collect::<String>(),
        });
        let rest = budget.with_nodes(budget.nodes().saturating_sub(outcome.nodes));
        match outcome.verdict {
            Verdict::Solved { solution, optimal } => {
                add(&mut fields, measures(solution.metrics()));
                let solution = solution.to_string();
                add(
                    &mut fields,
                    json!({ "status": "solved", "solution": solution, "optimal": optimal }),
                );
            }
            Verdict::Unsolvable(why) => add(&mut fields, unsolvable(&opening, why, rest)),
            Verdict::OutOfBudget(limit) => fields["status"] = status(limit).into(),
            verdict => unreachable!("{verdict:?} has no status"),
        }
        fields["seconds"] = began.elapsed().as_secs_f64().into();
        Ok(fields.to_string())
    })?
}

fn unsolvable(opening: &Opening, why: solver::Unsolvable, budget: Budget) -> Value {
    let cause = Cause::find(opening.position(), why, budget);
    let mut fields = cause_fields(Some(&cause));
    fields["status"] = "unsolvable".into();
    if let moves @ 1.. = opening.steps().len() {
        let found = opening.losing_move(budget);
        fields["winnable_after"] = found.winnable_after.into();
        fields["lost_after"] = found.lost_after.unwrap_or(moves).into();
    }
    fields
}

/// The `games` that solve the level. If there are some and none does, the first one's fault.
fn valid_of(level: &solver::Level, games: &[String]) -> PyResult<Vec<Solution>> {
    let replay = |moves: &String| Solution::replay(level, directions(moves)?).map_err(bad_input);
    let valid: Vec<_> = games.iter().flat_map(replay).collect();
    if valid.is_empty() { games.iter().map(replay).collect() } else { Ok(valid) }
}

/// Replays some moves by the plain rules.
#[pyfunction]
pub fn verify(level: &Level, moves: &str, strict: bool) -> PyResult<String> {
    let steps = steps(moves)?.into_iter();
    let replayed = if strict {
        Metrics::replay_strictly(&level.0, steps)
    } else {
        Metrics::replay(&level.0, steps.map(|step| step.direction))
    };
    let mut fields = json!({ "error": replayed.err().map(|error| error.to_string()) });
    match replayed {
        Ok(metrics) => {
            add(&mut fields, measures(metrics));
            fields["status"] = "valid".into();
        }
        Err(ReplayError::Illegal { number, .. }) => {
            add(&mut fields, json!({ "status": "illegal", "step": number }));
        }
        Err(_) => fields["status"] = "incomplete".into(),
    }
    Ok(fields.to_string())
}

/// Solves a level and looks it over.
#[pyfunction]
pub fn analyze(py: Python, level: &Level, limits: &Limits) -> PyResult<String> {
    let analysis = limits.run(py, |budget| solver::analyze(&level.0, budget))?;
    let mut fields = json!({
        "id": level.0.id().to_string(),
        "solvable": analysis.solvable,
        "dead_squares": pairs(analysis.dead_squares),
        "unused_floor": analysis.unused_floor.map(pairs),
        "idle_boxes": analysis.idle_boxes.map(pairs),
        "difficulty": analysis.difficulty,
        "pushes": analysis.solution.as_ref().map(|solution| solution.metrics().pushes),
        "optimal": analysis.solution.is_some().then_some(analysis.optimal),
        "limit": analysis.limit.map(status),
    });
    add(&mut fields, cause_fields(analysis.cause.as_ref()));
    Ok(fields.to_string())
}

fn status(limit: Limit) -> &'static str {
    match limit {
        Limit::Memory => "out-of-memory",
        Limit::Nodes => "out-of-nodes",
        _ => "out-of-time",
    }
}

fn cause_fields(cause: Option<&Cause>) -> Value {
    json!({
        "error": cause.map(Cause::to_string),
        "reason": cause.map(|cause| cause.reason.word()),
        "cells": cause.map(|cause| pairs(cause.cells.iter().copied())),
    })
}

fn measures(metrics: Metrics) -> Value {
    json!({
        "moves": metrics.moves,
        "pushes": metrics.pushes,
        "box_lines": metrics.box_lines,
        "box_changes": metrics.box_changes,
        "pushing_sessions": metrics.pushing_sessions,
        "player_lines": metrics.player_lines,
    })
}

fn add(fields: &mut Value, more: Value) {
    if let (Value::Object(fields), Value::Object(more)) = (fields, more) {
        fields.extend(more);
    }
}
