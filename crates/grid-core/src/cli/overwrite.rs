//! Which files an output may replace.

use std::path::Path;

use anyhow::ensure;
use same_file::Handle;

use super::{Destination, Output};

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
        // This comes first, since Windows cannot open for writing what its shell has redirected.
        if let Some(path) = path.filter(|&path| path != "-" && !self.force) {
            ensure!(
                !inputs.into_iter().any(|input| is_same_file(input, path)),
                "--output {} is an input, which would be lost; --force replaces it",
                path.display()
            );
        }
        Ok(Destination::new(command, Output::open(path)?, self.force))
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
