//! `cargo xtask verify`: the one test command.

use std::path::{self, Path, PathBuf};
use std::process::Stdio;
use std::{env, fs};

use anyhow::{Result, ensure};
use tempfile::NamedTempFile;

use crate::fixture::{SELECTION_VARIABLE, Selection};
use crate::workspace::{PROGRAMS_VARIABLE, RUNNER_VARIABLE, cargo, files_under, root};

/// What the tests named `published` read, in `../shared`.
const PUBLIC_DATA: [&str; 3] = ["contest", "formats", "levels/solutions.tsv"];

/// Run every test, and every fixture through the real programs
#[derive(clap::Args)]
pub struct Verify {
    /// Run only the fixtures whose path holds one of these words
    #[arg(value_name = "WORD")]
    only: Vec<String>,
    /// Run the fixtures and the tests of saving with the programs in this folder, such as a release's
    #[arg(long, value_name = "FOLDER")]
    programs: Option<PathBuf>,
    /// Start those programs through this one, such as wine or qemu-aarch64
    #[arg(long, value_name = "PROGRAM", requires = "programs")]
    runner: Option<String>,
}

impl Verify {
    /// Fails if a test fails, or if a snapshot is changed, missing or orphaned.
    pub fn run(self) -> Result<()> {
        let references = NamedTempFile::new()?;
        let mut tests = cargo();
        tests.args(["test", "--quiet", "--no-fail-fast"]);
        tests.env("INSTA_SNAPSHOT_REFERENCES_FILE", references.path());
        // A backtrace for each changed snapshot would bury the diffs.
        tests.env("RUST_BACKTRACE", "0");
        tests.env(SELECTION_VARIABLE, self.only.join("\n"));
        tests.envs(self.runner.map(|runner| (RUNNER_VARIABLE, runner)));
        if let Some(folder) = &self.programs {
            tests.env(PROGRAMS_VARIABLE, path::absolute(folder)?);
        }
        let mut snapshots = files_under(&root().join("fixtures"))?;
        let mut unmet = Vec::new();
        if !self.only.is_empty() {
            tests.args(["--package", "xtask", "--test", "fixtures"]);
        } else if self.programs.is_some() {
            tests.args(["--workspace", "--test", "fixtures", "--test", "saving"]);
        } else {
            unmet = unmet_needs();
            tests.args(["--workspace", "--", "--include-ignored"]);
            tests.args(unmet.iter().flat_map(|need| ["--skip", need.word]));
            snapshots.extend(files_under(&root().join("crates"))?);
        }
        let passed = tests.status()?.success();
        ensure!(passed, "tests failed; where a snapshot is right to change, `cargo insta review`");

        let selection = Selection(self.only);
        snapshots.retain(|path| selection.contains(root(), path));
        let orphans = orphans(snapshots, &fs::read_to_string(references)?);
        ensure!(orphans.is_empty(), "no test uses these snapshots, so delete them: {orphans:#?}");
        for need in unmet {
            println!("Skipped, for lack of {}:", need.what);
            tests_named(need.word)?.iter().for_each(|name| println!("    {name}"));
        }
        println!("All tests that ran passed.");
        Ok(())
    }
}

/// What some tests need beyond Rust. They are ignored by default, and have `word` in their path.
struct Need {
    word: &'static str,
    what: &'static str,
}

fn unmet_needs() -> Vec<Need> {
    let folders = env::var_os("PATH").unwrap_or_default();
    let has_parallel = env::split_paths(&folders).any(|folder| folder.join("parallel").is_file());
    let has_data = PUBLIC_DATA.iter().all(|path| root().join("../shared").join(path).exists());
    let needs = [
        (Need { word: "published", what: "the public data in ../shared" }, has_data),
        (Need { word: "gnu_parallel", what: "GNU parallel" }, has_parallel),
    ];
    needs.into_iter().filter(|(_, is_met)| !is_met).map(|(need, _)| need).collect()
}

fn tests_named(word: &str) -> Result<Vec<String>> {
    let mut list = cargo();
    list.args(["test", "--quiet", "--workspace", "--tests", "--", "--list", word]);
    let listed = list.stderr(Stdio::inherit()).output()?;
    ensure!(listed.status.success(), "cannot list the tests");
    let lines = str::from_utf8(&listed.stdout)?.lines();
    Ok(lines.filter_map(|line| line.strip_suffix(": test")).map(str::to_owned).collect())
}

/// The snapshots among `files` that are not in `references`, insta's list of those it compared.
fn orphans(mut files: Vec<PathBuf>, references: &str) -> Vec<PathBuf> {
    let real = |path: &Path| path.canonicalize().ok();
    let used: Vec<_> = references.lines().map(|line| real(line.as_ref())).collect();
    files.retain(|file| file.extension() == Some("snap".as_ref()) && !used.contains(&real(file)));
    files
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_snapshot_that_no_test_read_is_an_orphan() {
        let folder = tempfile::tempdir().unwrap();
        let files = ["input.txt", "used.snap", "left.snap"].map(|name| folder.path().join(name));
        files.iter().for_each(|file| fs::write(file, "").unwrap());
        let references = format!("{}/./used.snap\n", folder.path().display());
        assert_eq!(orphans(files.to_vec(), &references), files[2..]);
    }
}
