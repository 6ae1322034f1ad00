//! `Puzzle`, and level files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use grid_core::cli::{Decoding, Destination, Output, is_same_file};
use grid_core::text::{Decoded, Encoding, TextError};
use pyo3::prelude::*;
use pyo3::types::PyType;
use sokoban_solver::report::Report;
use sokoban_solver::store::{InputFile, Inputs, Reading, write_levels};
use sokoban_solver::{self as solver, About, Format, Reader, SavedGame, Solution, Writer};

use crate::convert::{bad_input, file_error, from_json, named};
use crate::level::{Level, directions, only_puzzle};

const FORMATS: [(&str, Format); 7] = [
    ("sok", Format::Sok),
    ("xsb", Format::Xsb),
    ("slc", Format::Slc),
    ("rle", Format::Rle),
    ("json", Format::Json),
    ("jsonl", Format::Json),
    ("boxoban", Format::Boxoban),
];

/// A title, an author and notes.
type Heading = (Option<String>, Option<String>, String);

/// An entry of a level file: a board, valid or not, with its text and its stored moves.
#[pyclass(frozen, module = "sokoban_solver")]
pub struct Puzzle {
    entry: solver::Puzzle,
    /// The path that it was read from.
    #[pyo3(get)]
    file: Option<String>,
    /// Its place there, from 1.
    #[pyo3(get)]
    number: usize,
}

/// A level, or a forged level or a result, which has one.
#[derive(FromPyObject)]
enum GivenLevel {
    Bare(Py<Level>),
    Within { board: Py<Level> },
}

#[pymethods]
impl Puzzle {
    #[new]
    #[pyo3(signature = (level, *, title = None, author = None, notes = ""))]
    fn new(level: GivenLevel, title: Option<String>, author: Option<String>, notes: &str) -> Self {
        let (GivenLevel::Bare(board) | GivenLevel::Within { board }) = level;
        let mut entry = solver::Puzzle::new(&board.get().0);
        entry.about = about((title, author, notes.into()));
        Self { entry, file: None, number: 1 }
    }

    /// Reads a text that has one level, in any format.
    #[staticmethod]
    fn parse(text: &str) -> PyResult<Self> {
        Ok(Self { entry: only_puzzle(text)?, file: None, number: 1 })
    }

    /// The board. An invalid one raises ValueError, with its place in the file.
    #[getter]
    fn level(&self) -> PyResult<Level> {
        self.entry.level().map(Level).map_err(|error| fault_in(self.file.as_deref(), error))
    }

    #[getter]
    fn title(&self) -> Option<&str> {
        self.entry.about.title.as_deref()
    }

    #[getter]
    fn author(&self) -> Option<&str> {
        self.entry.about.author.as_deref()
    }

    #[getter]
    fn notes(&self) -> &str {
        &self.entry.about.notes
    }

    /// Its stored moves as they were written. They are not checked, and may be unfinished games.
    #[getter]
    fn solutions(&self) -> Vec<String> {
        self.entry.saved_games.iter().map(SavedGame::written).collect()
    }

    /// A copy that also stores this solution. A wrong one raises ValueError.
    fn with_solution(&self, solution: &str) -> PyResult<Self> {
        let solution = Solution::replay(&self.level()?.0, directions(solution)?);
        let mut entry = self.entry.clone();
        entry.add_game(SavedGame::from(&solution.map_err(bad_input)?));
        Ok(Self { entry, file: self.file.clone(), number: self.number })
    }

    /// A copy that also stores a result of this board, with its solutions and what it proves.
    fn with_result(&self, result: &Bound<PyAny>) -> PyResult<Self> {
        if *result.getattr("board")?.cast::<Level>()?.get() != self.level()? {
            return Err(bad_input("the result is for another board"));
        }
        let report: Report = from_json(&result.call_method0("json")?.extract::<String>()?)?;
        let mut entry = self.entry.clone();
        entry.add_results(&[report]);
        Ok(Self { entry, file: self.file.clone(), number: self.number })
    }

    #[classmethod]
    fn _from_json(
        _: &Bound<PyType>,
        text: &str,
        file: Option<String>,
        number: usize,
    ) -> PyResult<Self> {
        Ok(Self { file, number, ..Self::parse(text)? })
    }

    fn _repr_svg_(&self, py: Python) -> Option<String> {
        self.level().ok()?._repr_svg_(py).ok()
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
        let puzzle = this.get();
        let state = (puzzle.json()?, puzzle.file.clone(), puzzle.number);
        Ok((this.get_type().getattr("_from_json")?, state))
    }

    fn __eq__(&self, other: &Self) -> PyResult<bool> {
        Ok(self.json()? == other.json()?)
    }

    fn __repr__(&self) -> String {
        self.title().map_or("<Puzzle>".into(), |title| format!("<Puzzle {title:?}>"))
    }
}

impl Puzzle {
    fn json(&self) -> PyResult<String> {
        Ok(write(Format::Json, About::default(), [&self.entry])?.0)
    }
}

/// What a file says about itself, and its puzzles.
#[pyfunction]
pub fn read_collection(
    py: Python,
    content: Vec<u8>,
    encoding: Option<&str>,
    name: Option<&str>,
) -> PyResult<(Heading, Vec<Puzzle>)> {
    let encoding = encoding_named(encoding)?;
    let read = || Reader::new(&Decoded::new(content, encoding)?.text).map(solver::Collection::from);
    let file = py.detach(read).map_err(|error| fault_in(name, error))?;
    let About { title, author, notes, .. } = file.about;
    let puzzle = |(entry, number)| Puzzle { entry, file: name.map(str::to_owned), number };
    Ok(((title, author, notes), file.puzzles.into_iter().zip(1..).map(puzzle).collect()))
}

/// The text of a file, and a sentence for each kind of thing that it leaves out.
#[pyfunction]
pub fn collection_text(
    heading: Heading,
    puzzles: Vec<Py<Puzzle>>,
    format: &str,
) -> PyResult<(String, Vec<String>)> {
    let puzzles = puzzles.iter().map(|puzzle| &puzzle.get().entry);
    write(named("format", format, &FORMATS)?, about(heading), puzzles)
}

/// Writes a file as `convert` does, and gives the same sentences. `encoding` is that which the
/// puzzles were read in.
#[pyfunction]
pub fn write_collection(
    py: Python,
    heading: Heading,
    puzzles: Vec<Py<Puzzle>>,
    path: PathBuf,
    format: Option<&str>,
    encoding: Option<&str>,
    force: bool,
) -> PyResult<Vec<String>> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let format = match format {
        Some(format) => named("format", format, &FORMATS)?,
        None => named("format", &extension, &FORMATS).unwrap_or_default(),
    };
    let reading = reading(encoding)?;
    let puzzles = || puzzles.iter().map(Py::get);
    let write = || {
        let sources: BTreeSet<_> = puzzles().filter_map(|puzzle| puzzle.file.as_ref()).collect();
        let is_source = sources.iter().any(|file| is_same_file(Some(Path::new(file)), &path));
        let source = is_source.then(|| InputFile::read(&path, &reading).ok()).flatten();
        let files = Vec::from_iter(source);
        let inputs = Inputs { files, errors: Vec::new(), skipped: Vec::new(), reading };
        let destination = Destination::new("sokoban_solver", Output::open(Some(&path))?, force);
        let entries = puzzles().map(|puzzle| puzzle.entry.clone());
        write_levels(&inputs, &destination, format, about(heading), entries)
    };
    py.detach(write).map_err(file_error)
}

pub fn reading(encoding: Option<&str>) -> PyResult<Reading> {
    Ok(Reading { decoding: Decoding::new(encoding_named(encoding)?), ..Reading::default() })
}

fn encoding_named(name: Option<&str>) -> PyResult<Option<Encoding>> {
    name.map(str::parse).transpose().map_err(bad_input)
}

fn write<'a>(
    format: Format,
    about: About,
    puzzles: impl IntoIterator<Item = &'a solver::Puzzle>,
) -> PyResult<(String, Vec<String>)> {
    let mut file = Vec::new();
    let losses = Writer::new(format, about).write(puzzles, &mut file).map_err(bad_input)?;
    Ok((String::from_utf8(file)?, losses))
}

fn fault_in(file: Option<&str>, error: TextError) -> PyErr {
    bad_input(file.into_iter().fold(error, TextError::in_file))
}

fn about(heading: Heading) -> About {
    let mut about = About::default();
    (about.title, about.author, about.notes) = heading;
    about
}
