//! The FILE argument, and the `--encoding` flag.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::Mutex;

use crate::text::{Decoded, Encoding, Form, TextError, printable};

const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

/// A decoded input, with the name that its errors should carry.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Input {
    /// The path as it was given, or `<stdin>`.
    pub name: String,
    /// The content, with `\n` line ends.
    pub text: String,
    /// How the file stores it, for a command that writes over the file.
    pub form: Form,
}

impl Input {
    /// Reads a file, or standard input if `path` is missing or `-`.
    ///
    /// # Errors
    ///
    /// As [`Decoded::read`].
    pub fn read(path: Option<&Path>) -> Result<Self, TextError> {
        Decoding::default().read(path)
    }
}

/// The `--encoding` flag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Decoding {
    /// The input's encoding, as in gbk or windows-1251 [default: UTF-8, or else a guess]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
}

impl Decoding {
    /// As [`Input::read`], in the encoding that was asked for. A guess is named on standard error.
    ///
    /// # Errors
    ///
    /// As [`Input::read`].
    pub fn read(self, path: Option<&Path>) -> Result<Input, TextError> {
        let (name, decoded) = match path.filter(|path| path.as_os_str() != "-") {
            Some(path) => (path.to_string_lossy().into(), Decoded::read_file(path, self.encoding)),
            None => {
                if io::stdin().is_terminal() {
                    super::note(format_args!(
                        "Reading standard input, until {END_OF_INPUT}. See --help for other ways."
                    ));
                }
                (String::from("<stdin>"), Decoded::read(io::stdin().lock(), self.encoding))
            }
        };
        let Decoded { text, form } = decoded.map_err(|error| error.in_file(&name))?;
        if let Some(guess) = form.guess() {
            name_guess(&name, guess);
        }
        Ok(Input { name, text, form })
    }
}

/// Once a file, since one that is changed in place is read again at each save.
fn name_guess(file: &str, guess: Encoding) {
    static NAMED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if NAMED.lock().is_ok_and(|mut named| named.insert(file.to_owned())) {
        let file = printable(file);
        super::warn(format_args!("{file}: guessed the encoding {guess}; --encoding names another"));
    }
}
