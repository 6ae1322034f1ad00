//! Where results go: standard output, or a file that is replaced whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, IsTerminal, LineWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::replacement::{Replacement, folder_of};
use super::revision::Revision;
use super::terminal::PrintableLines;

/// As many symbolic links as Linux follows.
const MOST_LINKS: usize = 40;

/// The `--output` flag.
#[derive(Debug)]
pub struct Output(Option<OutputFile>);

impl Output {
    /// A file, or standard output if `path` is missing or `-`.
    ///
    /// # Errors
    ///
    /// As [`OutputFile::new`].
    pub fn open(path: Option<&Path>) -> anyhow::Result<Self> {
        path.filter(|path| path.as_os_str() != "-").map(OutputFile::new).transpose().map(Self)
    }

    /// The file, unless this is standard output.
    pub fn file(&self) -> Option<&OutputFile> {
        self.0.as_ref()
    }

    /// Prints `content`, or replaces the file with it.
    ///
    /// # Errors
    ///
    /// If it cannot be written. A file is then as it was.
    pub fn write(&self, content: impl AsRef<[u8]>) -> anyhow::Result<()> {
        self.write_with(|out| out.write_all(content.as_ref()))
    }

    /// Like [`write`](Self::write), for content that `fill` streams through a buffer.
    ///
    /// # Errors
    ///
    /// If it cannot be written or `fill` fails. A file is then as it was.
    pub fn write_with(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        match &self.0 {
            Some(file) => file.replace_with(fill),
            None => to_stream(io::stdout().lock(), fill).context("cannot write to standard output"),
        }
    }
}

/// A file that is replaced atomically: after a crash, a kill or a full disk it has either its old
/// content or all of the new.
#[derive(Debug)]
pub struct OutputFile {
    path: PathBuf,
    target: Target,
}

#[derive(Debug)]
enum Target {
    /// The end of any chain of symbolic links, so that the links survive.
    Regular(PathBuf),
    /// A device or a pipe, which renaming would destroy.
    Stream(File),
}

impl OutputFile {
    /// Checks that `path` can be written, without changing it. Call this before a long search.
    ///
    /// # Errors
    ///
    /// If it is a folder, is read-only, or no file can be made beside it.
    pub fn new(path: &Path) -> anyhow::Result<Self> {
        let target = Target::check(path).with_context(|| cannot_write(path))?;
        Ok(Self { path: path.to_owned(), target })
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether this is a device or a pipe, where a second write follows the first instead of
    /// replacing it.
    pub fn is_stream(&self) -> bool {
        matches!(self.target, Target::Stream(_))
    }

    /// Replaces the file with `content`, keeping its group and permissions.
    ///
    /// # Errors
    ///
    /// If it cannot be written. The file is then as it was.
    pub fn replace(&self, content: impl AsRef<[u8]>) -> anyhow::Result<()> {
        self.replace_with(|out| out.write_all(content.as_ref()))
    }

    /// Like [`replace`](Self::replace), for content that `fill` streams through a buffer.
    ///
    /// # Errors
    ///
    /// If it cannot be written or `fill` fails. The file is then as it was.
    pub fn replace_with(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        let replace = || match &self.target {
            Target::Stream(stream) => to_stream(stream.try_clone()?, fill),
            Target::Regular(path) => {
                let new = Replacement::write(path, |file| buffered(file, fill))?;
                let lost = || io::Error::other("another run was writing it at the same time");
                new.put_in_place(|_| true)?.map(drop).ok_or_else(lost)
            }
        };
        replace().with_context(|| cannot_write(&self.path))
    }

    /// Which content the file has now. Ask before reading it.
    pub fn revision(&self) -> Revision {
        Revision::of(&self.path)
    }

    /// Like [`replace_with`](Self::replace_with), for a file that others may write too. Gives the
    /// new revision, or `None` if the file is no longer at the one `seen`, or another run has taken
    /// the lock. It is then left alone, to be read again.
    ///
    /// # Errors
    ///
    /// If it cannot be written or `fill` fails. The file is then as it was.
    pub fn replace_revision(
        &self,
        seen: Revision,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> anyhow::Result<Option<Revision>> {
        let Target::Regular(path) = &self.target else {
            return self.replace_with(fill).map(|()| Some(seen));
        };
        let new = Replacement::write(path, |file| buffered(file, fill));
        new.and_then(|new| new.put_in_place(|now| now == seen))
            .with_context(|| cannot_write(&self.path))
    }
}

impl Target {
    fn check(path: &Path) -> io::Result<Self> {
        let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        // These may lead to a regular file, which the shell still holds open.
        let inherited =
            ["/dev/fd", "/dev/stdout", "/dev/stderr"].iter().any(|p| path.starts_with(p));
        match OpenOptions::new().append(true).open(path) {
            Ok(file) if inherited || is_device(&file)? => return Ok(Self::Stream(file)),
            Err(error) if error.kind() != io::ErrorKind::NotFound || names_a_folder => {
                return Err(error);
            }
            _ => {}
        }
        let mut path = path.to_owned();
        for _ in 0..MOST_LINKS {
            let Ok(link) = fs::read_link(&path) else { break };
            path = folder_of(&path).join(link);
        }
        Replacement::check(&path)?;
        Ok(Self::Regular(path))
    }
}

/// A pipe counts as one.
fn is_device(file: &File) -> io::Result<bool> {
    match file.metadata() {
        // Windows has none for `NUL` and `CON`, and says "invalid function" or "invalid parameter".
        Err(error) if cfg!(windows) && matches!(error.raw_os_error(), Some(1 | 87)) => Ok(true),
        metadata => Ok(!metadata?.is_file()),
    }
}

/// A file or a pipe gets every character, and a terminal none that it would obey.
fn to_stream(
    out: impl Write + IsTerminal,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if out.is_terminal() {
        buffered(PrintableLines::new(LineWriter::new(out)), fill)
    } else {
        buffered(out, fill)
    }
}

fn buffered(
    out: impl Write,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(64 << 10, out);
    fill(&mut out)?;
    out.flush()
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        fs::write(&path, "old").unwrap();
        let failed = OutputFile::new(&path).unwrap().replace_with(|out| {
            out.write_all(&[b'x'; 100_000])?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert!(failed.is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_kill_in_mid_write_would_leave_no_file() {
        let folder = tempfile::tempdir().unwrap();
        let file = OutputFile::new(&folder.path().join("out")).unwrap();
        let written = file.replace_with(|_| {
            assert_eq!(fs::read_dir(&folder)?.count(), 0);
            Ok(())
        });
        assert!(written.is_ok() && file.path().exists());
    }

    #[test]
    fn a_file_that_another_writer_changed_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let file = OutputFile::new(&folder.path().join("out")).unwrap();
        let write =
            |seen, text: &str| file.replace_revision(seen, |out| write!(out, "{text}")).unwrap();
        let missing = file.revision();
        let first = write(missing, "first").unwrap();
        assert_eq!((first, write(missing, "late")), (file.revision(), None));
        fs::write(file.path(), "edited").unwrap();
        assert_eq!(write(first, "late"), None);
        assert_eq!(fs::read_to_string(file.path()).unwrap(), "edited");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    fn an_unwritable_path_is_found_at_once() {
        let folder = tempfile::tempdir().unwrap();
        for path in ["", "missing/out", "missing/"] {
            assert!(OutputFile::new(&folder.path().join(path)).is_err(), "{path}");
        }
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_survive() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        fs::write(&real, "old").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        symlink("real", &link).unwrap();
        OutputFile::new(&link).unwrap().replace("new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&real).unwrap(), "new");
        assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
