//! Saves maps to `--output`, without losing a longer one that is there, or anything but a map.

use std::path::Path;

use anyhow::Result;
use grid_core::cli::{self, Decoding, Output, OutputFile, Overwrite, Revision};
use grid_core::text;
use sokoban_forge::Map;
use sokoban_forge::report::MapReport;

use super::map_file::{self, MapFormat};

pub struct MapOutput {
    output: Output,
    format: MapFormat,
    is_forced: bool,
    /// The file as it was last seen.
    seen: (Revision, Held),
}

/// What the file holds, from the least worth keeping to the most.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Held {
    /// With its steps. An unsolvable map is worth no more than an empty file.
    Map(Option<u32>),
    SomethingElse,
}

impl MapOutput {
    pub fn open(path: Option<&Path>, format: MapFormat, overwrite: Overwrite) -> Result<Self> {
        let output =
            overwrite.open(path, [], |_| map_file::read(path, Decoding::default()).is_ok())?;
        let seen = (Revision::default(), Held::Map(None));
        Ok(Self { output, format, is_forced: overwrite.is_forced(), seen })
    }

    /// Whether a map of `steps` would be saved, were it found in mid-search.
    pub fn wants(&mut self, steps: u32) -> bool {
        self.file().is_some() && self.held() <= Held::Map(Some(steps))
    }

    /// Saves a map unless the file holds more, and says whether it did.
    pub fn save(&mut self, map: &Map, report: &MapReport) -> Result<bool> {
        let (text, ours) = (self.format.text(map, report), Held::Map(report.steps));
        while self.held() <= ours {
            let Some(file) = self.file() else { return self.output.write(text).map(|()| true) };
            if let Some(saved) =
                file.replace_revision(self.seen.0, |out| out.write_all(text.as_bytes()))?
            {
                self.seen = (saved, ours);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Saves the search's result. If the file cannot take it, it goes to standard output.
    pub fn finish(&mut self, map: &Map, report: &MapReport) -> Result<()> {
        let saved = self.save(map, report);
        let Some(file) = self.file().filter(|_| !matches!(saved, Ok(true))) else {
            return saved.map(drop);
        };
        if saved.is_ok() {
            let kept = match self.seen.1 {
                Held::Map(Some(steps)) => format!("its longer map of {steps} steps"),
                _ => "what it holds, which is not a map".into(),
            };
            cli::warn(format_args!("{} keeps {kept}; --force replaces it", file.path().display()));
        }
        Output::open(None)?.write(self.format.text(map, report)).and(saved.map(drop))
    }

    /// The output, if it can be read back and replaced.
    fn file(&self) -> Option<&OutputFile> {
        self.output.file().filter(|file| !file.is_stream())
    }

    /// What there is to beat. The file is looked at each time, since another run may share it.
    fn held(&mut self) -> Held {
        let Some(file) = self.file() else { return Held::Map(None) };
        let revision = file.revision();
        if self.is_forced || revision.bytes() == 0 {
            self.seen = (revision, Held::Map(None));
        } else if revision != self.seen.0 {
            self.seen = (revision, Held::read(file.path()));
        }
        self.seen.1
    }
}

impl Held {
    fn read(path: &Path) -> Self {
        match map_file::read(Some(path), Decoding::default()) {
            Ok(map) => Self::Map(map.solve().map(|solution| solution.metrics().moves)),
            Err(_) if text::read_file(path).is_ok_and(|text| text.trim().is_empty()) => {
                Self::Map(None)
            }
            Err(_) => Self::SomethingElse,
        }
    }
}
