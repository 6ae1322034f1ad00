//! The archives of the programs, one for each system.

use std::process::Command;

use anyhow::{Context, Result};

use super::archive::Archive;
use super::notices;
use super::release::{Release, VERSION, output_of};
use crate::workspace::{Programs, file_name};

const PROGRAMS: [&str; 4] = ["sokoban-solver", "sokoban-check", "sokoban-forge", "skywars"];
const WITH_COMPLETIONS: [&str; 3] = ["sokoban-solver", "sokoban-forge", "skywars"];
/// Each shell, and what it wants before and after a program's name in the name of the script.
const SHELLS: [(&str, &str, &str); 4] =
    [("bash", "", ".bash"), ("zsh", "_", ""), ("fish", "", ".fish"), ("powershell", "", ".ps1")];

pub struct System {
    name: &'static str,
    target: &'static str,
    linker: &'static str,
    /// What runs its programs on the machine that builds them.
    runner: Option<&'static str>,
}

pub const LINUX: System = System {
    name: "x86_64-linux",
    target: "x86_64-unknown-linux-musl",
    linker: "cc",
    runner: None,
};
pub const ARM: System = System {
    name: "aarch64-linux",
    target: "aarch64-unknown-linux-musl",
    linker: "rust-lld",
    runner: Some("qemu-aarch64"),
};
pub const WINDOWS: System = System {
    name: "x86_64-windows",
    target: "x86_64-pc-windows-gnu",
    linker: "x86_64-w64-mingw32-gcc",
    runner: Some(concat!(env!("CARGO_MANIFEST_DIR"), "/../.ci/wine/run")),
};

pub fn write(release: &Release, system: &System) -> Result<()> {
    let System { name, target, linker, runner } = *system;
    let profile = if release.is_quick { "quick" } else { "release" };
    let programs = Programs::build(&[
        "--locked",
        "--workspace",
        "--exclude=xtask",
        "--bins",
        &format!("--profile={profile}"),
        &format!("--target={target}"),
        &format!("--config=profile.{profile}.strip=true"),
        &format!("--config=target.{target}.linker='{linker}'"),
    ])
    .with_context(|| format!("{target} needs what `.ci/install release` installs"))?;

    let notices = notices::of("Cargo.toml", target)?;
    let archive = Archive::new(format!("grid-puzzles-{VERSION}-{name}"), &notices)?;
    archive.add_from_checkout(&["README.md", "CHANGELOG.md", "docs"])?;
    for program in PROGRAMS {
        let path = programs.path(program)?;
        archive.add(path, file_name(path))?;
    }
    for program in WITH_COMPLETIONS {
        let path = programs.path(program)?;
        for (shell, before, after) in SHELLS {
            let mut command = runner.map_or_else(|| Command::new(path), Command::new);
            let script =
                output_of(command.args(runner.map(|_| path)).args(["completions", shell]))?;
            archive.write(&format!("completions/{before}{program}{after}"), &script)?;
        }
    }
    if target.contains("windows") {
        archive.save_as_zip(release)
    } else {
        archive.save_as_tar(release)
    }
}
