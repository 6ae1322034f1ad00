//! `cargo xtask bundle`: one source file for an online judge.
//!
//! An example in the crate reads the judge's input and calls the crate's own module for it.
//! The bundle is that file with its modules written in place.

use std::env::consts::EXE_EXTENSION;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::workspace::root;

/// The programs that have a bundle.
pub const PROGRAMS: [&str; 2] = ["sokoban-solver", "skywars"];

/// The judges' limit on a source file.
const MOST_BYTES: usize = 64_000;

/// The modules of `grid-core` that need only the standard library.
const GRID_CORE_MODULES: [&str; 2] = ["direction", "position"];

/// Print one file that an online judge accepts
#[derive(clap::Args)]
pub struct Bundle {
    /// The program whose contest problem the file answers
    #[arg(value_parser = PROGRAMS)]
    program: String,
}

impl Bundle {
    /// Prints the bundle.
    pub fn run(self) -> Result<()> {
        Ok(io::stdout().write_all(source(&self.program)?.as_bytes())?)
    }
}

/// Builds a program's bundle in `folder` as a judge does, and gives the executable.
pub fn compile(program: &str, folder: &Path) -> Result<PathBuf> {
    fs::write(folder.join("main.rs"), source(program)?)?;
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition", "2021", "-O", "main.rs"]).current_dir(folder);
    ensure!(rustc.status()?.success(), "the bundle of {program} does not compile");
    Ok(folder.join("main").with_extension(EXE_EXTENSION))
}

/// The text of a program's bundle.
pub fn source(program: &str) -> Result<String> {
    let crates = root().join("crates");
    let puzzle = program.trim_end_matches("-solver");
    let main = with_modules(&crates.join(format!("{program}/examples/{puzzle}_judge.rs")))?;
    let mut source = format!("// Made by `cargo xtask bundle {program}`.\n#![allow(unused)]\n");
    source += &main.replace("grid_core::", "crate::grid_core::");
    if main.contains("grid_core::") {
        source += "\nmod grid_core {\n";
        for name in GRID_CORE_MODULES {
            let module = with_modules(&crates.join(format!("grid-core/src/{name}.rs")))?;
            let module = module.replace("crate::", "crate::grid_core::");
            source += &format!("pub use {name}::*;\nmod {name} {{\n{module}}}\n");
        }
        source += "}\n";
    }
    ensure!(source.len() < MOST_BYTES, "the bundle has {} bytes, too many", source.len());
    Ok(source)
}

/// The file with each `mod name;` replaced by that module's text, and without its closing tests.
/// It relies on rustfmt's layout, and on a module with children being a `mod.rs`.
fn with_modules(file: &Path) -> Result<String> {
    let text = fs::read_to_string(file).with_context(|| format!("cannot read {file:?}"))?;
    let mut source = String::new();
    let mut given_path = None;
    for line in text.lines().take_while(|&line| line != "#[cfg(test)]") {
        let between = |start, end| line.strip_prefix(start)?.strip_suffix(end);
        if let Some(path) = between("#[path = \"", "\"]") {
            given_path = Some(path.to_owned());
        } else if let Some(name) = between("mod ", ";").or(between("pub mod ", ";")) {
            let path = given_path.take().unwrap_or(format!("{name}.rs"));
            let module = with_modules(&file.with_file_name(path))?;
            source += &format!("{} {{\n{module}}}\n", line.trim_end_matches(';'));
        } else {
            source += line;
            source.push('\n');
        }
    }
    Ok(source)
}
