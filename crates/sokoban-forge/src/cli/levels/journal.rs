//! An output that grows a level at a time, for sets too large to write again and again.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};

use anyhow::{Context, Result, ensure};
use grid_core::cli::{Output, OutputFile, Revision};

/// The first level replaces a file atomically. The others are appended, each in one write. Two sets
/// cannot be merged, so a file that another run is writing is refused.
pub struct Journal {
    output: Output,
    /// The file as this run found or left it.
    seen: Revision,
    /// Open and locked, once it has the first level.
    growing: Option<File>,
}

impl Journal {
    pub fn new(output: Output) -> Result<Self> {
        let mut seen = Revision::default();
        if let Some(target) = regular(&output) {
            let is_locked =
                |file: File| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
            let is_taken = File::open(target.path()).is_ok_and(is_locked);
            ensure!(!is_taken, "another run is writing {}", target.path().display());
            seen = target.revision();
        }
        Ok(Self { output, seen, growing: None })
    }

    /// Replaces all that the output holds with what `fill` writes.
    fn start_with(&mut self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let Some(target) = regular(&self.output) else { return self.output.write_with(fill) };
        self.seen = target.replace_revision(self.seen, fill)?.with_context(|| changed(target))?;
        // Not for appending: Windows would then refuse `set_len`.
        let file = OpenOptions::new().write(true).open(target.path());
        let file = self.growing.insert(file.with_context(|| cannot_write(target))?);
        // A lock on Windows would keep readers out too. Without one, `add` still sees a change.
        if cfg!(unix) {
            let _ = file.try_lock();
        }
        Ok(())
    }

    pub fn add(&mut self, text: &[u8]) -> Result<()> {
        let (Some(target), Some(file)) = (regular(&self.output), &mut self.growing) else {
            return self.start_with(|out| out.write_all(text));
        };
        // Only by its length: Windows and NFS may set the time of a write later.
        ensure!(target.revision().bytes() == self.seen.bytes(), changed(target));
        append_whole(file, text).with_context(|| cannot_write(target))?;
        self.seen = target.revision();
        Ok(())
    }
}

fn regular(output: &Output) -> Option<&OutputFile> {
    output.file().filter(|file| !file.is_stream())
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
