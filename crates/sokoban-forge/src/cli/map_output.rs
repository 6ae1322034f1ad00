//! Saves maps to `--output`. A map in the file gives way only to one that is as long.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use grid_core::cli::{self, Autosave, Decoding, Destination, Document, Output, Overwrite};
use sokoban_forge::report::MapReport;
use sokoban_forge::{Map, Size};
use sokoban_solver::{Collection, Puzzle, store};

use super::map_file::MapFormat;

pub struct MapOutput {
    autosave: Autosave,
    best: Best,
}

/// The longest map of this run and of the file.
struct Best {
    text: String,
    /// An unsolvable map has none, and is worth no more than an empty file.
    steps: Option<u32>,
    /// The size that is searched for, and the map that the search starts from.
    size: Size,
    from: Option<Map>,
    is_forced: bool,
}

impl MapOutput {
    pub fn open(
        path: Option<&Path>,
        size: Size,
        from: Option<Map>,
        overwrite: Overwrite,
    ) -> Result<Self> {
        let autosave = Autosave::new(overwrite.destination("forge", path, [])?);
        let is_forced = overwrite.is_forced();
        let mut best = Best { text: String::new(), steps: None, size, from, is_forced };
        if let Some(file) = autosave.destination.filled_file() {
            best.merge(file.path())?;
        }
        Ok(Self { autosave, best })
    }

    /// Whether a map of `steps` would be saved, were it found in mid-search.
    pub fn wants(&self, steps: u32) -> bool {
        self.autosave.destination.file().is_some() && self.best.steps <= Some(steps)
    }

    pub fn save(&mut self, format: MapFormat, map: &Map, report: &MapReport) -> Result<()> {
        self.offer(format.text(map, report), report.steps);
        self.autosave.save(&mut self.best)?.inspect(|conflict| cli::warn(conflict));
        Ok(())
    }

    /// Saves the search's result. If the file cannot take it, it goes to standard output.
    pub fn finish(&mut self, format: MapFormat, map: &Map, report: &MapReport) -> Result<()> {
        let text = format.text(map, report);
        self.offer(text.clone(), report.steps);
        self.autosave.finish(&mut self.best)?;
        let longer = self.best.steps.filter(|&steps| Some(steps) > report.steps);
        let Some((file, steps)) = self.autosave.destination.file().zip(longer) else {
            return Ok(());
        };
        let name = file.path().display();
        cli::warn(format_args!(
            "{name} keeps its longer map of {steps} steps; --force replaces it"
        ));
        Output::open(None)?.write(text)
    }

    fn offer(&mut self, text: String, steps: Option<u32>) {
        if self.best.steps <= steps {
            (self.best.text, self.best.steps) = (text, steps);
            self.autosave.note_change();
        }
    }
}

impl Document for Best {
    fn merge(&mut self, path: &Path) -> Result<()> {
        let text = Decoding::default().read(Some(path)).map(|input| input.text);
        if self.is_forced || text.as_ref().is_ok_and(|text| text.trim().is_empty()) {
            return Ok(());
        }
        let held = text.ok().and_then(|text| Some((Map::from_any_format(&text).ok()?, text)));
        let refusal = |lost: &str| Destination::refusal(path, lost);
        let (map, text) = held.ok_or_else(|| refusal("what it holds, which is not a map"))?;
        // A map of another size answers another question, so no map of this run beats it.
        if map.size() != self.size && self.from.as_ref() != Some(&map) {
            return Err(refusal(&format!("its map of {}", map.size())));
        }
        if let Some(lost) = besides(&map, &text) {
            return Err(refusal(&lost));
        }
        let steps = map.solve().map(|solution| solution.metrics().moves);
        if steps > self.steps {
            (self.text, self.steps) = (text, steps);
        }
        Ok(())
    }

    fn write(&mut self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(self.text.as_bytes())
    }
}

/// What the `text` of a map holds besides it, such as a title or a solution.
fn besides(map: &Map, text: &str) -> Option<String> {
    if let Ok(report) = serde_json::from_str::<MapReport>(text) {
        let is_whole = serde_json::to_value(report).ok() == serde_json::from_str(text).ok();
        return (!is_whole).then(|| "the fields that were added to its map".into());
    }
    let mut bare = Collection::default();
    bare.puzzles.push(Puzzle::new(&map.to_level()));
    text.parse::<Map>().err().and_then(|_| store::lost(&text.parse().ok()?, &bare))
}
