//! A set as a file holds it, to be resumed. Whatever a person has added to it stays.

use grid_core::text::TextError;
use rustc_hash::FxHashMap;
use sokoban_solver::{Collection, Format, LevelId, Puzzle, Reader};

use super::SetFormat;
use super::forged::{Forged, Origin, Par};
use super::format::{self, ATTEMPT_KEY, PAR_KEY, SETTINGS_KEY, VERSION_KEY};
use crate::report::LevelReport;

/// The levels of a file, and what it records of their making.
#[derive(Debug)]
pub struct StoredSet {
    text: String,
    format: SetFormat,
    collection: Collection,
    /// Each level's place in the collection.
    places: FxHashMap<LevelId, usize>,
    /// For each line of JSON, what it reports, if it has all the fields.
    reports: Vec<Option<LevelReport>>,
}

impl StoredSet {
    /// Reads a set in any [`SetFormat`].
    ///
    /// # Errors
    /// If it holds no levels, or holds them in a format that cannot grow.
    pub fn read(text: String) -> Result<Self, TextError> {
        let collection: Collection = text.parse()?;
        let is_object = |line: &str| line.starts_with('{') && line.ends_with('}');
        let has_a_line_each =
            lines(&text).all(is_object) && lines(&text).count() == collection.puzzles.len();
        let format = match Reader::new(&text)?.own_format() {
            _ if has_a_line_each => SetFormat::Json,
            Some(Format::Xsb) if lines(&text).all(is_boxoban) => SetFormat::Boxoban,
            Some(Format::Sok | Format::Xsb) => SetFormat::Sok,
            _ => return Err(TextError::new("it is not in a format that the forge writes")),
        };
        let ids = collection.puzzles.iter().map(|puzzle| puzzle.level().ok().map(|it| it.id()));
        let places = ids.zip(0..).filter_map(|(id, place)| Some((id?, place))).collect();
        let json = lines(&text).filter(|_| has_a_line_each);
        let reports = json.map(|line| serde_json::from_str(line).ok()).collect();
        Ok(Self { text, format, collection, places, reports })
    }

    /// The format that it is in.
    pub fn format(&self) -> SetFormat {
        self.format
    }

    /// All that it holds.
    pub fn collection(&self) -> &Collection {
        &self.collection
    }

    /// Whether it has this level, however it is turned.
    pub fn holds(&self, forged: &Forged) -> bool {
        self.places.contains_key(&forged.level.id())
    }

    /// The version of the forge and the settings, if it records them.
    pub fn made_by(&self) -> Option<(&str, &str)> {
        let about = &self.collection.about;
        let last = self.reports.iter().flatten().next_back();
        let in_json = last.map(|report| (&*report.version, &*report.settings));
        in_json.or(about.property(VERSION_KEY).zip(about.property(SETTINGS_KEY)))
    }

    /// Its text, ready for `next` to be appended. A count that has changed is put right.
    pub fn before(&self, next: &Forged) -> String {
        let text = match self.collection.about.property(SETTINGS_KEY) {
            Some(old) => self.text.replacen(old, &next.origin.settings, 1),
            None => self.text.clone(),
        };
        text.trim_end().to_owned() + if self.format == SetFormat::Json { "\n" } else { "\n\n" }
    }

    /// The text of the levels `made`, in their order, and then of its others. A level that it holds
    /// is written as it holds it, but for its number.
    pub fn merged(&self, made: &[Forged]) -> Vec<u8> {
        let mut order: Vec<_> =
            made.iter().map(|new| self.places.get(&new.level.id()).copied().ok_or(new)).collect();
        let mut is_left = vec![true; self.collection.puzzles.len()];
        order.iter().flatten().for_each(|&place| is_left[place] = false);
        order.extend((0..is_left.len()).filter(|&place| is_left[place]).map(Ok));
        let order = (0..).zip(order);
        if self.format == SetFormat::Json {
            let lines: Vec<_> = lines(&self.text).collect();
            let line = |(index, level): (u64, Result<usize, _>)| match level {
                Ok(place) => format!("{}\n", lines[place]).into_bytes(),
                Err(new) => self.format.text(index, new),
            };
            return order.flat_map(line).collect();
        }
        let mut merged = Collection::default();
        merged.about = self.collection.about.clone();
        if let Some(new) = made.first().filter(|_| self.made_by().is_some()) {
            merged.about.set_property(SETTINGS_KEY, &new.origin.settings);
        }
        merged.puzzles.extend(order.map(|(index, level)| match level {
            Ok(place) => renumbered(self.collection.puzzles[place].clone(), index),
            Err(new) => format::puzzle(index, new),
        }));
        let mut text = Vec::new();
        let format = if self.format == SetFormat::Sok { Format::Sok } else { Format::Boxoban };
        merged.write(format, &mut text).expect("writing to memory cannot fail");
        text
    }

    /// The levels that say which attempt made them, and whose solution still holds.
    pub(super) fn forged(&self) -> impl Iterator<Item = Forged> {
        self.collection.puzzles.iter().enumerate().filter_map(|(place, puzzle)| {
            let level = puzzle.level().ok()?;
            let solution = puzzle.saved_games.iter().find_map(|game| game.solution_on(&level))?;
            let (attempt, is_proven, analyzed) = match self.reports.get(place) {
                Some(report) => {
                    let report = report.as_ref()?;
                    (report.attempt, report.moves_optimal, Some(report.difficulty))
                }
                None => {
                    let attempt = puzzle.about.property(ATTEMPT_KEY)?.parse().ok()?;
                    (attempt, puzzle.about.property(PAR_KEY).is_some(), None)
                }
            };
            let par = if is_proven { Par::Proven } else { Par::Unproven };
            let origin = Origin { attempt, ..Origin::default() };
            Some(Forged { level, solution, par, analyzed, origin })
        })
    }
}

/// A level's number, or a whole row.
fn is_boxoban(line: &str) -> bool {
    let is_row = line.len() == SetFormat::BOXOBAN_SIZE.width && line.starts_with('#');
    line.strip_prefix("; ").map_or(is_row, |number| number.parse::<u64>().is_ok())
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// With the title of the level at `index`, unless a person has given it one.
fn renumbered(mut puzzle: Puzzle, index: u64) -> Puzzle {
    for title in [&mut puzzle.about.title, &mut puzzle.label].into_iter().flatten() {
        if title.strip_prefix("Level ").is_some_and(|number| number.parse::<u64>().is_ok()) {
            *title = format!("Level {}", index + 1);
        }
    }
    puzzle
}
