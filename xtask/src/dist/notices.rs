//! The licences of the libraries that a build links, which ask to go with it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::release::output_of;
use crate::workspace::{cargo, file_name};

/// Packaging tools know a file of this name for a licence.
pub const FILE: &str = "NOTICE.txt";

/// What is linked without being a crate, by the name of its licence among the toolchain's.
const OTHER_PARTS: [(&str, &str); 2] = [
    (
        "MIT",
        "Rust's standard library, copyright The Rust Project Contributors\n\
         In the programs for Linux, musl, copyright Rich Felker and others",
    ),
    ("OFL-1.1", "The font in pictures, Noto Sans Mono, copyright The Noto Project Authors"),
];

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
    license: Option<String>,
    /// Our own crates have none.
    source: Option<String>,
    manifest_path: PathBuf,
}

/// The notices for `manifest`, built for `target`. Crates with the same text share one copy of it.
pub fn of(manifest: &str, target: &str) -> Result<String> {
    let mut users_by_text = BTreeMap::<String, Vec<String>>::new();
    for package in linked_packages(manifest, target)? {
        let license = package.license.as_deref().unwrap_or_default();
        let user = format!("{} {} ({license})", package.name, package.version);
        users_by_text.entry(license_text(&package)?).or_default().push(user);
    }
    for (license, parts) in OTHER_PARTS {
        users_by_text.entry(standard_text(license)?).or_default().push(parts.into());
    }
    let rule = "=".repeat(80);
    let mut notices = String::from("This build includes the work of others, under these terms.\n");
    for (text, users) in users_by_text {
        notices += &format!("\n{rule}\n{}\n{rule}\n\n{}\n", users.join("\n"), text.trim());
    }
    Ok(notices)
}

fn linked_packages(manifest: &str, target: &str) -> Result<Vec<Package>> {
    let ask = |question: String| {
        output_of(cargo().args(question.split(' ')).args(["--locked", "--manifest-path", manifest]))
    };
    let tree = ask(format!(
        "tree --workspace --exclude=xtask --edges=normal,no-proc-macro --prefix=none --target={target}"
    ))?;
    let metadata = ask(format!("metadata --format-version=1 --filter-platform={target}"))?;
    let Metadata { mut packages } = serde_json::from_str(&metadata)?;
    packages.retain(|package| {
        let line = format!("{} v{}", package.name, package.version);
        package.source.is_some() && tree.lines().any(|linked| linked == line)
    });
    Ok(packages)
}

/// Where a crate offers the choice, we take the MIT licence.
fn license_text(package: &Package) -> Result<String> {
    let name = |path: &PathBuf| file_name(path).to_uppercase();
    let mut files = Vec::new();
    for entry in fs::read_dir(package.manifest_path.with_file_name(""))? {
        files.push(entry?.path());
    }
    let is_notice =
        |name: String| ["LICEN", "COPY", "NOTICE"].iter().any(|it| name.starts_with(it));
    files.retain(|file| file.is_file() && is_notice(name(file)));
    if files.iter().any(|file| name(file).contains("MIT")) {
        files.retain(|file| !name(file).contains("APACHE"));
    }
    if files.is_empty() {
        let offers_mit = package.license.as_ref().is_some_and(|it| it.contains("MIT"));
        ensure!(offers_mit, "the crate {} has no licence file", package.name);
        return standard_text("MIT");
    }
    files.sort();
    let texts: Result<Vec<_>, _> = files.iter().map(fs::read_to_string).collect();
    Ok(texts?.join("\n"))
}

/// The toolchain's copy of a licence.
fn standard_text(license: &str) -> Result<String> {
    let sysroot = output_of(Command::new("rustc").args(["--print", "sysroot"]))?;
    let file = Path::new(sysroot.trim()).join(format!("share/doc/rust/licenses/{license}.txt"));
    fs::read_to_string(&file).with_context(|| format!("cannot read {file:?}"))
}
