//! `cargo xtask dist`: the files of a release. `docs/releases.md` lists them.

mod archive;
mod notices;
mod packages;
mod programs;
mod release;

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use self::release::{Release, VERSION, copy, output_of};
use crate::bundle;
use crate::workspace::{file_name, files_under, root};

/// These are outside the workspace, and state the version themselves.
const PACKAGE_MANIFESTS: [&str; 2] = ["bindings/python/Cargo.toml", "bindings/npm/package.json"];
const RECORD_MAP: &str = "fixtures/sokoban-forge/records/20x20.txt";

/// Build the files of a release in target/dist
///
/// It runs on x86-64 Linux, with the tools that `.ci/install release` installs.
#[derive(clap::Args)]
pub struct Dist {
    /// Build only these
    #[arg(value_name = "PART")]
    parts: Vec<Part>,
    /// Hardly optimise, to try the packaging out
    #[arg(long)]
    quick: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    /// The programs for Linux on x86-64
    Linux,
    /// The programs for Linux on Arm
    Arm,
    /// The programs for Windows on x86-64
    Windows,
    /// The Python package
    Wheel,
    /// The page and the npm package
    Web,
    /// The C library
    C,
    /// The two judge bundles and the record map
    Judges,
}

impl Dist {
    /// Replaces `target/dist`, so that it holds nothing of an earlier build.
    pub fn run(self) -> Result<()> {
        let is_usual_host = cfg!(all(target_os = "linux", target_arch = "x86_64"));
        ensure!(is_usual_host, "a release is built on x86-64 Linux");
        for manifest in PACKAGE_MANIFESTS {
            let text = fs::read_to_string(root().join(manifest))?;
            ensure!(text.contains(&format!("\"{VERSION}\"")), "{manifest} is not at {VERSION}");
        }
        let release = Release { folder: root().join("target/dist"), is_quick: self.quick };
        if release.folder.exists() {
            fs::remove_dir_all(&release.folder)?;
        }
        fs::create_dir_all(&release.folder)?;

        for part in if self.parts.is_empty() { Part::value_variants() } else { &self.parts } {
            match part {
                Part::Linux => programs::write(&release, &programs::LINUX),
                Part::Arm => programs::write(&release, &programs::ARM),
                Part::Windows => programs::write(&release, &programs::WINDOWS),
                Part::Wheel => packages::write_wheel(&release),
                Part::Web => packages::write_page_and_npm(&release),
                Part::C => packages::write_c_library(&release),
                Part::Judges => write_judges_files(&release.folder),
            }?;
        }

        let files = files_under(&release.folder)?;
        let mut sums = Command::new("sha256sum");
        sums.args(files.iter().map(|file| file_name(file))).current_dir(&release.folder);
        fs::write(release.folder.join("SHA256SUMS"), output_of(&mut sums)?)?;
        for file in files {
            println!("{} ({:.1} MB)", file.display(), file.metadata()?.len() as f64 / 1e6);
        }
        Ok(())
    }
}

fn write_judges_files(folder: &Path) -> Result<()> {
    for program in bundle::PROGRAMS {
        let name = format!("{}-judge.rs", program.trim_end_matches("-solver"));
        fs::write(folder.join(name), bundle::source(program)?)?;
    }
    copy(&root().join(RECORD_MAP), &folder.join("map.txt"))
}
