//! The `skywars` command.

mod cli;

fn main() -> std::process::ExitCode {
    grid_core::cli::run(cli::run)
}
