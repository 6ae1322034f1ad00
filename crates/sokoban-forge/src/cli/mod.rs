//! The command line. Each command has a file; the rest is what they share.

mod check;
mod deadline;
mod draw;
mod forge;
mod levels;
mod longest;
mod map_file;
mod map_output;
mod values;

use grid_core::cli::{Exit, Shell, print_completions, print_schema};
use sokoban_forge::report::{LevelReport, LongLevelReport, MapReport};
use sokoban_forge::session::{LevelsRequest, MapRequest};

const EXAMPLES: &str = "\
Examples:
  sokoban-forge --output map.txt                  a 20x20 map for the contest, in ten seconds
  sokoban-forge --size 48x48 --time-limit 5m      a larger one, searched for longer
  sokoban-forge --tries 5000000 --threads 1       the same map on every machine
  sokoban-forge --from map.txt --output map.txt   edit a map, and keep it if it grows
  sokoban-forge check map.txt                     judge it
  sokoban-forge draw map.txt --output map.png     see where its steps go
  sokoban-forge levels --count 50 --sort          a graded set of levels with several boxes
  sokoban-forge longest --boxes 3 --floor 21      the most moves in a small room";

/// Makes long one-box Sokoban maps and sets of hard levels.
///
/// With no command it searches for the map whose shortest solution takes the most steps, prints
/// it, and gives its proven steps on standard error. In a map, # is wall, . floor, P the player,
/// * the box and O the target. Outside the map is wall.
///
/// Exit codes: 0 done, 1 a map that fails, 2 bad input or usage, 3 a limit came before any
/// answer, 130 interrupted.
#[derive(clap::Parser)]
#[command(name = "sokoban-forge", bin_name = "sokoban-forge", version)]
#[command(args_conflicts_with_subcommands = true)]
#[command(after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    forge: forge::Forge,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Judges a map as the contest does: its fewest steps, then pass or fail
    Check(check::Check),
    /// Draws a map, shading each cell by how often the solution walks it
    Draw(draw::Draw),
    /// Makes a set of levels with several boxes, each with a push-optimal solution
    Levels(levels::Levels),
    /// Searches for the level with the most moves, for so many boxes and floor cells
    Longest(longest::Longest),
    /// Prints a script that completes this command in a shell
    Completions { shell: Shell },
    /// Prints the JSON schema of the requests and the results
    Schema,
}

impl Cli {
    pub fn run(self) -> anyhow::Result<Exit> {
        match self.command {
            None => self.forge.run(),
            Some(Command::Check(command)) => command.run(),
            Some(Command::Draw(command)) => command.run(),
            Some(Command::Levels(command)) => command.run(),
            Some(Command::Longest(command)) => command.run(),
            Some(Command::Completions { shell }) => print_completions::<Self>(shell),
            Some(Command::Schema) => {
                print_schema::<(LevelsRequest, MapRequest), (LevelReport, LongLevelReport, MapReport)>(
                )
            }
        }
    }
}
