//! Parsing for a program that takes either a file or a command.

use clap::error::{ContextKind, ErrorKind};

/// Parses the process's arguments, or prints the help or an error and exits.
///
/// A mistyped command passes for the file, and clap then calls the real file a subcommand. This
/// says what is wrong instead.
pub fn parse_arguments<C: clap::Parser>() -> C {
    C::try_parse().unwrap_or_else(|error| {
        let (ErrorKind::ArgumentConflict, Some(word)) =
            (error.kind(), error.get(ContextKind::InvalidSubcommand))
        else {
            error.exit()
        };
        let mut program = C::command();
        let commands: Vec<_> = program.get_subcommands().map(clap::Command::get_name).collect();
        let message = format!(
            "unexpected argument '{word}': give one file, or start with a command ({})",
            commands.join(", ")
        );
        program.error(ErrorKind::UnknownArgument, message).exit()
    })
}
