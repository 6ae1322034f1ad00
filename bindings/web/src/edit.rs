//! What the editor asks: what is wrong with a board, how hard it is, and for a new one.

use std::ops::ControlFlow;

use serde::Deserialize;
use serde_json::json;
use sokoban_forge::levels::Recipe;
use sokoban_solver::{Budget, LevelError, Size, difficulty};

use crate::{Answer, board, host};

const FORGE_MILLISECONDS: f64 = 30_000.0;

/// A board that need not be a level.
#[derive(Deserialize)]
pub struct Draft {
    board: String,
}

impl Draft {
    pub fn check(self) -> Answer {
        let error = match board::read(&self.board) {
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

    pub fn difficulty(self) -> Answer {
        Ok(difficulty(&board::read(&self.board)?, Budget::new().with_memory(host::MOST_BYTES))
            .into())
    }
}

#[derive(Deserialize)]
pub struct ForgeLevel {
    style: String,
    side: usize,
    boxes: usize,
    seed: u64,
}

impl ForgeLevel {
    /// The board, or null if none was made in time.
    pub fn answer(self) -> Answer {
        let recipe = Recipe::of(self.style.parse()?).with_size(Size::new(self.side, self.side))?;
        let recipe = recipe.with_boxes(self.boxes..=self.boxes)?.with_seed(self.seed);
        let (late, mut made) = (host::after(FORGE_MILLISECONDS), None);
        recipe.forge(Budget::new().with_stop(&late), |forged| {
            made = Some(board::write(&forged.level));
            ControlFlow::Break(())
        });
        Ok(made.into())
    }
}
