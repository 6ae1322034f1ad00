//! What the parts of a release share.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Where the files go, and how they are built.
pub struct Release {
    pub folder: PathBuf,
    pub is_quick: bool,
}

/// Runs a tool, which must succeed, and gives its standard output.
pub fn output_of(command: &mut Command) -> Result<String> {
    let tool = command.get_program().to_owned();
    let ended = command
        .output()
        .with_context(|| format!("cannot start {tool:?}; `.ci/install release` installs it"))?;
    ensure!(ended.status.success(), "{tool:?} failed:\n{}", String::from_utf8_lossy(&ended.stderr));
    Ok(String::from_utf8(ended.stdout)?)
}

/// Also makes the folders that `to` needs.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to.with_file_name(""))?;
    fs::copy(from, to).map(drop).with_context(|| format!("cannot copy {from:?}"))
}
