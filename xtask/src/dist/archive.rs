//! A folder that becomes one archive of a release.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use tempfile::TempDir;

use super::notices;
use super::release::{Release, copy, output_of};
use crate::workspace::{files_under, root};

/// It unpacks to one folder of its own name.
pub struct Archive {
    scratch: TempDir,
    name: String,
}

impl Archive {
    /// One with our licences, and the `notices` of the code that others wrote.
    pub fn new(name: String, notices: &str) -> Result<Self> {
        let archive = Self { scratch: TempDir::new()?, name };
        archive.add_from_checkout(&["LICENSE-APACHE", "LICENSE-MIT"])?;
        archive.write(notices::FILE, notices)?;
        Ok(archive)
    }

    pub fn add(&self, file: &Path, name: impl AsRef<Path>) -> Result<()> {
        copy(file, &self.path(name))
    }

    /// Adds files and folders under the paths that they have in the checkout.
    pub fn add_from_checkout(&self, paths: &[&str]) -> Result<()> {
        for path in paths.iter().map(|path| root().join(path)) {
            for file in if path.is_dir() { files_under(&path)? } else { vec![path] } {
                self.add(&file, file.strip_prefix(root())?)?;
            }
        }
        Ok(())
    }

    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        let path = self.path(name);
        fs::create_dir_all(path.with_file_name(""))?;
        Ok(fs::write(path, text)?)
    }

    pub fn save_as_tar(self, release: &Release) -> Result<()> {
        let mut tar = Command::new("tar");
        tar.args([
            "--create",
            "--gzip",
            "--sort=name",
            "--owner=root:0",
            "--group=root:0",
            "--file",
        ]);
        self.pack(tar, release, "tar.gz")
    }

    pub fn save_as_zip(self, release: &Release) -> Result<()> {
        let mut zip = Command::new("zip");
        zip.args(["--recurse-paths", "-9", "-X"]);
        self.pack(zip, release, "zip")
    }

    fn pack(self, mut tool: Command, release: &Release, extension: &str) -> Result<()> {
        tool.arg(release.folder.join(format!("{}.{extension}", self.name))).arg(&self.name);
        output_of(tool.current_dir(&self.scratch)).map(drop)
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.scratch.path().join(&self.name).join(name)
    }
}
