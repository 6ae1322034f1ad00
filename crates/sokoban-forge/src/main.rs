//! The `sokoban-forge` command.

mod cli;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    grid_core::cli::run(|| cli::Cli::parse().run())
}
