//! Proves the most steps that a one-box map of a small size can take, and prints such a map.
//!
//! `cargo run --release -p sokoban-forge --example longest_possible 5 5`

mod exhaustive;

use std::process::ExitCode;

use exhaustive::longest_possible;

fn main() -> ExitCode {
    let sides: Result<Vec<u8>, _> = std::env::args().skip(1).map(|side| side.parse()).collect();
    let longest = match sides.as_deref() {
        Ok(&[width, height]) => longest_possible(width.into(), height.into()),
        _ => None,
    };
    let Some((steps, map)) = longest else {
        eprintln!(
            "usage: longest_possible WIDTH HEIGHT, from 3, with (WIDTH + 1) x HEIGHT up to 64"
        );
        return ExitCode::from(2);
    };
    print!("{map}");
    eprintln!("{steps} steps, the most possible");
    ExitCode::SUCCESS
}
