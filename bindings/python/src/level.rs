//! `Level`, and its squares as bytes.

use pyo3::prelude::*;
use pyo3::types::PyType;
use sokoban_solver::draw::{Drawing, Format};
use sokoban_solver::{self as solver, Direction, Grid, Opening, SavedGame, Size, Solution, Tile};

use crate::convert::{bad_input, named, pairs};

const PICTURES: [(&str, Format); 4] =
    [("svg", Format::Svg), ("png", Format::Png), ("gif", Format::Gif), ("html", Format::Html)];

/// A valid board: enclosed, with one player and as many boxes as goals.
///
/// `text` has one level, in any format. Cells are `(row, column)`, from 0.
#[pyclass(frozen, eq, hash, module = "sokoban_solver")]
#[derive(PartialEq, Eq, Hash)]
pub struct Level(pub solver::Level);

#[pymethods]
impl Level {
    #[new]
    fn new(text: &str) -> PyResult<Self> {
        only_puzzle(text)?.level().map(Self).map_err(bad_input)
    }

    /// The same for every turned, mirrored or decorated copy.
    #[getter]
    fn id(&self) -> String {
        self.0.id().to_string()
    }

    #[getter]
    fn width(&self) -> usize {
        self.0.size().width
    }

    #[getter]
    fn height(&self) -> usize {
        self.0.size().height
    }

    #[getter]
    fn player(&self) -> (usize, usize) {
        pairs([self.0.player()])[0]
    }

    #[getter]
    fn boxes(&self) -> Vec<(usize, usize)> {
        pairs(self.0.boxes())
    }

    #[getter]
    fn goals(&self) -> Vec<(usize, usize)> {
        pairs(self.0.goals())
    }

    /// The position after some LURD moves. An illegal one raises ValueError.
    fn play(&self, moves: &str) -> PyResult<Self> {
        let opening = Opening::new(&self.0, directions(moves)?).map_err(bad_input)?;
        Ok(Self(opening.position().clone()))
    }

    /// The content of an "svg", "png", "gif" or "html" file. The last two play the `solution`.
    #[pyo3(signature = (format, solution = None))]
    fn draw(&self, py: Python, format: &str, solution: Option<&str>) -> PyResult<Vec<u8>> {
        let (format, mut file) = (named("format", format, &PICTURES)?, Vec::new());
        let mut drawing = Drawing::new(self.0.clone());
        if let Some(moves) = solution {
            let solution = Solution::replay(&self.0, directions(moves)?).map_err(bad_input)?;
            drawing = drawing.with_solution(solution);
        }
        py.detach(|| drawing.write(format, &mut file))?;
        Ok(file)
    }

    /// An XSB character for every square, row by row.
    fn _squares(&self) -> Vec<u8> {
        self.0.tiles().cells().iter().map(|tile| tile.symbol() as u8).collect()
    }

    #[classmethod]
    fn _from_squares(_: &Bound<PyType>, squares: &[u8], width: usize) -> PyResult<Self> {
        from_squares(squares, width).map(Self).map_err(bad_input)
    }

    pub fn _repr_svg_(&self, py: Python) -> PyResult<String> {
        Ok(String::from_utf8(self.draw(py, "svg", None)?)?)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
        let level = this.get();
        Ok((this.get_type().getattr("_from_squares")?, (level._squares(), level.width())))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Level({:?})", self.0.to_string())
    }
}

pub fn only_puzzle(text: &str) -> PyResult<solver::Puzzle> {
    let mut puzzles = text.parse::<solver::Collection>().map_err(bad_input)?.puzzles;
    match puzzles.len() {
        1 => Ok(puzzles.remove(0)),
        many => Err(bad_input(format!("the text has {many} levels: use Collection.parse"))),
    }
}

/// The level with these XSB characters, row by row.
fn from_squares(squares: &[u8], width: usize) -> Result<solver::Level, String> {
    let tiles = squares.iter().map(|&square| Tile::from_symbol(square.into()));
    let tiles: Vec<Tile> = tiles.collect::<Option<_>>().ok_or("a square is not XSB")?;
    if width == 0 || !tiles.len().is_multiple_of(width) {
        return Err("the board is not a rectangle of squares".into());
    }
    let size = Size::new(width, tiles.len() / width);
    solver::Level::new(Grid::from_cells(size, tiles)).map_err(|error| error.to_string())
}

/// Reads LURD. No letters are no steps, which is how a solved level is solved.
pub fn directions(moves: &str) -> PyResult<Vec<Direction>> {
    let steps = moves.parse::<SavedGame>().and_then(|game| game.steps()).map_err(bad_input)?;
    Ok(steps.iter().map(|step| step.direction).collect())
}
