//! Tells an unedited output from any other file, whatever its format.
//!
//! A hash of the command's name and of the content is kept in an extended attribute, or on Windows
//! in an alternate data stream. A file system that has neither knows no file as an output.

use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Write};
use std::path::Path;

/// Hashes all that is written through it.
pub(super) struct Marking<W> {
    hasher: DefaultHasher,
    out: W,
}

impl<W: Write> Marking<W> {
    pub fn new(command: &str, out: W) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(format!("{command}\n").as_bytes());
        Self { hasher, out }
    }

    pub fn mark(&self) -> Mark {
        Mark(format!("{:016x}", self.hasher.finish()))
    }
}

impl<W: Write> Write for Marking<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).inspect(|&length| self.hasher.write(&bytes[..length]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

pub(super) struct Mark(String);

impl Mark {
    /// A file that cannot be marked is only harder to replace.
    pub fn put_on(&self, path: &Path) {
        drop(attribute::set(path, self.0.as_bytes()));
    }
}

/// Whether the file is as `command` wrote it.
pub(super) fn is_output_of(command: &str, path: &Path) -> bool {
    let is_unchanged = || {
        let (stored, mut now) = (attribute::get(path)?, Marking::new(command, io::sink()));
        io::copy(&mut File::open(path)?, &mut now)?;
        io::Result::Ok(stored == now.mark().0.as_bytes())
    };
    is_unchanged().unwrap_or(false)
}

#[cfg(any(target_os = "linux", target_vendor = "apple"))]
mod attribute {
    use std::io;
    use std::path::Path;

    use rustix::fs::{XattrFlags, getxattr, setxattr};

    const NAME: &str = "user.grid-puzzles.output";

    pub fn set(path: &Path, value: &[u8]) -> io::Result<()> {
        Ok(setxattr(path, NAME, value, XattrFlags::empty())?)
    }

    pub fn get(path: &Path) -> io::Result<Vec<u8>> {
        let mut value = [0; 16];
        let length = getxattr(path, NAME, &mut value[..])?;
        Ok(value[..length].to_vec())
    }
}

#[cfg(not(any(target_os = "linux", target_vendor = "apple")))]
mod attribute {
    use std::ffi::OsString;
    use std::path::Path;
    use std::{fs, io};

    fn stream(path: &Path) -> io::Result<OsString> {
        let mut name = std::path::absolute(path)?.into_os_string();
        name.push(":grid-puzzles.output");
        if cfg!(windows) { Ok(name) } else { Err(io::ErrorKind::Unsupported.into()) }
    }

    pub fn set(path: &Path, value: &[u8]) -> io::Result<()> {
        fs::write(stream(path)?, value)
    }

    pub fn get(path: &Path) -> io::Result<Vec<u8>> {
        fs::read(stream(path)?)
    }
}
