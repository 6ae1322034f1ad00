//! The command line. Each command has a file; the rest is what they share.

mod analyze;
mod convert;
mod draw;
mod files;
mod info;
mod judge;
mod play;
mod printing;
mod search_flags;
mod serve;
mod solve;
mod terminal;
mod verify;

use grid_core::cli::{Exit, Shell, clock, print_completions, print_schema};
use sokoban_solver::report::{AnalysisReport, Change, LevelInfo, ReplayReport, Report};
use sokoban_solver::session::Request;

const EXAMPLES: &str = "\
Examples:
  sokoban-solver level.xsb                                  the fewest pushes
  sokoban-solver solve levels.sok --optimize none           any solution of each level
  sokoban-solver solve levels.sok -o solved.sok --resume    a long run that can be stopped
  sokoban-solver solve sets/ --in-place --total-time 8h     solve and shorten overnight
  sokoban-solver verify level.xsb --solution rrUL           check some moves
  sokoban-solver analyze draft.xsb -o draft.png             look over a level of your own
  sokoban-solver draw level.xsb --solve -o solution.gif     watch a solution
  sokoban-solver play levels.sok                            play in the terminal";

/// Solves, proves and shortens Sokoban levels.
///
/// With no command it answers as a judge expects: a line a level with the fewest pushes, -1 if
/// there is no solution, or ? if the level is invalid or a limit came first.
///
/// Exit codes: 0 done, 1 unsolvable or a wrong solution, 2 bad input or usage, 3 a limit came
/// before any answer, 130 interrupted.
#[derive(clap::Parser)]
#[command(name = "sokoban-solver", bin_name = "sokoban-solver", version)]
#[command(args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    judge: judge::Judge,
}

// Only the command that is run has its flags built.
#[derive(clap::Subcommand)]
#[command(defer = true)]
enum Command {
    /// Finds the best solution of each level, or says how close it came
    Solve(solve::Solve),
    /// Shortens stored or given solutions
    Improve(solve::Improve),
    /// Replays stored or given solutions, and measures them
    Verify(Box<verify::Verify>),
    /// Says whether levels can be solved or why not, how hard they are, and what plays no part
    Analyze(analyze::Analyze),
    /// Lists the levels of some files, with their faults
    Info(info::Info),
    /// Converts, merges, deduplicates, sorts and turns collections
    Convert(convert::Convert),
    /// Draws levels, animates a solution, or writes a page that plays a collection
    Draw(draw::Draw),
    /// Plays levels in the terminal
    Play(play::Play),
    /// Answers a JSON request a line, for as long as they come
    Serve(serve::Serve),
    /// Prints a script that completes this command in a shell
    Completions { shell: Shell },
    /// Prints the JSON schema of the requests and the results
    Schema,
}

impl Cli {
    pub fn run(self) -> anyhow::Result<Exit> {
        // Time limits run from here.
        clock();
        match self.command {
            None => self.judge.run(),
            Some(Command::Solve(command)) => command.run(),
            Some(Command::Improve(command)) => command.run(),
            Some(Command::Verify(command)) => command.run(),
            Some(Command::Analyze(command)) => command.run(),
            Some(Command::Info(command)) => command.run(),
            Some(Command::Convert(command)) => command.run(),
            Some(Command::Draw(command)) => command.run(),
            Some(Command::Play(command)) => command.run(),
            Some(Command::Serve(command)) => command.run(),
            Some(Command::Completions { shell }) => print_completions::<Self>(shell),
            Some(Command::Schema) => {
                print_schema::<(Request,), (Report, Change, AnalysisReport, LevelInfo, ReplayReport)>(
                )
            }
        }
    }
}
