//! Text, JSON or LURD as the output of a run: a line a result.
//!
//! A stored line goes to a level that has its board's hash, wherever that level now stands. Format
//! version 1 has no hashes, so there a line goes to a level that its solution solves. Every other
//! line stays, after them all.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use grid_core::cli::{Decoding, Document, Limits, is_same_file};
use grid_core::text::printable;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Entry, Inputs, Recalled, ResultFile, Results, words};
use crate::format::SavedGame;
use crate::level::{BoardHash, Level};
use crate::report::{Report, Status, Wording, level_name};

/// The memory to load a file, for each of its bytes and for each of its lines.
const BYTES_TO_LOAD: (usize, usize) = (2, 250);
/// How many solutions without a hash are tried on one level. Those of moved levels keep their
/// order, so the right one is near the front.
const MOST_TRIES: usize = 1_000;

pub(crate) struct ResultLines<'a> {
    inputs: &'a Inputs,
    is_json: bool,
    by_slot: BTreeMap<usize, Vec<Box<str>>>,
    /// The lines about no level of the inputs.
    others: Vec<Box<str>>,
    /// Solutions from those, by the slot of the level that they may also solve.
    leads: FxHashMap<usize, Vec<Report>>,
    withdrawn: Vec<(String, String)>,
}

/// A line of JSON, with any fields that are not ours.
#[derive(Serialize, Deserialize)]
struct Line {
    #[serde(flatten)]
    report: Report,
    #[serde(flatten)]
    more: Map<String, Value>,
}

/// Where a stored line says that its level is.
struct Address {
    /// Whether its file is an input, or is gone and so may have been renamed to one.
    is_ours: bool,
    slot: Option<usize>,
    board: Option<BoardHash>,
}

impl<'a> ResultLines<'a> {
    pub fn new(inputs: &'a Inputs, is_json: bool) -> Self {
        let (by_slot, others, leads, withdrawn) = Default::default();
        Self { inputs, is_json, by_slot, others, leads, withdrawn }
    }

    /// Whether a file holds results in text or JSON, and nothing else.
    pub fn holds_only_results(path: &Path, limits: Option<&Limits>) -> Result<bool> {
        let text = Decoding::default().read_within(Some(path), limits)?.text;
        let is_result = |line: &str| match serde_json::from_str::<Line>(line) {
            Ok(line) => line.more.is_empty(),
            // A remark at the end of a line would hide these from the reader.
            Err(_) => words::read_line(line).is_some_and(|it| {
                it.status == Status::Invalid
                    || line.ends_with(" s")
                    || it.board_hash.is_some()
                    || it.solution.is_some()
            }),
        };
        Ok(text.lines().all(|line| line.is_empty() || is_result(line)))
    }

    fn read(&self, line: &str) -> Option<Report> {
        if self.is_json { serde_json::from_str(line).ok() } else { words::read_line(line) }
    }

    /// In JSON it keeps the other fields of the `old` lines that it takes the place of.
    fn line<'t>(&self, report: Report, old: impl Iterator<Item = &'t str>) -> Box<str> {
        if !self.is_json {
            let names_file =
                self.inputs.are_several() || report.file != self.inputs.files[0].input.name;
            return format!("{}: {}", report.name(names_file), report.in_words(Wording::Stored))
                .into();
        }
        let more =
            old.filter_map(|it| serde_json::from_str::<Line>(it).ok()).flat_map(|it| it.more);
        serde_json::to_string(&Line { report, more: more.collect() }).expect("it is plain").into()
    }

    fn results_of<'t>(
        &self,
        lines: impl Iterator<Item = &'t str>,
        level: Option<&Level>,
    ) -> Results {
        let mut results = Results::default();
        for line in lines {
            results.add_stored(self.read(line).expect("it was read before"), line, level);
        }
        results
    }

    /// Merges into a slot's lines some more, and a `report`.
    fn update(
        &mut self,
        slot: usize,
        level: Option<&Level>,
        more: Vec<Box<str>>,
        report: Option<&Report>,
    ) {
        let mut lines = self.by_slot.remove(&slot).unwrap_or_default();
        let more: Vec<_> = more.into_iter().filter(|line| !lines.contains(line)).collect();
        lines.extend(more);
        if lines.len() > 1 || report.is_some() {
            let mut results = self.results_of(lines.iter().map(|it| &**it), level);
            report.into_iter().for_each(|report| results.add(report.clone()));
            let kept: Vec<_> = results.nested().filter_map(|(_, text)| text).collect();
            let gone = || lines.iter().map(|it| &**it).filter(|line| !kept.contains(line));
            let new = results
                .nested()
                .map(|(it, text)| text.map_or_else(|| self.line(it, gone()), Box::from));
            let new: Vec<_> = new.collect();
            let name = results
                .iter()
                .next()
                .map(|it| it.name(self.inputs.are_several()))
                .unwrap_or_default();
            self.withdrawn
                .extend(results.withdrawn.iter().map(|claim| (name.clone(), claim.clone())));
            lines = new;
        }
        self.by_slot.insert(slot, lines);
    }

    fn addresses(&self, lines: &[&str]) -> Result<Vec<Address>> {
        let mut files = FxHashMap::default();
        let address = |(number, line): (usize, &&str)| {
            let format = if self.is_json { "json" } else { "text" };
            let report = self
                .read(line)
                .with_context(|| format!("line {number} is not a result in --format {format}"))?;
            let (index, exists) = *files.entry(report.file.clone()).or_insert_with(|| {
                (self.input_named(&report.file), Path::new(&report.file).exists())
            });
            let slot = index
                .and_then(|index| self.inputs.slots_of(index).nth(report.level.checked_sub(1)?));
            Ok(Address { is_ours: index.is_some() || !exists, slot, board: report.board_hash })
        };
        (1..).zip(lines).filter(|(_, line)| !line.is_empty()).map(address).collect()
    }

    fn input_named(&self, name: &str) -> Option<usize> {
        let files = || self.inputs.files.iter();
        let index =
            files().position(|it| name == it.input.name || name == printable(&it.input.name));
        let index =
            index.or_else(|| files().position(|it| is_same_file(Some(&it.path), name.as_ref())));
        // The text of a run with one file does not name it.
        index.or(name.is_empty().then_some(0))
    }

    /// The slot of each line whose board the inputs have. Levels with one board keep their order.
    fn place_by_board(&self, addresses: &[Address]) -> Vec<Option<usize>> {
        let boards: Vec<_> = self
            .inputs
            .all_entries()
            .map(|it| it.puzzle.tiles().ok().as_ref().map(BoardHash::of))
            .collect();
        let in_place =
            |it: &Address| it.slot.filter(|&slot| it.board.is_some() && boards[slot] == it.board);
        let taken: FxHashSet<_> = addresses.iter().filter_map(in_place).collect();
        let is_astray = |it: &&Address| it.is_ours && in_place(it).is_none();
        let mut free: FxHashMap<_, VecDeque<usize>> = addresses
            .iter()
            .filter(is_astray)
            .filter_map(|it| Some((it.board?, VecDeque::new())))
            .collect();
        let untaken_first =
            [false, true].into_iter().flat_map(|it| (0..boards.len()).map(move |slot| (slot, it)));
        for (slot, _) in untaken_first.filter(|(slot, is_taken)| taken.contains(slot) == *is_taken)
        {
            boards[slot]
                .and_then(|it| free.get_mut(&it))
                .into_iter()
                .for_each(|it| it.push_back(slot));
        }
        // The lines of one level move together.
        let mut moved = FxHashMap::default();
        let mut place = |it: &Address| {
            let slots = free.get_mut(&it.board.filter(|_| it.is_ours)?)?;
            let next = || if slots.len() > 1 { slots.pop_front() } else { slots.front().copied() };
            *moved.entry((it.slot, it.board)).or_insert_with(next)
        };
        addresses.iter().map(|it| in_place(it).or_else(|| place(it))).collect()
    }

    /// The line, with the name that `entry` has now.
    fn renamed(&self, line: &str, entry: &Entry<'_>, is_in_place: bool) -> Box<str> {
        let report = self.read(line).expect("it was read before");
        let named = entry.name(report.clone());
        let is_right = is_in_place
            && report.name(false) == named.name(false)
            && !(report.file.is_empty() && self.inputs.are_several());
        if is_right { line.into() } else { self.line(named, [line].into_iter()) }
    }

    /// Keeps a line that is about no level of the inputs. If one of them has its name or its title,
    /// that level was edited: the line gives up its number, and its solution is worth a try.
    fn keep_other(&mut self, line: &str, address: &Address, levels: &Names) {
        let report = self.read(line).expect("it was read before");
        let name = level_name(report.level, report.title.as_deref());
        let by_place =
            address.slot.filter(|slot| !report.file.is_empty() || levels.names[slot] == name);
        let by_title = report.title.as_ref().and_then(|title| levels.titles.get(title)).copied();
        let by_title = by_title.filter(|_| address.is_ours);
        let by_board =
            report.board_hash.and_then(|hash| levels.boards.get(&hash)).into_iter().flatten();
        for slot in by_title.or(by_place).into_iter().chain(by_board.copied()) {
            self.leads.entry(slot).or_default().push(report.clone());
        }
        let is_former = by_place.or(by_title).is_some() && report.level != 0;
        let line = if is_former {
            self.line(Report { level: 0, ..report }, [line].into_iter())
        } else {
            line.into()
        };
        self.others.push(line);
    }
}

/// Of the inputs' levels, what the lines that are left may know them by.
#[derive(Default)]
struct Names {
    names: FxHashMap<usize, String>,
    titles: FxHashMap<String, usize>,
    boards: FxHashMap<BoardHash, Vec<usize>>,
}

impl Document for ResultLines<'_> {
    fn merge(&mut self, path: &Path) -> Result<()> {
        let limits = self.inputs.reading.limits.as_ref();
        let text = Decoding::default().read_within(Some(path), limits)?.text;
        let mut lines: Vec<_> = text.lines().collect();
        let bytes = text.len() * BYTES_TO_LOAD.0 + lines.len() * BYTES_TO_LOAD.1;
        limits.map_or(Ok(()), |limits| limits.check_room(bytes, "loading it"))?;
        let addresses = self.addresses(&lines)?;
        lines.retain(|line| !line.is_empty());

        let mut slots = self.place_by_board(&addresses);
        let mut by_slot = FxHashMap::<_, Vec<usize>>::default();
        for (at, address) in addresses.iter().enumerate() {
            let slot = slots[at].take().or(address.slot.filter(|_| address.board.is_none()));
            slot.into_iter().for_each(|slot| by_slot.entry(slot).or_default().push(at));
        }
        let is_unhashed = |&at: &usize| addresses[at].is_ours && addresses[at].board.is_none();
        let game = |at: usize| Some((at, self.read(lines[at])?.game()?));
        let unhashed: Vec<(usize, SavedGame)> =
            (0..lines.len()).filter(is_unhashed).filter_map(game).collect();
        let games: FxHashMap<_, _> = unhashed.iter().map(|(at, game)| (*at, game)).collect();

        // Each line to the level that it names, unless it has no hash and does not solve that.
        for entry in self.inputs.all_entries() {
            let Some(own) = by_slot.remove(&entry.slot) else { continue };
            let level = entry.puzzle.level().ok();
            let solves =
                |game: &&SavedGame| level.as_ref().is_some_and(|it| game.metrics_on(it).is_some());
            let own = own.into_iter().filter(|at| games.get(at).is_none_or(solves));
            let own = own.inspect(|&at| slots[at] = Some(entry.slot));
            let own = own
                .map(|at| self.renamed(lines[at], &entry, addresses[at].slot == Some(entry.slot)));
            self.update(entry.slot, level.as_ref(), own.collect(), None);
        }
        if slots.iter().all(Option::is_some) {
            return Ok(());
        }
        let mut astray: VecDeque<_> =
            unhashed.iter().filter(|(at, _)| slots[*at].is_none()).collect();
        let mut names = Names::default();
        for entry in self.inputs.all_entries() {
            let (slot, title) = (entry.slot, entry.puzzle.about.title.clone());
            names.names.insert(slot, level_name(entry.number, title.as_deref()));
            names.titles.extend(title.map(|title| (title, slot)));
            let Ok(level) = entry.puzzle.level() else { continue };
            names.boards.entry(BoardHash::of(level.tiles())).or_default().push(slot);
            let tries =
                astray.iter().take(if self.by_slot.contains_key(&slot) { 0 } else { MOST_TRIES });
            let found = tries.into_iter().position(|(_, game)| game.metrics_on(&level).is_some());
            if let Some(&(at, _)) = found.and_then(|place| astray.remove(place)) {
                slots[at] = Some(slot);
                self.update(slot, Some(&level), vec![self.renamed(lines[at], &entry, false)], None);
            }
        }
        for at in (0..lines.len()).filter(|&at| slots[at].is_none()) {
            self.keep_other(lines[at], &addresses[at], &names);
        }
        let mut seen = FxHashSet::default();
        self.others.retain(|line| seen.insert(line.clone()));
        Ok(())
    }

    fn write(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let lines = self.by_slot.values().flatten().chain(&self.others);
        lines.into_iter().try_for_each(|line| writeln!(out, "{line}"))
    }
}

impl ResultFile for ResultLines<'_> {
    fn recall(&self, each: &mut dyn FnMut(Recalled<'_>)) {
        for entry in self.inputs.entries() {
            let (level, slot) = (entry.level(), entry.slot);
            let lines = self.by_slot.get(&slot).into_iter().flatten().map(|line| &**line);
            let mut results = self.results_of(lines, level.as_ref().ok());
            let leads = self.leads.get(&slot).into_iter().flatten();
            let games = results
                .iter()
                .chain(leads.flat_map(Report::and_also))
                .filter_map(Report::game)
                .collect();
            let board = level.as_ref().ok().map(|level| BoardHash::of(level.tiles()));
            for copy in self
                .leads
                .get(&slot)
                .into_iter()
                .flatten()
                .filter(|it| it.board_hash.is_some() && it.board_hash == board)
            {
                results.add_stored(entry.name(copy.clone()), "", level.as_ref().ok());
            }
            each(Recalled { entry, level, results, games });
        }
    }

    fn add(&mut self, slot: usize, level: Option<&Level>, report: &Report) {
        match report.to {
            Some(_) => self.others.push(self.line(report.clone(), [].into_iter())),
            None => self.update(slot, level, Vec::new(), Some(report)),
        }
    }

    fn take_withdrawn(&mut self) -> Vec<(String, String)> {
        std::mem::take(&mut self.withdrawn)
    }
}

/// The moves alone, which name no level.
pub(crate) struct LurdLines<'a>(pub &'a Inputs, pub BTreeMap<usize, String>);

impl Document for LurdLines<'_> {
    fn can_merge(&self) -> bool {
        false
    }

    fn merge(&mut self, _: &Path) -> Result<()> {
        bail!("a line of LURD does not say which level it is for")
    }

    fn write(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.1.values().try_for_each(|line| writeln!(out, "{line}"))
    }
}

impl ResultFile for LurdLines<'_> {
    fn recall(&self, each: &mut dyn FnMut(Recalled<'_>)) {
        self.0.entries().map(Recalled::nothing).for_each(each);
    }

    fn add(&mut self, slot: usize, _: Option<&Level>, report: &Report) {
        self.1.insert(slot, report.solution.clone().unwrap_or_default());
    }

    fn take_withdrawn(&mut self) -> Vec<(String, String)> {
        Vec::new()
    }
}
