//! A solution in words or as JSON.

use std::io::{self, Write};

use serde::Serialize;
use skywars::{Limit, Solution};

#[derive(Serialize)]
struct Record {
    blocks: usize,
    placed: Vec<[usize; 2]>,
    optimal: bool,
    lower_bound: usize,
}

pub fn write_json(out: &mut dyn Write, solution: &Solution) -> io::Result<()> {
    let record = Record {
        blocks: solution.blocks(),
        placed: solution.placed().iter().map(|cell| [cell.row, cell.column]).collect(),
        optimal: solution.is_optimal(),
        lower_bound: solution.lower_bound(),
    };
    serde_json::to_writer(&mut *out, &record)?;
    writeln!(out)
}

/// One line that says how many blocks there are, and whether fewer might do.
pub fn summary(solution: &Solution) -> String {
    let blocks = solution.blocks();
    let blocks = format!("{blocks} block{}", if blocks == 1 { "" } else { "s" });
    if solution.is_optimal() {
        format!("{blocks}, optimal")
    } else {
        format!("{blocks}, not proven optimal; the lower bound is {}", solution.lower_bound())
    }
}

/// Why there is no proof.
pub fn cause(limit: Limit) -> &'static str {
    match limit {
        Limit::Memory => "the memory limit came before the proof",
        _ if grid_core::cli::interrupted() => "interrupted before the proof",
        _ => "the time limit came before the proof",
    }
}
