//! Which files an output may replace.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::mark::{self, Marking};
use crate::cli::{Output, OutputFile, Revision};
use crate::text::printable;

/// So much of a line names it in a refusal.
const EXCERPT: usize = 60;

/// The output of a command, which replaces nothing that would be missed.
#[derive(Debug)]
pub struct Destination {
    output: Output,
    pub(super) command: &'static str,
    is_forced: bool,
    /// What this run wrote last.
    written: Option<Revision>,
}

impl Destination {
    /// For the command with this name. With `is_forced` it replaces any file.
    pub fn new(command: &'static str, output: Output, is_forced: bool) -> Self {
        Self { output, command, is_forced, written: None }
    }

    /// Whether it replaces any file.
    pub fn is_forced(&self) -> bool {
        self.is_forced
    }

    /// The output, if it can only be added to, as standard output and pipes can.
    pub fn stream(&self) -> Option<&Output> {
        self.file().is_none().then_some(&self.output)
    }

    /// The output, if it can be read back and replaced.
    pub fn file(&self) -> Option<&OutputFile> {
        self.output.file().filter(|file| !file.is_stream())
    }

    /// The output, if it is a file with something in it.
    pub fn filled_file(&self) -> Option<&OutputFile> {
        self.file().filter(|file| file.revision().bytes() > 0)
    }

    /// Whether it is empty, forced, or an unedited output of this command.
    pub fn is_replaceable(&self) -> bool {
        self.filled_file().is_none_or(|file| {
            self.is_forced
                || self.written == Some(file.revision())
                || mark::is_output_of(self.command, file.path())
        })
    }

    /// # Errors
    /// Unless all inputs were read, if there is a file to replace.
    pub fn check_inputs(&self, all_were_read: bool) -> Result<()> {
        match self.filled_file().filter(|_| !all_were_read) {
            Some(file) => {
                bail!("{} is left as it was, for lack of an input", file.path().display())
            }
            None => Ok(()),
        }
    }

    /// The refusal to replace a file that holds what is `lost`.
    pub fn refusal(path: &Path, lost: &str) -> anyhow::Error {
        anyhow::anyhow!("{} would lose {lost}; --force replaces it", path.display())
    }

    /// # Errors
    /// As [`write_with`](Self::write_with).
    pub fn write(&mut self, content: impl AsRef<[u8]>) -> Result<()> {
        self.write_with(|out| out.write_all(content.as_ref()))
    }

    /// Writes a report or a picture, which the same command may later replace.
    ///
    /// # Errors
    /// If it cannot be written, or the file has a line that would be lost. It is then as it was.
    pub fn write_with(
        &mut self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let Some(file) = self.file() else { return self.output.write_with(fill) };
        let (seen, mut mark) = (file.revision(), None);
        let fill = |out: &mut dyn Write| {
            let mut marking = Marking::new(self.command, out);
            fill(&mut marking).map(|()| mark = Some(marking.mark()))
        };
        replace(file, seen, fill, (!self.is_replaceable()).then_some(Self::lost_line))?;
        mark.inspect(|mark| mark.put_on(file.path()));
        self.written = Some(file.revision());
        Ok(())
    }

    /// Writes what people made, such as levels. `lost` is given the old file and the new content,
    /// and names anything that only the first holds.
    ///
    /// # Errors
    /// If it cannot be written, or something would be lost. The file is then as it was.
    pub fn write_compared(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
        lost: impl FnOnce(&Path, &[u8]) -> Result<Option<String>>,
    ) -> Result<()> {
        let Some(file) = self.file() else { return self.output.write_with(fill) };
        let seen = file.revision();
        replace(file, seen, fill, (!self.is_forced && seen.bytes() > 0).then_some(lost))
    }

    /// The first line of the `old` file that `new` lacks, in words. Their order counts.
    ///
    /// # Errors
    /// If the file cannot be read.
    pub fn lost_line(old: &Path, new: &[u8]) -> Result<Option<String>> {
        let cannot_read = || format!("cannot read {}", old.display());
        let mut new_lines = new.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
        let old = File::open(old).with_context(cannot_read)?;
        for (number, line) in (1..).zip(BufReader::new(old).split(b'\n')) {
            let line = line.with_context(cannot_read)?;
            let line = line.trim_ascii_end();
            if !line.is_empty() && !new_lines.any(|new| new == line) {
                return Ok(Some(match str::from_utf8(line) {
                    Ok(text) => {
                        let start: String = printable(text).chars().take(EXCERPT).collect();
                        format!("line {number} ({start})")
                    }
                    Err(_) => "content that this command did not write".into(),
                }));
            }
        }
        Ok(None)
    }
}

fn replace(
    file: &OutputFile,
    seen: Revision,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    lost: Option<impl FnOnce(&Path, &[u8]) -> Result<Option<String>>>,
) -> Result<()> {
    let path = file.path();
    let saved = match lost {
        None => file.replace_revision(seen, fill)?,
        Some(lost) => {
            let mut new = Vec::new();
            fill(&mut new).with_context(|| format!("cannot write {}", path.display()))?;
            if let Some(lost) = lost(path, &new)? {
                return Err(Destination::refusal(path, &lost));
            }
            file.replace_revision(seen, |out| out.write_all(&new))?
        }
    };
    ensure!(
        saved.is_some(),
        "{} was changed by another program, and is left alone",
        path.display()
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn write(command: &'static str, path: &Path, content: &str) -> Result<()> {
        Destination::new(command, Output::open(Some(path))?, false).write(content)
    }

    #[test]
    fn only_an_unedited_output_of_the_same_command_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        write("count", &path, "1\n").unwrap();
        assert!(write("list", &path, "2\n").is_err());
        write("count", &path, "2\n").expect("the temporary folder has extended attributes");
        fs::write(&path, "2\nmy note\n").unwrap();
        let refusal = write("count", &path, "2\n").unwrap_err().to_string();
        assert!(refusal.contains("would lose line 2 (my note)"), "{refusal}");
        assert_eq!(fs::read_to_string(&path).unwrap(), "2\nmy note\n");
        write("list", &path, "1\n2\nmy note\n").unwrap();
    }
}
