//! A level file as the output of a run: its levels, with their old solutions and the new.
//!
//! Each save reads the levels from their text again and adds the results as they pass, which takes
//! far less memory than holding the levels.

use std::borrow::Borrow;
use std::collections::{BTreeMap, VecDeque};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, bail};
use grid_core::cli::{Decoding, Document};
use grid_core::text::Form;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Entry, InputFile, Inputs, Reading, Recalled, ResultFile};
use crate::format::{About, Format, Puzzle, Reader, Writer, write_json_over};
use crate::level::{BoardHash, Level};
use crate::report::{Report, level_name};

/// The memory to find a level's place in another file.
const BYTES_TO_PLACE: usize = 200;

pub(crate) struct LevelFile<'a> {
    inputs: &'a Inputs,
    /// The input that it is, by index. If it is none, it gets the selected levels of them all.
    own: Option<usize>,
    format: Format,
    /// What the file holds, unless that is just the input. Each level has the slot of its board.
    stored: Option<(InputFile, Vec<Option<usize>>)>,
    /// The latest result for each question, by slot.
    added: BTreeMap<usize, Vec<Report>>,
    withdrawn: Vec<(String, String)>,
}

/// Why solutions cannot be saved into a file as SOK, as the end of a sentence.
pub(crate) fn why_no_solutions(file: &Reader<'_>) -> Option<&'static str> {
    match file.format() {
        Format::Slc => Some("SLC cannot hold solutions"),
        Format::Json => Some("its JSON would be replaced by SOK"),
        _ => file.is_pasted().then_some("the code or Markdown around its boards would be lost"),
    }
}

/// Writes the new content of a level file that was read in this `form`. It keeps its encoding, its
/// line ends, and the bytes of its titles and notes.
///
/// # Errors
/// If `out` fails, or the encoding lacks a character.
pub(super) fn write_over(
    form: &Form,
    format: Format,
    about: &About,
    puzzles: impl IntoIterator<Item: Borrow<Puzzle>>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let writer = Writer::new(format, about.clone()).verbatim();
    form.write(out, |out| writer.write(puzzles, out).map(drop))
}

impl<'a> LevelFile<'a> {
    pub fn new(inputs: &'a Inputs, own: Option<usize>, format: Format) -> Self {
        Self { inputs, own, format, stored: None, added: BTreeMap::new(), withdrawn: Vec::new() }
    }

    /// Names the first of the stored levels that the inputs lack.
    pub fn other_level(&self) -> Option<String> {
        let (file, slots) = self.stored.as_ref()?;
        let index = slots.iter().position(Option::is_none)?;
        Some(level_name(index + 1, file.puzzles().nth(index)?.about.title.as_deref()))
    }

    /// Whether any of the stored levels is among the inputs.
    pub fn shares_a_level(&self) -> bool {
        self.stored.iter().flat_map(|(_, slots)| slots).any(Option::is_some)
    }

    /// The slot of each of the `stored` puzzles. Of several with one board, the name tells which.
    fn slots_of(&self, stored: &InputFile) -> Vec<Option<usize>> {
        let key = |puzzle: &Puzzle| puzzle.tiles().ok().as_ref().map(BoardHash::of);
        let entries: Box<dyn Iterator<Item = (usize, Puzzle)>> = match self.own {
            Some(own) => Box::new(self.inputs.slots_of(own).zip(self.inputs.files[own].puzzles())),
            None => {
                Box::new(self.inputs.all_entries().map(|it| (it.slot, self.credited(it).puzzle)))
            }
        };
        let mut by_name = FxHashMap::<_, VecDeque<usize>>::default();
        let mut by_board = FxHashMap::<_, VecDeque<usize>>::default();
        for (slot, puzzle) in entries {
            let board = key(&puzzle);
            by_board.entry(board).or_default().push_back(slot);
            by_name
                .entry((board, puzzle.about.title, puzzle.about.author))
                .or_default()
                .push_back(slot);
        }
        let named = stored.puzzles().map(|puzzle| {
            let name = (key(&puzzle), puzzle.about.title, puzzle.about.author);
            (name.0, by_name.get_mut(&name).and_then(VecDeque::pop_front))
        });
        let named: Vec<_> = named.collect();
        let taken: FxHashSet<_> = named.iter().filter_map(|&(_, slot)| slot).collect();
        let mut next_free = |board| {
            let slots = by_board.get_mut(&board)?;
            std::iter::from_fn(|| slots.pop_front()).find(|slot| !taken.contains(slot))
        };
        named.into_iter().map(|(board, slot)| slot.or_else(|| next_free(board))).collect()
    }

    /// A run of several files has no one author, so each level carries its own. A shard's levels
    /// keep their numbers, which tell copies apart when the shards are joined.
    fn credited<'e>(&self, mut entry: Entry<'e>) -> Entry<'e> {
        let is_foreign = self.stored.as_ref().is_some_and(|(file, _)| {
            (&file.about.author, file.about.credit())
                != (&entry.file.about.author, entry.file.about.credit())
        });
        if self.inputs.are_several() || is_foreign {
            entry.puzzle.inherit(&entry.file.about);
        }
        if self.inputs.reading.shard.is_some() {
            entry.puzzle.about.title.get_or_insert_with(|| format!("Level {}", entry.number));
        }
        entry
    }

    /// The stored levels in their order, and among them the selected ones, which are merged into
    /// those that have their boards. Boards that only an earlier run's inputs had come last. Each has
    /// its slot, and its entry if it is selected.
    fn joined(&self) -> impl Iterator<Item = (Option<usize>, Puzzle, Option<Entry<'a>>)> {
        let stored =
            self.stored.iter().flat_map(|(file, slots)| slots.iter().copied().zip(file.puzzles()));
        let taken: FxHashSet<_> = self.stored.iter().flat_map(|(_, it)| it).flatten().collect();
        let (mut stored, mut entries) = (stored.peekable(), self.inputs.entries().peekable());
        let (mut waiting, mut former) = (FxHashMap::default(), VecDeque::new());
        std::iter::from_fn(move || {
            let is_former =
                |(slot, it): &(Option<usize>, Puzzle)| slot.is_none() && it.has_results();
            former.extend(std::iter::from_fn(|| stored.next_if(is_former)));
            let next_stored = stored.peek().map_or(Some(usize::MAX), |&(slot, _)| slot);
            while let Some(entry) = entries.next_if(|it| Some(it.slot) <= next_stored) {
                let puzzle = self.credited(entry.clone()).puzzle;
                if !taken.contains(&entry.slot) {
                    return Some((Some(entry.slot), puzzle, Some(entry)));
                }
                waiting.insert(entry.slot, (puzzle, entry));
            }
            let (slot, mut puzzle) = stored.next().or_else(|| former.pop_front())?;
            let (copy, entry) = slot.and_then(|slot| waiting.remove(&slot)).unzip();
            copy.into_iter().for_each(|copy| puzzle.merge(copy));
            Some((slot, puzzle, entry))
        })
    }

    fn write_with(
        &self,
        out: &mut dyn Write,
        withdrawn: &mut Vec<(String, String)>,
    ) -> io::Result<()> {
        let mut with_added = |slot: Option<usize>, mut puzzle: Puzzle| {
            let added = slot.and_then(|slot| self.added.get(&slot));
            let claims = added
                .map(|added| (added[0].name(self.inputs.are_several()), puzzle.add_results(added)));
            withdrawn.extend(
                claims
                    .into_iter()
                    .flat_map(|(name, it)| it.into_iter().map(move |it| (name.clone(), it))),
            );
            (puzzle, added.is_some())
        };
        let Some(own) = self.own else {
            let stored = self.stored.as_ref().map(|(file, _)| file);
            let only = self.inputs.files.first().filter(|_| !self.inputs.are_several());
            let abouts = stored.into_iter().chain(only).map(|file| file.about.clone());
            let about =
                abouts.into_iter().find(|about| *about != About::default()).unwrap_or_default();
            let mut puzzles = self.joined().map(|(slot, it, _)| with_added(slot, it).0).peekable();
            return match stored {
                _ if puzzles.peek().is_none() => Ok(()),
                Some(file) => write_over(&file.input.form, self.format, &about, puzzles, out),
                None => Writer::new(self.format, about).write(puzzles, out).map(drop),
            };
        };
        let (file, slots): (_, Box<dyn Iterator<Item = _>>) = match &self.stored {
            Some((file, slots)) => (file, Box::new(slots.iter().copied())),
            None => (&self.inputs.files[own], Box::new(self.inputs.slots_of(own).map(Some))),
        };
        let puzzles = slots.zip(file.puzzles()).map(|(slot, puzzle)| with_added(slot, puzzle));
        match self.format {
            Format::Json => {
                file.input.form.write(out, |out| write_json_over(&file.input.text, puzzles, out))
            }
            format => {
                write_over(&file.input.form, format, &file.about, puzzles.map(|it| it.0), out)
            }
        }
    }
}

impl Document for LevelFile<'_> {
    fn merge(&mut self, path: &Path) -> Result<()> {
        let mut reading: Reading = self.inputs.reading.clone();
        reading.decoding = if self.own.is_some() { reading.decoding } else { Decoding::default() };
        let file = InputFile::read(path, &reading)?;
        let puzzles = file.puzzles();
        let keeps_json = self.format == Format::Json && puzzles.own_format() == Some(Format::Json);
        match why_no_solutions(&puzzles) {
            Some(cause) if !keeps_json => bail!(cause),
            None if self.format == Format::Json => bail!("it is no longer JSON"),
            _ => {}
        }
        if let Some(limits) = &reading.limits {
            let levels =
                self.inputs.files.iter().map(InputFile::count).sum::<usize>() + file.count();
            limits.check_room(levels * BYTES_TO_PLACE, "merging it")?;
        }
        // Whose the levels are depends on what the file says of itself.
        self.stored = Some((file, Vec::new()));
        let slots = self.stored.as_ref().map(|(file, _)| self.slots_of(file));
        self.stored.iter_mut().zip(slots).for_each(|(stored, slots)| stored.1 = slots);
        Ok(())
    }

    fn write(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let mut withdrawn = Vec::new();
        self.write_with(out, &mut withdrawn).map(|()| self.withdrawn = withdrawn)
    }
}

impl ResultFile for LevelFile<'_> {
    fn recall(&self, each: &mut dyn FnMut(Recalled<'_>)) {
        let mut recall = |entry: Entry<'_>, stored: Option<Puzzle>| {
            let level = entry.level();
            let puzzle = stored.as_ref().unwrap_or(&entry.puzzle);
            let results = level.as_ref().map(|level| puzzle.results_on(level)).unwrap_or_default();
            let games = stored.map(|puzzle| puzzle.saved_games).unwrap_or_default();
            each(Recalled { entry, level, results, games });
        };
        match self.own {
            Some(own) => self.inputs.entries_of(own).for_each(|entry| recall(entry, None)),
            None => self
                .joined()
                .filter_map(|(_, it, entry)| Some((entry?, it)))
                .for_each(|(entry, it)| recall(entry, Some(it))),
        }
    }

    fn add(&mut self, slot: usize, _: Option<&Level>, report: &Report) {
        let mut results = super::Results::default();
        let added = self.added.entry(slot).or_default();
        added.drain(..).chain([report.clone()]).for_each(|report| results.add(report));
        *added = results.iter().cloned().collect();
    }

    fn take_withdrawn(&mut self) -> Vec<(String, String)> {
        std::mem::take(&mut self.withdrawn)
    }
}
