//! Telling that a file has changed, without reading it.

use std::fs::{self, File, Metadata};
use std::path::Path;
use std::time::SystemTime;

/// One state of a file, its absence included. Any write gives another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision {
    length: u64,
    modified: Option<SystemTime>,
    inode: u64,
}

impl Revision {
    /// Of the file as it is now.
    pub fn of(path: &Path) -> Self {
        let Ok(cached) = fs::metadata(path) else { return Self::default() };
        // NFS asks the server only when a file is opened. Opening a pipe would wait for its writer.
        let fresh = cached.is_file().then(|| File::open(path)?.metadata());
        Self::from_metadata(&fresh.and_then(Result::ok).unwrap_or(cached))
    }

    pub(super) fn from_metadata(file: &Metadata) -> Self {
        #[cfg(unix)]
        let inode = std::os::unix::fs::MetadataExt::ino(file);
        #[cfg(not(unix))]
        let inode = 0;
        Self { length: file.len(), modified: file.modified().ok(), inode }
    }

    /// The file's size, which is 0 if there is no file.
    pub fn bytes(self) -> u64 {
        self.length
    }
}
