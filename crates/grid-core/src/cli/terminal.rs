//! Messages on standard error. Unlike `eprintln!`, these do not panic when it is closed.

use std::env;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

const BOLD_RED: &str = "\x1b[1;31m";
const BOLD_YELLOW: &str = "\x1b[1;33m";
const RESET: &str = "\x1b[0m";

/// Whether `stream` is a terminal whose user has not declined colour with `NO_COLOR`.
pub fn use_color(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|terminal| terminal != "dumb")
}

/// Prints `error: ` and a message.
pub fn error(message: impl Display) {
    labelled("error", BOLD_RED, message);
}

/// Prints `warning: ` and a message.
pub fn warn(message: impl Display) {
    labelled("warning", BOLD_YELLOW, message);
}

/// Prints a message as it is.
pub fn note(message: impl Display) {
    // There is nowhere left to report a failure.
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

fn labelled(label: &str, color: &str, message: impl Display) {
    if use_color(&io::stderr()) {
        note(format_args!("{color}{label}:{RESET} {message}"));
    } else {
        note(format_args!("{label}: {message}"));
    }
}
