//! The text of one level, in each format.

use sokoban_solver::{Collection, Format, Puzzle, Size};

use super::Forged;
use crate::report::LevelReport;

/// A way to write a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum SetFormat {
    /// A Sokoban collection, with each level's solution
    Sok,
    /// The layout of DeepMind's data set, which holds no solutions
    Boxoban,
    /// An object a line
    Json,
}

impl SetFormat {
    /// The one size that Boxoban's loaders read.
    pub const BOXOBAN_SIZE: Size = sokoban_solver::Level::BOXOBAN_SIZE;

    /// The level at `index`, from 0. A set is its levels' texts, one after another.
    pub fn text(self, index: u64, forged: &Forged) -> Vec<u8> {
        let mut text = match self {
            Self::Sok => sok(index + 1, forged),
            Self::Boxoban => {
                return forged.level.to_boxoban(index).expect("its size was checked").into();
            }
            Self::Json => serde_json::to_vec(&LevelReport::from(forged)).expect("it is plain data"),
        };
        text.push(b'\n');
        text
    }
}

fn sok(number: u64, forged: &Forged) -> Vec<u8> {
    let metrics = forged.solution.metrics();
    let mut puzzle = Puzzle::new(&forged.level);
    puzzle.about.title = Some(format!("Level {number}"));
    for (key, value) in [
        ("Fewest pushes", metrics.pushes),
        (
            if forged.has_fewest_moves() { "Par moves" } else { "Par moves, unproven" },
            metrics.moves,
        ),
        ("Box lines", metrics.box_lines),
        ("Box changes", metrics.box_changes),
    ] {
        puzzle.about.set_property(key, &value.to_string());
    }
    puzzle.saved_games.push((&forged.solution).into());
    let (mut collection, mut text) = (Collection::default(), Vec::new());
    collection.puzzles.push(puzzle);
    collection.write(Format::Sok, &mut text).expect("writing to memory cannot fail");
    text
}
