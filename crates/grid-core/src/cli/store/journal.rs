//! An output that grows a piece at a time, for one too large to write again and again.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};

use anyhow::{Context, Result, ensure};

use super::Destination;
use super::mark::Marking;
use crate::cli::{OutputFile, Revision};

/// The first piece replaces a file atomically. The others are appended, each in one write. Two
/// journals cannot be merged, so a file that another run is writing is refused.
///
/// It replaces whatever the file held, so its user first asks the [`Destination`], or compares.
pub struct Journal {
    /// Where it goes.
    pub destination: Destination,
    /// The file as this run found or left it.
    seen: Revision,
    /// Open and locked, once it has the first piece.
    growing: Option<File>,
    /// All that the file holds, unless a person wrote some of it.
    marking: Option<Marking<io::Sink>>,
}

impl Journal {
    /// Call this before reading the output.
    ///
    /// # Errors
    /// If another run is writing the file.
    pub fn new(destination: Destination) -> Result<Self> {
        let mut seen = Revision::default();
        if let Some(target) = destination.file() {
            let is_locked =
                |file: File| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
            let is_taken = File::open(target.path()).is_ok_and(is_locked);
            ensure!(!is_taken, "another run is writing {}", target.path().display());
            seen = target.revision();
        }
        Ok(Self { destination, seen, growing: None, marking: None })
    }

    /// Replaces all that the file holds. The same command may later replace it if `is_unedited`.
    ///
    /// # Errors
    /// If it cannot be written, or another program has changed it. It is then as it was.
    pub fn start(&mut self, text: &[u8], is_unedited: bool) -> Result<()> {
        let Some(target) = self.destination.file() else { return self.destination.write(text) };
        if cfg!(windows) {
            // On FAT, some shares and Wine, nothing can be renamed over a file that is open.
            self.growing = None;
        }
        let saved = target.replace_revision(self.seen, |out| out.write_all(text))?;
        self.seen = saved.with_context(|| changed(target))?;
        // Not for appending: Windows would then refuse `set_len`.
        let file = OpenOptions::new().write(true).open(target.path());
        let file = self.growing.insert(file.with_context(|| cannot_write(target))?);
        // A lock on Windows would keep readers out too. Without one, `add` still sees a change.
        if cfg!(unix) {
            let _ = file.try_lock();
        }
        self.marking = is_unedited.then(|| Marking::new(self.destination.command, io::sink()));
        self.mark(text)
    }

    /// Appends a piece, or starts with it.
    ///
    /// # Errors
    /// As [`start`](Self::start).
    pub fn add(&mut self, text: &[u8]) -> Result<()> {
        let (Some(target), Some(file)) = (self.destination.file(), &mut self.growing) else {
            return self.start(text, true);
        };
        // Only by its length: Windows and NFS may set the time of a write later.
        ensure!(target.revision().bytes() == self.seen.bytes(), changed(target));
        append_whole(file, text).with_context(|| cannot_write(target))?;
        self.seen = target.revision();
        self.mark(text)
    }

    fn mark(&mut self, added: &[u8]) -> Result<()> {
        if let Some((marking, target)) = self.marking.as_mut().zip(self.destination.file()) {
            marking.write_all(added)?;
            marking.mark().put_on(target.path());
            if cfg!(windows) {
                // There the mark is a write to the file, which changes its time.
                self.seen = target.revision();
            }
        }
        Ok(())
    }
}

fn cannot_write(target: &OutputFile) -> String {
    format!("cannot write {}", target.path().display())
}

fn changed(target: &OutputFile) -> String {
    format!("another program has changed {}, which is left as it is now", target.path().display())
}

/// On a full disk, takes back the part that was written.
fn append_whole(file: &mut File, text: &[u8]) -> io::Result<()> {
    let length = file.seek(SeekFrom::End(0))?;
    file.write_all(text).or_else(|error| file.set_len(length).and(Err(error)))
}
