//! The commands in the README's `sh` blocks work, in order, from a fresh copy of the fixtures.

use std::process::Command;
use std::{env, fs};

use anyhow::Result;
use xtask::process;
use xtask::workspace::{Programs, root};

use crate::TIME_LIMIT;

/// Commands that cannot run inside a test. Each has a check of its own.
const CHECKED_ELSEWHERE: [&str; 6] =
    ["cargo xtask ", "cargo insta ", "cargo install ", "git clone ", ".ci/", "-- play"];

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

#[test]
fn every_command_succeeds() -> Result<()> {
    let programs = Programs::for_tests()?;
    let built = programs.path("sokoban-solver")?.with_file_name("");
    let path = format!("{}:{}", built.display(), env::var("PATH")?);
    let scratch = tempfile::tempdir()?;
    let copied =
        Command::new("cp").arg("-R").arg(root().join("fixtures")).arg(scratch.path()).status();
    assert!(copied?.success());

    let readme = fs::read_to_string(root().join("README.md"))?.replace("\\\n", " ");
    let blocks = readme.split("```").filter_map(|block| block.strip_prefix("sh\n"));
    let mut ran = String::new();
    for line in blocks.flat_map(str::lines) {
        let (command, comment) = line.split_once(" # ").unwrap_or((line, ""));
        if CHECKED_ELSEWHERE.iter().any(|words| command.contains(words)) {
            continue;
        }
        let mut shell = Command::new("bash");
        shell.args(["-o", "pipefail", "-c", &format!("{CARGO}\n{command}")]);
        let run = process::run(shell.current_dir(&scratch).env("PATH", &path), None, TIME_LIMIT)?;
        assert_eq!(run.code, Some(0), "{line}\n{}", run.stderr);
        if let Some(expected) = comment.strip_prefix("prints ") {
            assert_eq!(run.stdout.lines().next(), Some(expected), "{line}");
        }
        ran += command;
    }
    for program in ["sokoban-solver", "sokoban-forge", "skywars"] {
        assert!(ran.contains(program), "the README never runs {program}");
    }
    Ok(())
}
