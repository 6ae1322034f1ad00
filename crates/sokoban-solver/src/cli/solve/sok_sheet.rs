//! `--format sok`: the levels themselves, with their old solutions and the new.
//!
//! Results are held as words. Each save reads the levels from their text again and adds the results
//! as they pass, which takes far less memory than holding the levels.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, bail};
use grid_core::cli::Input;
use grid_core::text::Form;
use rustc_hash::FxHashMap;
use sokoban_solver::{About, Format, Level, Puzzle, Reader, Writer};

use super::board_hash::BoardHash;
use super::inputs::{Entry, Inputs};
use super::notes::{add_games, store_result, stored_result};
use super::options::Options;
use super::record::{Record, Status};
use super::sheet::Sheet;
use super::words::Details;
use crate::cli::autosave::Document;
use crate::cli::source::{reader, why_no_solutions, write_over};

/// The memory to load an output that is not the input, for each of its bytes.
const BYTES_TO_LOAD: usize = 7;

pub struct SokSheet<'a> {
    inputs: &'a Inputs<'a>,
    options: &'a Options,
    /// By slot, [in full](Record::in_full).
    results: BTreeMap<usize, Box<str>>,
    levels: Levels,
}

/// Which levels are written.
enum Levels {
    /// The output is the input, so all of them.
    Input,
    /// The same, after another program changed it. Each has the slot that its board had.
    ChangedInput(Input, Vec<Option<usize>>),
    /// The selected ones, and those that the output already had, by slot. A board that the input
    /// lacks has a slot past its end.
    Selected { about: About, form: Form, held: BTreeMap<usize, Puzzle> },
}

/// The slots that have each board.
struct Slots(FxHashMap<Option<BoardHash>, VecDeque<usize>>);

impl Slots {
    /// Of two equal boards, the selected one is the likelier to be meant if `selected_first`.
    fn of(inputs: &Inputs<'_>, selected_first: bool) -> Self {
        let boards = inputs.entries().map(|entry| {
            (selected_first && !entry.is_selected, entry.slot, BoardHash::of_puzzle(&entry.puzzle))
        });
        let mut boards: Vec<_> = boards.collect();
        boards.sort_unstable();
        let mut slots = Self(FxHashMap::default());
        boards
            .into_iter()
            .for_each(|(_, slot, hash)| slots.0.entry(hash).or_default().push_back(slot));
        slots
    }

    fn take(&mut self, puzzle: &Puzzle) -> Option<usize> {
        self.0.get_mut(&BoardHash::of_puzzle(puzzle))?.pop_front()
    }
}

impl<'a> SokSheet<'a> {
    pub fn new(inputs: &'a Inputs<'a>, options: &'a Options) -> Self {
        let selected =
            |about| Levels::Selected { about, form: Form::default(), held: BTreeMap::new() };
        let levels = match &inputs.files[..] {
            [file] if options.writes_over(&file.path) => Levels::Input,
            [file] => selected(file.about.clone()),
            _ => selected(About::default()),
        };
        Self { inputs, options, results: BTreeMap::new(), levels }
    }

    fn is_in_place(&self) -> bool {
        !matches!(self.levels, Levels::Selected { .. })
    }

    fn with_result(&self, slot: Option<usize>, mut puzzle: Puzzle) -> Puzzle {
        if let Some(text) = slot.and_then(|slot| self.results.get(&slot)) {
            let record = Record::from_words(text).expect("a record's words read back");
            store_result(&mut puzzle, &record, record.words_in(text));
        }
        puzzle
    }

    /// A run of several files has no one author, so each level carries its own.
    fn credited(&self, Entry { file, mut puzzle, .. }: Entry<'_>) -> Puzzle {
        if self.inputs.files.len() > 1 {
            puzzle.inherit(&file.about);
        }
        puzzle
    }
}

impl Sheet for SokSheet<'_> {
    fn load(&mut self, path: &Path) -> Result<()> {
        if self.is_in_place() {
            return Ok(());
        }
        let bytes = path.metadata()?.len() as usize;
        self.options.limits.check_room(bytes * BYTES_TO_LOAD, "loading it")?;
        self.merge(path)
    }

    fn earlier(&self, job: &Entry<'_>, level: &Level) -> Option<Record> {
        match &self.levels {
            Levels::Selected { held, .. } => stored_result(held.get(&job.slot)?, level),
            _ => stored_result(&job.puzzle, level),
        }
    }

    fn set(&mut self, slot: usize, record: &Record) -> bool {
        // Only `--resume` has a use for a note that nothing was gained.
        let is_idle = record.and_also().all(|it| it.gain() == Some([0; 6]))
            && self.is_in_place()
            && !self.options.resume;
        if is_idle || matches!(record.status, Status::Invalid | Status::Interrupted) {
            return !self.is_in_place();
        }
        // It needs the effort of an open search only, and the time only if that ended it.
        let is_open =
            (!record.is_proven() || record.also.is_some()) && record.status != Status::Unsolvable;
        let timed_out = self.options.limits.time().is_some_and(|limit| record.has_run_for(limit));
        let details = Details { nodes: is_open, time: is_open && timed_out, board: true };
        self.results.insert(slot, record.in_full(details).into());
        true
    }

    fn line(&self, _: &Record) -> Option<String> {
        None
    }

    fn bytes_a_level(&self) -> usize {
        250
    }
}

impl Document for SokSheet<'_> {
    fn merge(&mut self, path: &Path) -> Result<()> {
        let decoding = if self.is_in_place() { self.options.decoding } else { Default::default() };
        let input = decoding.read(Some(path))?;
        let puzzles = reader(&input)?;
        if let Some(cause) = why_no_solutions(&puzzles) {
            bail!(cause);
        }
        let mut slots = Slots::of(self.inputs, !self.is_in_place());
        let Levels::Selected { about, form, held } = &mut self.levels else {
            let slots = puzzles.map(|puzzle| slots.take(&puzzle)).collect();
            self.levels = Levels::ChangedInput(input, slots);
            return Ok(());
        };
        if *puzzles.about() != About::default() {
            *about = puzzles.about().clone();
        }
        *form = input.form.clone();
        let mut spare_slot = self.inputs.levels();
        for (&slot, puzzle) in held.range(spare_slot..) {
            slots.0.entry(BoardHash::of_puzzle(puzzle)).or_default().push_back(slot);
            spare_slot = slot + 1;
        }
        for (spare_slot, mut puzzle) in (spare_slot..).zip(puzzles) {
            let slot = slots.take(&puzzle).unwrap_or(spare_slot);
            add_games(&mut puzzle, held.remove(&slot).map(|it| it.saved_games).unwrap_or_default());
            held.insert(slot, puzzle);
        }
        for job in self.inputs.jobs() {
            if let Some(puzzle) = held.get_mut(&job.slot) {
                add_games(puzzle, job.puzzle.saved_games);
            }
        }
        Ok(())
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut write_in_place = |input: &Input, slots: &mut dyn Iterator<Item = Option<usize>>| {
            let puzzles = Reader::new(&input.text).map_err(io::Error::other)?;
            let about = puzzles.about().clone();
            let puzzles = slots.zip(puzzles).map(|(slot, puzzle)| self.with_result(slot, puzzle));
            write_over(&input.form, Format::Sok, &about, puzzles, out)
        };
        match &self.levels {
            Levels::Input => write_in_place(&self.inputs.files[0].input, &mut (0..).map(Some)),
            Levels::ChangedInput(input, slots) => write_in_place(input, &mut slots.iter().copied()),
            Levels::Selected { about, form, held } => {
                let known = self.inputs.entries().filter_map(|entry| {
                    let (slot, earlier) = (entry.slot, held.get(&entry.slot).cloned());
                    let puzzle =
                        earlier.or_else(|| entry.is_selected.then(|| self.credited(entry)));
                    Some(self.with_result(Some(slot), puzzle?))
                });
                let others = held.range(self.inputs.levels()..).map(|(_, puzzle)| puzzle.clone());
                let writer = Writer::new(Format::Sok, about.clone());
                form.write(out, |out| writer.write(known.chain(others), out).map(drop))
            }
        }
    }
}
