//! The FILE argument.

use std::io::{self, IsTerminal};
use std::path::Path;

use crate::text::{self, TextError};

/// A decoded input, with the name that its errors should carry.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Input {
    /// The path as it was given, or `<stdin>`.
    pub name: String,
    /// The content, with `\n` line ends.
    pub text: String,
}

impl Input {
    /// Reads a file, or standard input if `path` is missing or `-`.
    ///
    /// # Errors
    ///
    /// As [`text::read`].
    pub fn read(path: Option<&Path>) -> Result<Self, TextError> {
        if let Some(path) = path.filter(|path| path.as_os_str() != "-") {
            return Ok(Self { name: path.to_string_lossy().into(), text: text::read_file(path)? });
        }
        let name = String::from("<stdin>");
        if io::stdin().is_terminal() {
            super::note("Reading standard input; Ctrl-D ends it. See --help for other ways.");
        }
        let text = text::read(io::stdin().lock()).map_err(|error| error.in_file(&name))?;
        Ok(Self { name, text })
    }
}
