//! A user's shell in an empty folder, for the commands that the manual shows.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::Result;
use tempfile::TempDir;
use xtask::process::{self, Finished};
use xtask::workspace::{Programs, root};

use crate::TIME_LIMIT;

/// Turns `cargo run -p NAME -- ARGUMENTS` into the program that is already built.
const CARGO: &str = r#"
cargo() {
    [[ $1 == run ]] && shift || return
    while [[ $1 =~ ^(-q|--quiet|-r|--release)$ ]]; do shift; done
    [[ $1 == -p ]] && local program=$2 && shift 2 || return
    while [[ $1 =~ ^(-q|--quiet|-r|--release)$ ]]; do shift; done
    if [[ $1 == -- ]]; then shift; elif [[ $1 == -* ]]; then return 1; fi
    "$program" "$@"
}"#;

pub struct Shell {
    folder: TempDir,
    /// The `PATH`, with our programs first.
    pub path: String,
}

impl Shell {
    pub fn new() -> Result<Self> {
        let built = Programs::for_tests()?.path("sokoban-solver")?.with_file_name("");
        let path = format!("{}:{}", built.display(), env::var("PATH")?);
        Ok(Self { folder: tempfile::tempdir()?, path })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn run(&self, command: &str) -> Result<Finished> {
        let mut shell = Command::new("bash");
        shell.args(["-o", "pipefail", "-c", &format!("{CARGO}\n{command}")]);
        process::run(shell.current_dir(self.folder()).env("PATH", &self.path), None, TIME_LIMIT)
    }
}

/// A fenced block of a page.
pub struct Block {
    /// The text since the block before.
    pub prose: String,
    pub language: String,
    pub text: String,
}

/// The blocks of the page at `path` in the checkout, with continued lines joined.
pub fn blocks(path: &str) -> Result<Vec<Block>> {
    let page = fs::read_to_string(root().join(path))?.replace("\\\n", " ");
    let parts: Vec<&str> = page.split("```").collect();
    let block = |pair: &[&str]| {
        let (language, text) = pair[1].split_once('\n').expect("a fence has its own line");
        Block { prose: pair[0].to_owned(), language: language.to_owned(), text: text.to_owned() }
    };
    Ok(parts.chunks_exact(2).map(block).collect())
}
