//! What the editor asks of a board, which need not be a level.

use std::time::Duration;

use serde_json::json;
use sokoban_solver::{Game, LevelError};

use super::board;
use crate::reply::{Answer, Host};

pub fn check(board: String) -> Answer {
    let error = match board::read(&board) {
        Ok(level) => return Ok(json!({ "board": board::write(&level) })),
        Err(error) => error,
    };
    let cells = match error {
        LevelError::Open(cell) => vec![cell],
        LevelError::TwoPlayers(first, second) => vec![first, second],
        _ => Vec::new(),
    };
    let cells: Vec<_> = cells.iter().map(|cell| [cell.row, cell.column]).collect();
    Ok(json!({ "fault": error.to_string(), "cells": cells }))
}

pub fn dead_squares(board: String) -> Answer {
    let dead = Game::new(&board::read(&board)?).dead_squares();
    Ok((0..).zip(dead.cells()).filter_map(|(index, &dead)| dead.then_some(index)).collect())
}

/// Its own count of work ends it.
pub fn difficulty(board: String, host: Host) -> Answer {
    let level = board::read(&board)?;
    Ok(host.within(Duration::MAX, |budget| sokoban_solver::difficulty(&level, budget)).into())
}
