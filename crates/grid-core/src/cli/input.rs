//! The FILE argument, and the `--encoding` flag.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::Mutex;

use super::Limits;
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
    /// For a front that has no flags. `None` is the default.
    pub fn new(encoding: Option<Encoding>) -> Self {
        Self { encoding }
    }

    /// As [`Input::read`], in the encoding that was asked for. A guess is named on standard error.
    ///
    /// # Errors
    ///
    /// As [`Input::read`].
    pub fn read(self, path: Option<&Path>) -> Result<Input, TextError> {
        self.read_within(path, None)
    }

    /// Like [`read`](Self::read), for a command that may have a limit on its memory.
    ///
    /// # Errors
    ///
    /// Also if the input would not fit. A pipe is refused as soon as it has brought too much.
    pub fn read_within(
        self,
        path: Option<&Path>,
        limits: Option<&Limits>,
    ) -> Result<Input, TextError> {
        let room = limits.map_or(Ok(()), |limits| limits.check_room_to_read(path));
        room.map_err(|error| TextError::new(error.to_string()))?;
        let path = path.filter(|path| path.as_os_str() != "-");
        let name = path.map_or("<stdin>".into(), |path| path.to_string_lossy().into_owned());
        let pipe =
            |from: &mut dyn Read| Decoded::read(Pipe { from, limits, bytes: 0 }, self.encoding);
        let decoded = match path {
            Some(path) => match File::open(path) {
                Ok(mut file) if !path.is_file() => pipe(&mut file),
                _ => Decoded::read_file(path, self.encoding),
            },
            None => {
                if io::stdin().is_terminal() {
                    super::note(format_args!(
                        "Reading standard input, until {END_OF_INPUT}. See --help for other ways."
                    ));
                }
                pipe(&mut io::stdin().lock())
            }
        };
        let Decoded { text, form } = decoded.map_err(|error| error.in_file(&name))?;
        if let Some(guess) = form.guess() {
            name_guess(&name, guess);
        }
        Ok(Input { name, text, form })
    }
}

/// An input of unknown length.
struct Pipe<'a> {
    from: &'a mut dyn Read,
    limits: Option<&'a Limits>,
    bytes: usize,
}

impl Read for Pipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        const STEP: usize = 1 << 20;
        let most = buffer.len().min(STEP);
        let length = self.from.read(&mut buffer[..most])?;
        self.bytes += length;
        if let Some(limits) = self.limits.filter(|_| self.bytes % STEP < length) {
            // Decoding may hold the bytes beside the text.
            let room = limits.check_room(self.bytes, "what it has brought so far");
            room.map_err(io::Error::other)?;
        }
        Ok(length)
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
