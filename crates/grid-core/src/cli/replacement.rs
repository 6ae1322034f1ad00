//! A file's next content, written beside it and then renamed over it.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

use tempfile::TempPath;

use super::interrupt::catch_interrupts;
use super::lock::{Lock, is_held_open, patiently};
use super::revision::Revision;

pub(super) struct Replacement<'a> {
    target: &'a Path,
    file: File,
    /// On Linux it has no name until it is whole, so that a kill seldom leaves it behind.
    name: Option<TempPath>,
}

impl<'a> Replacement<'a> {
    /// Whether one can be made. Also removes a lock that a kill left.
    pub fn check(target: &'a Path) -> io::Result<()> {
        if Lock::path(target).exists() {
            Lock::take(target)?;
        }
        Self::new(target).map(drop)
    }

    /// Has `fill` write one, with the access rights of `target`, and waits until it is on disk.
    pub fn write(target: &'a Path, fill: impl FnOnce(&File) -> io::Result<()>) -> io::Result<Self> {
        let new = Self::new(target)?;
        if new.name.is_some() {
            // The default end at a signal would leave it behind.
            catch_interrupts();
        }
        copy_access(target, &new.file);
        fill(&new.file)?;
        new.file
            .sync_all()
            .or_else(|error| if cannot_sync(&error) { Ok(()) } else { Err(error) })?;
        Ok(new)
    }

    fn new(target: &'a Path) -> io::Result<Self> {
        match unnamed::create(folder_of(target), mode_of(target)) {
            Some(file) => Ok(Self { target, file, name: None }),
            None => Self::named(target),
        }
    }

    fn named(target: &'a Path) -> io::Result<Self> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, mode_of(target));
        options.write(true).create_new(true);
        let (file, name) = under_new_name(folder_of(target), |name| options.open(name))?;
        Ok(Self { target, file, name: Some(name) })
    }

    /// Replaces the target if `is_expected` of its revision, and gives the new one. It also gives
    /// `None` if this run was paused for so long that another took the lock from it.
    pub fn put_in_place(
        self,
        is_expected: impl FnOnce(Revision) -> bool,
    ) -> io::Result<Option<Revision>> {
        let written = Revision::from_metadata(&self.file.metadata()?);
        let lock = Lock::take(self.target)?;
        // So that the folder's other users can remove the lock after a kill.
        if let Ok(folder) = File::open(lock.folder()) {
            copy_access(folder_of(self.target), &folder);
        }
        let rename = || {
            let ((), mut name) = under_new_name(lock.folder(), |name| match &self.name {
                Some(old) => patiently(|| fs::rename(old, name), is_held_open),
                None => unnamed::link(&self.file, name),
            })?;
            if !lock.holds_one_file()? || !is_expected(Revision::of(self.target)) {
                // NFS keeps a removed file in its folder for as long as it is open.
                drop(self.file);
                return Ok(None);
            }
            patiently(|| fs::rename(&name, self.target), is_held_open)?;
            name.disable_cleanup(true);
            Ok(Some(written))
        };
        rename().or_else(|error: io::Error| match error.kind() {
            ErrorKind::NotFound | ErrorKind::StaleNetworkFileHandle => Ok(None),
            _ => Err(error),
        })
    }
}

/// The mode to make a replacement with, so that it is no more open than `target` even where modes
/// cannot be changed.
#[cfg(unix)]
fn mode_of(target: &Path) -> u32 {
    fs::metadata(target).map_or(0o666, |old| std::os::unix::fs::MetadataExt::mode(&old) & 0o777)
}

#[cfg(not(unix))]
fn mode_of(_: &Path) -> u32 {
    0
}

/// Gives `new` the owner, group and mode of `old`, as far as this user and the file system can.
/// Some SMB, FAT and WSL mounts refuse all three.
#[cfg(unix)]
fn copy_access(old: &Path, new: &File) {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
    let Ok(old) = fs::metadata(old) else { return };
    let group = Some(old.gid());
    let _ = fchown(new, Some(old.uid()), group).or_else(|_| fchown(new, None, group));
    let mut mode = old.mode();
    if new.metadata().is_ok_and(|new| new.gid() != old.gid()) {
        // Another group gets no more than everyone had.
        mode &= !0o070 | mode << 3;
    }
    let _ = new.set_permissions(fs::Permissions::from_mode(mode));
}

/// On Windows a new file takes its rights from its folder.
#[cfg(not(unix))]
fn copy_access(_: &Path, _: &File) {}

/// macOS says ENOTSUP on an SMB share.
fn cannot_sync(error: &io::Error) -> bool {
    #[cfg(unix)]
    if error.raw_os_error() == Some(libc::ENOTSUP) {
        return true;
    }
    error.kind() == ErrorKind::Unsupported
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Has `make` create a file under a new name. Errors thus omit the random name.
fn under_new_name<F>(
    folder: &Path,
    make: impl FnMut(&Path) -> io::Result<F>,
) -> io::Result<(F, TempPath)> {
    Ok(tempfile::Builder::new().prefix(".saving-").make_in(folder, make)?.into_parts())
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    /// `None` if the file system has no such files, or there is no `/proc` to name one through.
    pub fn create(folder: &Path, mode: u32) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(open(folder, flags, Mode::from_raw_mode(mode)).ok()?);
        handle(&file).exists().then_some(file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(linkat(CWD, handle(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn handle(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    pub fn create(_: &Path, _: u32) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    /// As on NFS and Windows, which have no unnamed files.
    fn named<'a>(target: &'a Path, text: &str) -> Replacement<'a> {
        let mut new = Replacement::named(target).unwrap();
        new.file.write_all(text.as_bytes()).unwrap();
        new
    }

    #[test]
    fn a_run_that_was_paused_with_the_lock_replaces_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let target = &folder.path().join("out");
        let meanwhile = |_| named(target, "next").put_in_place(|_| true).unwrap().is_some();
        assert_eq!(named(target, "paused").put_in_place(meanwhile).unwrap(), None);
        assert_eq!(fs::read_to_string(target).unwrap(), "next");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    fn the_lock_of_a_killed_run_is_removed_and_one_that_cannot_be_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let target = &folder.path().join("x".repeat(250));
        let inside = Lock::path(target).join("left");
        fs::create_dir_all(&inside).unwrap();
        let refusal = Replacement::check(target).unwrap_err().to_string();
        assert!(refusal.contains("another run holds") && refusal.contains(".lock"), "{refusal}");
        fs::remove_dir(&inside).and_then(|()| fs::write(&inside, "half")).unwrap();
        Replacement::check(target).unwrap();
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }
}
