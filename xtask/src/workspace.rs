//! Where things are in the checkout, and how its programs are built.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// The top folder of the checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

/// A `cargo` command that runs in the top folder.
pub fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(root());
    without_own_variables(cargo)
}

/// Hides the variables that describe xtask. Build scripts that watch them would run again in an
/// inner cargo.
pub fn without_own_variables(mut command: Command) -> Command {
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(name);
        }
    }
    command
}

/// Every file in and below `folder`, in order of path.
pub fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| format!("cannot list {folder:?}"))? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(files_under(&path)?);
        } else {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

/// `paths`, with each folder replaced by the files under it that have one of `extensions`.
pub fn expand_folders(paths: &[PathBuf], extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let is_wanted =
        |file: &PathBuf| extensions.iter().any(|e| file.extension() == Some(e.as_ref()));
    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() {
            files.extend(files_under(path)?.into_iter().filter(is_wanted));
        } else {
            ensure!(path.exists(), "there is no file {path:?}");
            files.push(path.clone());
        }
    }
    ensure!(!files.is_empty(), "no file there ends in .{}", extensions.join(" or ."));
    Ok(files)
}

/// The last part of a path, as text.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Runs `cargo build` with these arguments, and returns its JSON messages.
fn build_messages(arguments: &[&str]) -> Result<Vec<Value>> {
    let output = cargo()
        .args(["build", "--quiet", "--message-format=json-render-diagnostics"])
        .args(arguments)
        .stderr(Stdio::inherit())
        .output()
        .context("cannot start cargo")?;
    ensure!(output.status.success(), "`cargo build {}` failed", arguments.join(" "));
    Ok(serde_json::Deserializer::from_slice(&output.stdout).into_iter().flatten().collect())
}

/// Runs `cargo build` with these arguments, and finds the file called `name` among what it made.
pub fn built_file(arguments: &[&str], name: &str) -> Result<PathBuf> {
    let messages = build_messages(arguments)?;
    let files = messages.iter().filter_map(|message| message["filenames"].as_array()).flatten();
    let found = files.filter_map(Value::as_str).map(Path::new).find(|file| file.ends_with(name));
    Ok(found.with_context(|| format!("cargo made no {name}"))?.into())
}

/// The environment variable that gives the tests a folder of programs that are already built.
pub const PROGRAMS_VARIABLE: &str = "VERIFY_PROGRAMS";
/// The one that names what runs those programs, such as Wine.
pub const RUNNER_VARIABLE: &str = "VERIFY_RUNNER";

/// The executables of one build, by name.
pub struct Programs {
    paths: BTreeMap<String, PathBuf>,
    runner: Option<OsString>,
}

impl Programs {
    /// Those of `cargo xtask verify --programs`, if it was given any.
    pub fn given() -> Result<Option<Self>> {
        let Some(folder) = env::var_os(PROGRAMS_VARIABLE) else { return Ok(None) };
        let mut paths = BTreeMap::new();
        for entry in fs::read_dir(&folder).with_context(|| format!("cannot list {folder:?}"))? {
            let path = entry?.path();
            paths.insert(file_name(&path).trim_end_matches(".exe").to_owned(), path);
        }
        Ok(Some(Self { paths, runner: env::var_os(RUNNER_VARIABLE) }))
    }

    /// Builds every program as `cargo test --workspace` does, so that nothing compiles twice.
    pub fn for_tests() -> Result<Self> {
        Self::build(&["--workspace", "--bins", "--tests"])
    }

    /// Runs `cargo build` with these arguments.
    pub fn build(arguments: &[&str]) -> Result<Self> {
        let messages = build_messages(arguments)?.into_iter();
        let programs = messages.filter(|message| message["profile"]["test"] == false);
        let named = programs.filter_map(|message| {
            let name = message["target"]["name"].as_str()?;
            Some((name.to_owned(), message["executable"].as_str()?.into()))
        });
        Ok(Self { paths: named.collect(), runner: None })
    }

    /// The executable of the program `name`.
    pub fn path(&self, name: &str) -> Result<&Path> {
        let path =
            self.paths.get(name).with_context(|| format!("no program is called `{name}`"))?;
        Ok(path)
    }

    /// A command that starts the program `name`.
    pub fn command(&self, name: &str) -> Result<Command> {
        let path = self.path(name)?;
        let Some(runner) = &self.runner else { return Ok(Command::new(path)) };
        let mut command = Command::new(runner);
        command.arg(path);
        Ok(command)
    }
}
