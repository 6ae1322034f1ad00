//! `cargo xtask web`: the module and the files of `bindings/web/page`, as one page and as a package.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use grid_core::page::{fill_slots, join_scripts};

use crate::workspace::{built_file, file_name, root};

/// The crate of the module, from the top folder.
pub const MANIFEST: &str = "bindings/web/Cargo.toml";
/// What the module is built for.
pub const TARGET: &str = "wasm32-unknown-unknown";

/// What the npm package holds beside the module, from `bindings`.
const PACKAGE_FILES: [&str; 9] = [
    "npm/package.json",
    "npm/README.md",
    "npm/index.js",
    "npm/index.d.ts",
    "web/page/engine.js",
    "web/page/requests.d.ts",
    "web/page/schema.d.ts",
    "../LICENSE-APACHE",
    "../LICENSE-MIT",
];

/// Writes the solver as one web page, target/web/index.html, and as an npm package, target/npm
///
/// It needs `rustup target add wasm32-unknown-unknown`.
#[derive(clap::Args)]
pub struct Web {}

impl Web {
    /// Builds the module, and writes the page and the package.
    pub fn run(self) -> Result<()> {
        let module = pack(&build_module()?)?;
        let page = page(&module)?;
        let path = write("web/index.html", &page)?;
        println!("{} ({:.1} MB)", path.display(), page.len() as f64 / 1e6);

        for file in PACKAGE_FILES.map(|file| root().join("bindings").join(file)) {
            write(&format!("npm/{}", file_name(&file)), &read(&file)?)?;
        }
        let path = write("npm/module.js", &format!("export default \"{module}\";\n"))?;
        println!("{}", path.with_file_name("").display());
        Ok(())
    }
}

fn build_module() -> Result<PathBuf> {
    built_file(&["--release", "--manifest-path", MANIFEST, "--target", TARGET], "sokoban.wasm")
        .with_context(|| format!("no module was built; it needs `rustup target add {TARGET}`"))
}

/// A slot is `{{KIND PATH}}`, with a path from the top folder.
fn page(module: &str) -> Result<String> {
    fill_slots(&read(&root().join("bindings/web/page/index.html"))?, |slot| {
        match slot.split_once(' ') {
            Some(("text", path)) => read(&root().join(path)),
            Some(("script", path)) => join_scripts(&root().join(path), read),
            Some(("packed", "module")) => Ok(module.into()),
            Some(("packed", path)) => pack(&root().join(path)),
            _ => bail!("the page has an unknown slot, {slot}"),
        }
    })
}

/// Gzip, then Base64.
fn pack(path: &Path) -> Result<String> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(&fs::read(path).with_context(|| format!("cannot read {path:?}"))?)?;
    Ok(BASE64_STANDARD.encode(gzip.finish()?))
}

fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {path:?}"))
}

/// Writes a file under `target`, and gives its path.
fn write(name: &str, text: &str) -> Result<PathBuf> {
    let path = root().join("target").join(name);
    fs::create_dir_all(path.with_file_name(""))?;
    fs::write(&path, text).with_context(|| format!("cannot write {path:?}"))?;
    Ok(path)
}
