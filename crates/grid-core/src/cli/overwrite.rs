//! Which files an output may replace.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::ensure;
use same_file::Handle;

use super::{Destination, Output};

/// The bytes from each end of a file by which it is recognised.
const EXCERPT: u64 = 4 << 10;

/// The `--force` flag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Overwrite {
    /// Replace the output file whatever it holds
    #[arg(long)]
    force: bool,
}

impl Overwrite {
    /// Whether `--force` was given.
    pub fn is_forced(self) -> bool {
        self.force
    }

    /// Opens the output of a `command` that reads `inputs`, where `None` and `-` are standard input.
    ///
    /// # Errors
    ///
    /// As [`Output::open`]. Without `--force`, also if the file is an input.
    pub fn destination<'a>(
        self,
        command: &'static str,
        path: Option<&Path>,
        inputs: impl IntoIterator<Item = Option<&'a Path>>,
    ) -> anyhow::Result<Destination> {
        let destination = Destination::new(command, Output::open(path)?, self.force);
        if let Some(path) = destination.file().filter(|_| !self.force).map(|file| file.path()) {
            ensure!(
                !inputs.into_iter().any(|input| is_same_file(input, path)),
                "--output {} is an input, which would be lost; --force replaces it",
                path.display()
            );
        }
        Ok(destination)
    }

    /// Opens the output of a command that reads `inputs`, where `None` and `-` are standard input.
    /// If the file has content, `is_own` gets its first and last few thousand bytes, and says
    /// whether this command could have written them.
    ///
    /// # Errors
    ///
    /// As [`Output::open`]. Without `--force`, also if the file is an input or holds something else.
    pub fn open<'a>(
        self,
        path: Option<&Path>,
        inputs: impl IntoIterator<Item = Option<&'a Path>>,
        is_own: impl FnOnce(&str) -> bool,
    ) -> anyhow::Result<Output> {
        let output = Output::open(path)?;
        if let Some(file) = output.file().filter(|file| !self.force && !file.is_stream()) {
            let path = file.path();
            ensure!(
                !inputs.into_iter().any(|input| is_same_file(input, path)),
                "--output {} is an input, which would be lost; --force replaces it",
                path.display()
            );
            let may_replace = |held: String| held.trim().is_empty() || is_own(&held);
            ensure!(
                file.revision().bytes() == 0 || excerpt(path).is_ok_and(may_replace),
                "--output {} holds something that this command did not write; --force replaces it",
                path.display()
            );
        }
        Ok(output)
    }
}

/// Whether `other` is the regular file that `input` reads, by any name or by redirection. `None`
/// and `-` are standard input.
pub fn is_same_file(input: Option<&Path>, other: &Path) -> bool {
    // Opening a named pipe would wait for its writer.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = || input.filter(|&path| path != "-").map_or_else(|| Handle::stdin().ok(), handle);
    handle(other).is_some_and(|other| input() == Some(other))
}

/// Whether a file that starts with `excerpt` is a PNG, a GIF, an SVG or a web page.
pub fn is_picture(excerpt: &str) -> bool {
    ["\u{FFFD}PNG", "GIF8", "<svg", "<!doctype html>"]
        .iter()
        .any(|start| excerpt.starts_with(start))
}

fn excerpt(path: &Path) -> io::Result<String> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    (&file).take(EXCERPT).read_to_end(&mut bytes)?;
    if file.metadata()?.len() > 2 * EXCERPT {
        file.seek(SeekFrom::End(-(EXCERPT as i64)))?;
        bytes.push(b'\n');
    }
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
