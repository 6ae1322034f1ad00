//! Joins the parts of a web page into one file.

use std::path::{Component, Path, PathBuf};

/// `template` with each `{{slot}}` replaced by what `fill` gives for it.
///
/// # Errors
/// If `fill` fails.
pub fn fill_slots<E>(
    template: &str,
    mut fill: impl FnMut(&str) -> Result<String, E>,
) -> Result<String, E> {
    let pieces = template.split("{{").flat_map(|piece| piece.split("}}")).enumerate();
    pieces.map(|(at, piece)| if at % 2 == 0 { Ok(piece.into()) } else { fill(piece) }).collect()
}

/// An ES module after all that it imports. They share one scope, since a page that is opened from a
/// file can import nothing.
///
/// # Errors
/// If `read` fails.
pub fn join_scripts<E>(
    path: &Path,
    read: impl Fn(&Path) -> Result<String, E>,
) -> Result<String, E> {
    let mut script = String::new();
    append(path.into(), &read, &mut Vec::new(), &mut script).map(|()| script)
}

fn append<E>(
    path: PathBuf,
    read: &impl Fn(&Path) -> Result<String, E>,
    joined: &mut Vec<PathBuf>,
    script: &mut String,
) -> Result<(), E> {
    if joined.contains(&path) {
        return Ok(());
    }
    joined.push(path.clone());
    let mut is_in_import = false;
    for line in read(&path)?.lines() {
        is_in_import |= line.starts_with("import ");
        if !is_in_import {
            script.extend([line.strip_prefix("export ").unwrap_or(line), "\n"]);
        } else if let Some(name) = line.split('"').nth(1) {
            append(beside(&path, name), read, joined, script)?;
            is_in_import = false;
        }
    }
    Ok(())
}

/// Without `.` and `..`, so that a file has one name.
fn beside(path: &Path, name: &str) -> PathBuf {
    let mut resolved = path.with_file_name("");
    for part in Path::new(name).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => _ = resolved.pop(),
            part => resolved.push(part),
        }
    }
    resolved
}
