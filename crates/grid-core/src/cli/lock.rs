//! Keeps other runs from replacing a file between one run's last look at it and its rename.
//!
//! The lock is a folder beside the file. Making one is atomic on Windows, NFS and SMB, where the
//! system's own locks may be missing or hold on one machine only.
//!
//! A kill leaves the folder behind, so a run that has waited long removes it. That is safe even if
//! the holder was only paused: it moves its new file into the folder before its last look, and
//! renames it from there. Whoever removes the folder removes that file, and the rename fails.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, thread};

/// What another program holds is tried this many times, with this pause between.
const TRIES: u32 = 200;
const PAUSE: Duration = Duration::from_millis(10);
/// Files whose names begin with so many of the same letters share a lock, so its own name fits.
const LETTERS: usize = 48;

/// Holds the lock until it is dropped.
pub(super) struct Lock(PathBuf);

impl Lock {
    pub fn take(target: &Path) -> io::Result<Self> {
        let folder = Self::path(target);
        let make = || patiently(|| fs::create_dir(&folder), is_taken);
        let made = make().or_else(|error| {
            if !is_taken(&error) {
                return Err(error);
            }
            for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
                let _ = fs::remove_file(entry.path());
            }
            let _ = fs::remove_dir(&folder);
            make()
        });
        match made {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Err(io::Error::other(
                format!("another run holds {}; if there is none, remove it", folder.display()),
            )),
            made => made.map(|()| Self(folder)),
        }
    }

    pub fn path(target: &Path) -> PathBuf {
        let name = target.file_name().unwrap_or_default().to_string_lossy();
        let start: String = name.chars().take(LETTERS).collect();
        target.with_file_name(format!(".saving.{start}.lock"))
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    /// Whether the folder holds one file. A run that was paused before it moved its file in may
    /// have put it in the next holder's folder, and then at least one of the two sees both.
    pub fn holds_one_file(&self) -> io::Result<bool> {
        Ok(fs::read_dir(&self.0)?.count() == 1)
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_dir(&self.0);
    }
}

fn is_taken(error: &io::Error) -> bool {
    error.kind() == ErrorKind::AlreadyExists || is_held_open(error)
}

/// Windows refuses a name while a scanner or an editor has it open, or while it is being removed.
pub(super) fn is_held_open(error: &io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    cfg!(windows)
        && (error.kind() == ErrorKind::PermissionDenied
            || error.raw_os_error() == Some(SHARING_VIOLATION))
}

pub(super) fn patiently(
    act: impl Fn() -> io::Result<()>,
    may_pass: fn(&io::Error) -> bool,
) -> io::Result<()> {
    for _ in 1..TRIES {
        match act() {
            Err(error) if may_pass(&error) => thread::sleep(PAUSE),
            ended => return ended,
        }
    }
    act()
}
