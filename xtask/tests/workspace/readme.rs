//! The commands in the README's `sh` blocks work, in order, from a fresh copy of the fixtures.

use std::process::Command;

use anyhow::Result;
use xtask::workspace::root;

use crate::shell::{Shell, blocks};

/// Commands that cannot run inside a test. Each has a check of its own.
const CHECKED_ELSEWHERE: [&str; 6] =
    ["cargo xtask ", "cargo insta ", "cargo install ", "git clone ", ".ci/", "-- play"];

#[test]
fn every_command_succeeds() -> Result<()> {
    let shell = Shell::new()?;
    let copied =
        Command::new("cp").arg("-R").arg(root().join("fixtures")).arg(shell.folder()).status();
    assert!(copied?.success());

    let blocks = blocks("README.md")?;
    let scripts = blocks.iter().filter(|block| block.language == "sh");
    let mut ran = String::new();
    for line in scripts.flat_map(|block| block.text.lines()) {
        let (command, comment) = line.split_once(" # ").unwrap_or((line, ""));
        if CHECKED_ELSEWHERE.iter().any(|words| command.contains(words)) {
            continue;
        }
        let run = shell.run(command)?;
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
