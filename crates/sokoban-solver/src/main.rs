//! The `sokoban-solver` command.

mod cli;

use std::process::ExitCode;

fn main() -> ExitCode {
    grid_core::cli::run(|| grid_core::cli::parse_arguments::<cli::Cli>().run())
}
