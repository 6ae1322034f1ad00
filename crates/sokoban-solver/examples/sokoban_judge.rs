//! The answer to Baekjoon 26200, "Sokoban": the fewest pushes of each level on standard input.

#[path = "../src/judge/mod.rs"]
mod judge;

use std::io::{self, BufWriter, Write};

use judge::{PushCount, Puzzle, SIDE};

fn main() -> io::Result<()> {
    let text = io::read_to_string(io::stdin())?;
    let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
    let boards = lines.split(|line| !line.trim_start().starts_with(['#', '*']));
    let mut out = BufWriter::new(io::stdout().lock());
    for rows in boards.filter(|rows| !rows.is_empty()) {
        match solve(rows) {
            PushCount::Fewest(pushes) => writeln!(out, "{pushes}")?,
            PushCount::Unsolvable => writeln!(out, "-1")?,
            PushCount::Unknown => writeln!(out, "?")?,
        }
    }
    out.flush()
}

fn solve(rows: &[&str]) -> PushCount {
    if rows.len() > SIDE || rows.iter().any(|row| row.len() > SIDE) {
        return PushCount::Unknown;
    }
    let mut puzzle = Puzzle::default();
    for (row, symbols) in rows.iter().enumerate() {
        symbols.bytes().enumerate().for_each(|(column, symbol)| puzzle.place(row, column, symbol));
    }
    puzzle.fewest_pushes(usize::MAX)
}
