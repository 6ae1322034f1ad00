//! What `bindings` gives a release: the wheel, the page, the npm package and the C library.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};

use super::archive::Archive;
use super::notices;
use super::release::{Release, VERSION, output_of};
use crate::web::{self, Web};
use crate::workspace::{built_file, root, without_own_variables};

const HOST: &str = "x86_64-unknown-linux-gnu";
const PYTHON_MANIFEST: &str = "bindings/python/Cargo.toml";

pub fn write_wheel(release: &Release) -> Result<()> {
    let folder = root().join(PYTHON_MANIFEST).with_file_name("");
    let notices_file = folder.join(notices::FILE);
    fs::write(&notices_file, notices::of(PYTHON_MANIFEST, HOST)?)?;
    let installed = root().join("target/tools/bin/maturin");
    let program = if installed.exists() { installed } else { "maturin".into() };
    let mut maturin = without_own_variables(Command::new(program));
    maturin.args(["build", "--locked", "--profile", profile(release), "--out"]);
    let built = output_of(maturin.arg(&release.folder).current_dir(folder));
    fs::remove_file(notices_file)?;
    built.map(drop)
}

pub fn write_page_and_npm(release: &Release) -> Result<()> {
    Web {}.run()?;
    let notices = notices::of(web::MANIFEST, web::TARGET)?;
    let page = fs::read_to_string(root().join("target/web/index.html"))?;
    let comment = notices.replace("-->", "->");
    fs::write(release.folder.join("sokoban.html"), format!("{page}<!--\n{comment}-->\n"))?;

    let package = root().join("target/npm");
    fs::write(package.join(notices::FILE), notices)?;
    output_of(Command::new("npm").arg("pack").arg(package).current_dir(&release.folder)).map(drop)
}

pub fn write_c_library(release: &Release) -> Result<()> {
    let arguments = ["--locked", "--manifest-path", web::MANIFEST, "--profile", profile(release)];
    let shared = built_file(&arguments, "libsokoban.so").context("no C library was built")?;
    let notices = notices::of(web::MANIFEST, HOST)?;
    let archive = Archive::new(format!("libsokoban-{VERSION}-x86_64-linux"), &notices)?;
    archive.add(&shared, "lib/libsokoban.so")?;
    archive.add(&shared.with_extension("a"), "lib/libsokoban.a")?;
    archive.add(&root().join("bindings/c/sokoban.h"), "include/sokoban.h")?;
    archive.add(&root().join("bindings/c/hints.c"), "hints.c")?;
    archive.add(&root().join("docs/embedding.md"), "README.md")?;
    archive.save_as_tar(release)
}

/// The tests of the bindings build `dev` too.
fn profile(release: &Release) -> &'static str {
    if release.is_quick { "dev" } else { "release" }
}
