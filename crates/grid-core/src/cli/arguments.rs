//! The process's arguments.

use std::path::PathBuf;

use clap::error::{ContextKind, ErrorKind};

/// Parses the arguments of a program that takes either a file or a command, or prints the help or
/// an error and exits.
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

/// Replaces each path that has `*` or `?` by those that it matches, which the shells of Windows leave
/// to the program. One that matches nothing stays, to be reported as missing.
#[cfg(windows)]
pub fn expand_wildcards(paths: &[PathBuf]) -> Vec<PathBuf> {
    let options = glob::MatchOptions {
        case_sensitive: false,
        require_literal_leading_dot: true,
        ..Default::default()
    };
    let matches = |path: &PathBuf| {
        let text = path.to_str().filter(|text| text.contains(['*', '?']) && !path.exists())?;
        // A bracket is a letter like any other on Windows.
        let found = glob::glob_with(&text.replace('[', "[[]"), options).ok()?;
        found.collect::<Result<Vec<_>, _>>().ok().filter(|found| !found.is_empty())
    };
    paths.iter().flat_map(|path| matches(path).unwrap_or_else(|| vec![path.clone()])).collect()
}

/// Gives `paths` back, since here the shell has expanded them.
#[cfg(not(windows))]
pub fn expand_wildcards(paths: &[PathBuf]) -> Vec<PathBuf> {
    paths.to_vec()
}
