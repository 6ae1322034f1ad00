//! The level files of a command. Only their text is held, and each pass reads the levels anew.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fs, io};

use anyhow::{Result, anyhow};
use grid_core::cli::{Decoding, Input, Limits, Revision};
use grid_core::text::TextError;

use crate::format::{About, Puzzle, Reader};
use crate::level::Level;
use crate::report::Report;
use crate::session::{Selection, Shard};

/// In a folder, a file whose name ends so must hold levels.
const LEVEL_EXTENSIONS: [&str; 4] = ["sok", "xsb", "slc", "rle"];
/// And one whose name ends so may.
const OTHER_EXTENSIONS: [&str; 6] = ["txt", "json", "jsonl", "xml", "lev", ""];

/// How to read level files, and which of their levels are wanted.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// Their encoding.
    pub decoding: Decoding,
    /// The limit on memory that they must fit, if there is one.
    pub limits: Option<Limits>,
    /// The levels of each file.
    pub selection: Selection,
    /// A part of all those.
    pub shard: Option<Shard>,
}

/// Some level files. One that cannot be read does not cost the others.
#[derive(Debug)]
pub struct Inputs {
    /// Those that were read, in order.
    pub files: Vec<InputFile>,
    /// Why each of the others was not.
    pub errors: Vec<TextError>,
    /// The files in folders that hold no levels.
    pub skipped: Vec<PathBuf>,
    /// How they were read.
    pub reading: Reading,
}

/// One of the [`Inputs`].
#[derive(Debug)]
pub struct InputFile {
    /// `-` for standard input.
    pub path: PathBuf,
    /// Its name and its text.
    pub input: Input,
    /// What it says about itself.
    pub about: About,
    /// The state of the file before it was read.
    pub(crate) revision: Revision,
    count: OnceLock<usize>,
}

/// A level of the [`Inputs`].
#[derive(Clone, Debug)]
pub struct Entry<'a> {
    /// The file that it is in.
    pub file: &'a InputFile,
    /// Its place there, from 1.
    pub number: usize,
    /// Its place among the levels of all the files, from 0.
    pub slot: usize,
    /// The board, with its text and its games.
    pub puzzle: Puzzle,
}

impl Inputs {
    /// Reads files, and all level files under folders. `-`, or no path, is standard input.
    ///
    /// # Errors
    /// If none can be read, or a level is selected that none has.
    pub fn read(paths: &[PathBuf], reading: Reading) -> Result<Self> {
        let mut inputs =
            Self { files: Vec::new(), errors: Vec::new(), skipped: Vec::new(), reading };
        let standard_input = ["-".into()];
        for path in if paths.is_empty() { &standard_input } else { paths } {
            match path.is_dir() {
                true => inputs.add_folder(path),
                // An empty shard leaves an empty file, to be joined with the others.
                false if paths.len() > 1 && path.is_file() && Revision::of(path).bytes() == 0 => {}
                false => inputs.add(InputFile::read(path, &inputs.reading)),
            }
        }
        if inputs.files.is_empty() {
            let errors: Vec<_> = inputs.errors.iter().map(ToString::to_string).collect();
            return Err(match errors.is_empty() {
                true => anyhow!("there is no level file in {}", paths[0].display()),
                false => anyhow!(errors.join("\n")),
            });
        }
        let most = || inputs.files.iter().map(InputFile::count).max().unwrap_or(0);
        inputs.reading.selection.check(most).map_err(anyhow::Error::msg)?;
        Ok(inputs)
    }

    /// Whether a level's name needs its file's.
    pub fn are_several(&self) -> bool {
        self.files.len() + self.errors.len() > 1
    }

    /// How many levels are selected.
    pub fn count(&self) -> usize {
        self.shard().len()
    }

    /// The selected levels, in order.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> + Send {
        let picked =
            self.all_entries().filter(|it| self.reading.selection.rank(it.number).is_some());
        let shard = self.reading.shard.map_or(0..usize::MAX, |_| self.shard());
        picked.take(shard.end).skip(shard.start)
    }

    /// The same, with each file's in the order in which the selection names them.
    pub fn entries_as_asked(&self) -> Box<dyn Iterator<Item = Entry<'_>> + '_> {
        let selection = &self.reading.selection;
        if selection.is_in_order() {
            return Box::new(self.entries());
        }
        let mut entries: Vec<_> = self.entries().collect();
        entries.sort_by_key(|it| (it.slot + 1 - it.number, selection.rank(it.number)));
        Box::new(entries.into_iter())
    }

    /// Every level, selected or not.
    pub(crate) fn all_entries(&self) -> impl Iterator<Item = Entry<'_>> + Send {
        let puzzles = self.files.iter().flat_map(|file| {
            (1..).zip(file.puzzles()).map(move |(number, puzzle)| (file, number, puzzle))
        });
        puzzles.enumerate().map(|(slot, (file, number, puzzle))| Entry {
            file,
            number,
            slot,
            puzzle,
        })
    }

    /// The slots of the levels of one file.
    pub(crate) fn slots_of(&self, index: usize) -> Range<usize> {
        let first: usize = self.files[..index].iter().map(InputFile::count).sum();
        first..first + self.files[index].count()
    }

    /// The selected levels of one file.
    pub(crate) fn entries_of(&self, index: usize) -> impl Iterator<Item = Entry<'_>> {
        let (file, first, shard) = (&self.files[index], self.slots_of(index).start, self.shard());
        let before: usize = self.files[..index].iter().map(|file| self.picked_in(file)).sum();
        let picked =
            (1..).zip(file.puzzles()).filter(|it| self.reading.selection.rank(it.0).is_some());
        let picked = (before..).zip(picked).filter(move |(place, _)| shard.contains(place));
        picked.map(move |(_, (number, puzzle))| Entry {
            file,
            number,
            slot: first + number - 1,
            puzzle,
        })
    }

    fn picked_in(&self, file: &InputFile) -> usize {
        (1..=file.count()).filter_map(|number| self.reading.selection.rank(number)).count()
    }

    /// Which of the levels that the selection picks are in the shard.
    fn shard(&self) -> Range<usize> {
        let picked = self.files.iter().map(|file| self.picked_in(file)).sum();
        self.reading.shard.map_or(0..picked, |shard| shard.of(picked))
    }

    fn add(&mut self, file: Result<InputFile, TextError>) {
        match file {
            Ok(file) => self.files.push(file),
            Err(error) => self.errors.push(error),
        }
    }

    /// Hidden files and links to folders are passed over.
    fn add_folder(&mut self, folder: &Path) {
        let listed = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let unlisted = |error| TextError::new(format!("cannot be read: {error}"));
        let mut entries = match listed {
            Ok(entries) => entries,
            Err(error) => return self.add(Err(unlisted(error).in_file(folder.to_string_lossy()))),
        };
        entries.retain(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
        entries.sort_by_key(fs::DirEntry::file_name);
        for entry in entries {
            let path = entry.path();
            let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
            let is_in = |list: &[&str]| path.is_file() && list.iter().any(|&it| extension == it);
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                self.add_folder(&path);
            } else if is_in(&LEVEL_EXTENSIONS) && Revision::of(&path).bytes() > 0 {
                self.add(InputFile::read(&path, &self.reading));
            } else {
                let file = is_in(&OTHER_EXTENSIONS).then(|| InputFile::read(&path, &self.reading));
                match file.and_then(Result::ok) {
                    Some(file) => self.files.push(file),
                    None => self.skipped.push(path),
                }
            }
        }
    }
}

impl InputFile {
    /// # Errors
    /// If it cannot be read, does not fit in the memory, or holds no level.
    pub fn read(path: &Path, reading: &Reading) -> Result<Self, TextError> {
        let revision = Revision::of(path);
        let input = reading.decoding.read_within(Some(path), reading.limits.as_ref())?;
        let about = Reader::new(&input.text).map_err(|it| it.in_file(&input.name))?.about().clone();
        Ok(Self { path: path.to_owned(), input, about, revision, count: OnceLock::new() })
    }

    /// Its puzzles, one at a time.
    pub fn puzzles(&self) -> Reader<'_> {
        Reader::new(&self.input.text).expect("this text was read before")
    }

    /// How many puzzles it has.
    pub fn count(&self) -> usize {
        *self.count.get_or_init(|| self.puzzles().count())
    }
}

impl Entry<'_> {
    /// # Errors
    /// The board's fault, with the name of its file.
    pub fn level(&self) -> Result<Level, TextError> {
        self.puzzle.level().map_err(|error| error.in_file(&self.file.input.name))
    }

    /// A report that says only which level it is about.
    pub fn named(&self) -> Report {
        self.name(Report::default())
    }

    pub(crate) fn name(&self, mut report: Report) -> Report {
        report.also = report.also.map(|also| self.name(*also).into());
        let (file, title) = (self.file.input.name.clone(), self.puzzle.about.title.clone());
        Report { file, level: self.number, title, ..report }
    }
}
