//! The command line's flags and help.

use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueEnum};
use grid_core::cli::{Decoding, Limits, Overwrite, Shell};

const EXAMPLES: &str = "\
A map is an optional line `ROWS COLUMNS`, then its rows: one T, 1 to 31 enemies *,
blocks # and empty cells . (dots). The players' own cells count as blocks.

Examples:
  skywars map.txt                         the fewest blocks, and nothing else
  skywars map.txt --show                  the map, with + on each new block
  skywars map.txt --output bridges.svg    a picture of them
  skywars map.txt --format json --time-limit 10s
                                          the best placement after 10 s, and a lower bound

Exit codes: 0 done, 2 bad input or usage, 3 a limit came before the proof, 130 interrupted.";

/// Finds the fewest blocks that join all the players on a map.
#[derive(Debug, Parser)]
#[command(name = "skywars", bin_name = "skywars", version, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,

    /// The map [default: standard input]
    pub file: Option<PathBuf>,

    /// Print the map with + on each new block
    #[arg(long)]
    pub show: bool,

    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Text)]
    pub format: Format,

    /// Draw the result in FILE.svg or FILE.png; with any other name, write it there as text
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,

    #[command(flatten)]
    pub overwrite: Overwrite,

    #[command(flatten)]
    pub limits: Limits,

    #[command(flatten)]
    pub decoding: Decoding,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Prints the JSON schema of the request and the result
    Schema,
    /// Print a script that makes a shell complete this command
    Completions {
        /// The shell to write it for
        shell: Shell,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
}
