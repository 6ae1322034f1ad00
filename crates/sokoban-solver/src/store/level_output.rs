//! Writes a whole collection, in place of a file that then must hold nothing more.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use grid_core::cli::{Decoding, Destination, is_same_file};
use grid_core::text::{self, Form};

use super::inputs::Inputs;
use super::losses::Contents;
use crate::format::{About, Format, Puzzle, Reader, Writer};

/// Writes `puzzles`, which come from `inputs`, and gives a sentence for each kind of thing that the
/// `format` cannot hold. Over one of the inputs it keeps that file's encoding and line ends.
///
/// # Errors
/// If it cannot be written, an input was not read, or something in the old file would be lost.
pub fn write_levels(
    inputs: &Inputs,
    destination: &Destination,
    format: Format,
    about: About,
    puzzles: impl IntoIterator<Item = Puzzle>,
) -> Result<Vec<String>> {
    destination.check_inputs(inputs.errors.is_empty())?;
    let is_output =
        |path: &Path| destination.file().is_some_and(|it| is_same_file(Some(path), it.path()));
    let replaced = inputs.files.iter().find(|file| is_output(&file.path));
    let (mut writer, mut form, mut losses) =
        (Writer::new(format, about), &Form::default(), Vec::new());
    // JSON is always UTF-8.
    let kept = replaced.filter(|_| format != Format::Json);
    if let Some(file) = kept {
        (writer, form) = (writer.verbatim(), &file.input.form);
    }
    let fill = |out: &mut dyn Write| {
        form.write(out, |out| writer.write(puzzles, out).map(|it| losses = it))
    };
    destination.write_compared(fill, |path, new| {
        let decoding =
            |is_input: bool| if is_input { inputs.reading.decoding } else { Decoding::default() };
        let old = decoding(replaced.is_some())
            .read(Some(path))
            .map(|input| input.text)
            .unwrap_or_default();
        let new_text = match kept {
            Some(file) => file.input.form.decode(new),
            None => text::decode(new.to_vec())?,
        };
        match (Reader::new(&old), Reader::new(&new_text)) {
            (Ok(old), _) if old.is_pasted() => {
                Ok(Some("the code or Markdown around its boards".into()))
            }
            (Ok(old), Ok(new)) => {
                Ok(Contents::new(&new.about().clone(), new).lack(&old.about().clone(), old))
            }
            _ => Destination::lost_line(path, new),
        }
    })?;
    Ok(losses)
}
