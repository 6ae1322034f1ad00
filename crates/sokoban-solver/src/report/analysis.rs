//! The analysis of one level, as JSON and as text.

use std::fmt::{self, Write};

use grid_core::Position;
use grid_core::text::{TextError, printable};
use serde::Serialize;

use super::search::pairs;
use super::{LimitMet, Status, counted, level_name};
use crate::analysis::Analysis;
use crate::level::{Level, Tile};

/// A line of `analyze --format json`. It displays as `analyze` prints it. Cells are a row and a
/// column, from 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct AnalysisReport {
    /// The file that the level is in.
    pub file: String,
    /// Its place there, from 1.
    pub level: usize,
    /// Its title.
    pub title: Option<String>,
    /// The same for every copy of the level.
    pub id: Option<String>,
    /// Null if the level is invalid, or a limit came first.
    pub solvable: Option<bool>,
    /// Why it is unsolvable, in a fixed word.
    pub reason: Option<String>,
    /// The boxes or goals at fault.
    pub cells: Option<Vec<[usize; 2]>>,
    /// The floor from which a box can reach no goal.
    pub dead_squares: Option<Vec<[usize; 2]>>,
    /// Floor that can be walled without changing the fewest pushes.
    pub unused_floor: Option<Vec<[usize; 2]>>,
    /// Boxes that need never move.
    pub idle_boxes: Option<Vec<[usize; 2]>>,
    /// How hard it is.
    pub difficulty: Option<u32>,
    /// The fewest pushes found.
    pub pushes: Option<u32>,
    /// Whether those are proven the fewest.
    pub optimal: Option<bool>,
    /// The limit that cut the analysis short.
    pub limit: Option<LimitMet>,
    /// The fault of an invalid level, or why one is unsolvable.
    pub error: Option<String>,
    #[serde(skip)]
    words: String,
}

impl AnalysisReport {
    /// `was_interrupted` says that it was not the time limit that stopped the `analysis`, if
    /// anything did.
    pub fn new(level: &Level, analysis: &Analysis, was_interrupted: bool) -> Self {
        let (cause, solution) = (analysis.cause.as_ref(), analysis.solution.as_ref());
        let limit = analysis.limit.map(|limit| LimitMet::new(limit, !was_interrupted));
        let mut words = String::new();
        write_words(level, analysis, limit, &mut words).expect("a string takes any write");
        Self {
            id: Some(level.id().to_string()),
            solvable: analysis.solvable,
            reason: cause.map(|cause| cause.reason.word().into()),
            cells: cause.map(|cause| pairs(&cause.cells)),
            dead_squares: Some(pairs(&analysis.dead_squares)),
            unused_floor: analysis.unused_floor.as_deref().map(pairs),
            idle_boxes: analysis.idle_boxes.as_deref().map(pairs),
            difficulty: analysis.difficulty,
            pushes: solution.map(|solution| solution.metrics().pushes),
            optimal: solution.map(|_| analysis.optimal),
            limit,
            error: cause.map(ToString::to_string),
            words,
            ..Self::default()
        }
    }

    /// For a board that is not a level.
    pub fn invalid(fault: &TextError) -> Self {
        let words = format!("invalid: {}\n", printable(&fault.summary()));
        Self { error: Some(fault.summary()), words, ..Self::default() }
    }

    /// As in `3. difficulty 61: The Tap`. A caption is cut at its end, so the title comes last.
    pub fn caption(&self) -> String {
        let verdict = match (self.solvable, self.difficulty) {
            (Some(false), _) => "unsolvable".into(),
            (Some(true), Some(difficulty)) => format!("difficulty {difficulty}"),
            (Some(true), None) => "solvable".into(),
            (None, _) => "not solved".into(),
        };
        let title = self.title.as_ref().map(|title| format!(": {title}")).unwrap_or_default();
        format!("{}. {verdict}{title}", self.level)
    }
}

impl fmt::Display for AnalysisReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", level_name(self.level, self.title.as_deref()), self.words)
    }
}

fn write_words(
    level: &Level,
    analysis: &Analysis,
    limit: Option<LimitMet>,
    out: &mut String,
) -> fmt::Result {
    writeln!(out, "{}", verdict_in_words(analysis))?;
    writeln!(out, "  dead squares (x or %): {}", analysis.dead_squares.len())?;
    if analysis.solvable == Some(true) {
        let unused = analysis.unused_floor.as_ref().map(|cells| cells.len().to_string());
        writeln!(out, "  unused floor (o or %): {}", unused.as_deref().unwrap_or("unknown"))?;
    }
    if let Some(boxes) = &analysis.idle_boxes {
        let places: Vec<String> = boxes.iter().map(Position::to_string).collect();
        let places = if places.is_empty() { "none".into() } else { places.join("; ") };
        writeln!(out, "  boxes that need never move: {places}")?;
    }
    if let Some(limit) = limit {
        let limit = Status::from(limit).in_words().replace(' ', "-");
        writeln!(out, "  cut short ({limit}), so there may be more to find")?;
    }
    writeln!(out)?;
    write_board(level, analysis, out)
}

fn verdict_in_words(analysis: &Analysis) -> String {
    let verdict = match (&analysis.cause, &analysis.solution) {
        (Some(cause), _) => return format!("unsolvable, {cause}"),
        (None, Some(solution)) => {
            let pushes = counted(solution.metrics().pushes, "push", "pushes");
            let proof = if analysis.optimal { "proven fewest" } else { "perhaps not the fewest" };
            format!("solvable in {pushes} ({proof})")
        }
        (None, None) => "not known to be solvable".into(),
    };
    let difficulty = analysis.difficulty.map_or("unknown".into(), |it| it.to_string());
    format!("{verdict}, difficulty {difficulty}")
}

/// The board, with marks on its empty floor.
fn write_board(level: &Level, analysis: &Analysis, out: &mut String) -> fmt::Result {
    let mut symbols = level.tiles().map(|tile| tile.symbol());
    for &at in analysis.dead_squares.iter().filter(|&&at| level.tiles()[at] == Tile::Floor) {
        symbols[at] = 'x';
    }
    for &at in analysis.unused_floor.iter().flatten() {
        symbols[at] = if symbols[at] == 'x' { '%' } else { 'o' };
    }
    symbols
        .rows()
        .try_for_each(|row| writeln!(out, "{}", format!("  {}", String::from_iter(row)).trim_end()))
}
