//! What the command lines share: input, limit flags, progress, Ctrl-C, safe writes and exit codes.
//!
//! ```no_run
//! use grid_core::cli::{self, Exit, Input, Output};
//!
//! fn main() -> std::process::ExitCode {
//!     cli::run(|| {
//!         let input = Input::read(None)?;
//!         Output::open(None)?.write(format!("{}\n", input.text.lines().count()))?;
//!         Ok(Exit::Done)
//!     })
//! }
//! ```

mod allocator;
mod arguments;
mod clock;
mod exit;
mod input;
mod interrupt;
mod limits;
mod lock;
mod memory;
mod output;
mod overwrite;
mod progress;
mod replacement;
mod revision;
mod store;
mod terminal;

use std::io::{self, Write};

pub use arguments::{expand_wildcards, parse_arguments};
pub use clap_complete::Shell;
pub use clock::clock;
pub use exit::{Exit, is_closed_pipe, run, with_large_stack};
pub use input::{Decoding, Input};
pub use interrupt::{catch_interrupts, interrupted};
pub use limits::{Limits, memory_limit, parse_size};
pub use output::{Output, OutputFile};
pub use overwrite::{Overwrite, is_same_file};
pub use progress::Progress;
pub use revision::Revision;
pub use store::{Autosave, Destination, Document, Journal, Pace};
pub use terminal::{error, note, use_color, warn};

pub use crate::text::parse_time;

/// Prints the script that makes `shell` complete the command line `C`.
///
/// # Errors
///
/// If standard output cannot be written.
pub fn print_completions<C: clap::CommandFactory>(shell: Shell) -> anyhow::Result<Exit> {
    let mut command = C::command();
    let name = command.get_name().to_owned();
    // Buffered because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, name, &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Done)
}

/// Prints a JSON schema that defines the types in two tuples: those that are read, and those that
/// are written.
///
/// # Errors
///
/// If standard output cannot be written.
#[cfg(feature = "schema")]
pub fn print_schema<Requests: schemars::JsonSchema, Results: schemars::JsonSchema>()
-> anyhow::Result<Exit> {
    let settings = schemars::generate::SchemaSettings::default();
    let (mut read, mut written) =
        (settings.clone().into_generator(), settings.clone().for_serialize().into_generator());
    read.subschema_for::<Requests>();
    written.subschema_for::<Results>();
    read.definitions_mut().append(written.definitions_mut());
    let schema =
        schemars::json_schema!({ "$schema": settings.meta_schema, "$defs": read.definitions() });
    writeln!(io::stdout(), "{:#}", schema.as_value())?;
    Ok(Exit::Done)
}
