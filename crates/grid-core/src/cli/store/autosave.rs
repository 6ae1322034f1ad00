//! Saving the output of a long run, which another program may write too.

use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::Destination;
use crate::cli::{Output, OutputFile, Revision};

/// Each save writes the whole file. Resting this many times as long as it took keeps a run of very
/// many levels from spending its time on saving.
const REST_FACTOR: u32 = 10;
/// The rest after a file that could not be saved over. An editor may be halfway through writing it.
const REST_AFTER_CONFLICT: Duration = Duration::from_secs(1);

/// All that a run has to save in one file.
pub trait Document {
    /// Whether it can [merge](Self::merge). If not, it is saved as any report is.
    fn can_merge(&self) -> bool {
        true
    }

    /// Takes in what the file holds.
    ///
    /// # Errors
    /// If that is not a document of this kind.
    fn merge(&mut self, path: &Path) -> Result<()>;

    /// # Errors
    /// If `out` fails.
    fn write(&mut self, out: &mut dyn Write) -> io::Result<()>;
}

/// Bare text, whose lines do not say what they are about.
impl Document for String {
    fn can_merge(&self) -> bool {
        false
    }

    fn merge(&mut self, _: &Path) -> Result<()> {
        anyhow::bail!("bare text cannot be merged")
    }

    fn write(&mut self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(self.as_bytes())
    }
}

/// Keeps a [`Document`] and its file in step.
#[derive(Debug)]
pub struct Autosave {
    /// Where it goes.
    pub destination: Destination,
    /// The content that the document takes account of.
    seen: Revision,
    has_news: bool,
    /// Whether to save again if the file changes. A run that starts afresh replaces it once, and
    /// answering every change would have two runs save in turn for ever.
    restores_once: bool,
    /// When the file last could not be saved over.
    conflict: Option<Instant>,
}

impl Autosave {
    /// Call this before reading the output, or an input that may be the same file.
    pub fn new(destination: Destination) -> Self {
        let seen = destination.file().map(OutputFile::revision).unwrap_or_default();
        Self::since(destination, seen)
    }

    /// For a file that was read at the revision `seen`.
    pub fn since(destination: Destination, seen: Revision) -> Self {
        Self { destination, seen, has_news: false, restores_once: false, conflict: None }
    }

    /// Notes that the document has something to save.
    pub fn note_change(&mut self) {
        (self.has_news, self.restores_once) = (true, true);
    }

    /// Saves any news to a file. If the file holds what cannot be merged, that waits for a later
    /// call, and the first such conflict is returned as a warning.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&mut self, document: &mut dyn Document) -> Result<Option<String>> {
        let is_resting = self.conflict.is_some_and(|since| since.elapsed() < REST_AFTER_CONFLICT);
        if self.destination.file().is_none() || is_resting || !self.is_behind() {
            return Ok(None);
        }
        // A report is compared with another's file only once it is whole.
        if !document.can_merge() && !self.destination.is_replaceable() {
            self.conflict = Some(Instant::now());
            return Ok(None);
        }
        if let Err(conflict) = self.catch_up(document) {
            let is_first = self.conflict.replace(Instant::now()).is_none();
            return Ok(is_first.then(|| format!("{conflict:#}")));
        }
        self.try_to_save(document).map(|()| None)
    }

    /// Saves for the last time.
    ///
    /// # Errors
    /// If that fails. The document then goes to standard output, so that it is not lost.
    pub fn finish(&mut self, document: &mut dyn Document) -> Result<()> {
        let mut saved = Ok(());
        while saved.is_ok() && self.is_behind() {
            saved = self.catch_up(document).and_then(|()| self.try_to_save(document));
        }
        let Err(error) = saved else { return Ok(()) };
        if self.destination.file().is_none() {
            return Err(error);
        }
        Output::open(None)?.write_with(|out| document.write(out))?;
        anyhow::bail!("{error:#}; the results went to standard output")
    }

    fn is_behind(&mut self) -> bool {
        let has_changed = || self.destination.file().is_some_and(|it| it.revision() != self.seen);
        if !self.has_news && self.restores_once && has_changed() {
            (self.has_news, self.restores_once) = (true, false);
        }
        self.has_news
    }

    fn catch_up(&mut self, document: &mut dyn Document) -> Result<()> {
        let Some(file) = self.destination.file() else { return Ok(()) };
        let (now, path) = (file.revision(), file.path());
        if now != self.seen && now.bytes() > 0 && document.can_merge() {
            let is_forced = self.destination.is_forced();
            let merged =
                document.merge(path).or_else(|it| if is_forced { Ok(()) } else { Err(it) });
            merged.with_context(|| {
                format!("{} was changed by another program, and is left alone", path.display())
            })?;
        }
        self.seen = now;
        Ok(())
    }

    /// The news stays if the file has changed again.
    fn try_to_save(&mut self, document: &mut dyn Document) -> Result<()> {
        let saved = match self.destination.file().filter(|_| document.can_merge()) {
            Some(file) => file.replace_revision(self.seen, |out| document.write(out))?,
            None => {
                self.destination.write_with(|out| document.write(out))?;
                Some(self.destination.file().map(OutputFile::revision).unwrap_or_default())
            }
        };
        if let Some(saved) = saved {
            (self.seen, self.has_news) = (saved, false);
        }
        Ok(())
    }
}

/// Keeps saving to a small share of a run's time.
#[derive(Debug, Default)]
pub struct Pace {
    next: Option<Instant>,
}

impl Pace {
    /// Calls `save`, unless the last call was too recent for the time that it took.
    ///
    /// # Errors
    /// That of `save`.
    pub fn when_due(&mut self, save: impl FnOnce() -> Result<()>) -> Result<()> {
        let start = Instant::now();
        if self.next.is_none_or(|next| start >= next) {
            save()?;
            self.next = Some(Instant::now() + start.elapsed() * REST_FACTOR);
        }
        Ok(())
    }
}
