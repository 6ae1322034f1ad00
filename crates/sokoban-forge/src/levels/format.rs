//! The text of one level, in each format.

use sokoban_solver::{Collection, Format, Puzzle, Size};

use super::Forged;
use crate::report::{LevelReport, VERSION};

// The keys of the notes that a set is resumed by.
pub(super) const VERSION_KEY: &str = "Forge version";
pub(super) const SETTINGS_KEY: &str = "Settings";
pub(super) const ATTEMPT_KEY: &str = "Attempt";
pub(super) const PAR_KEY: &str = "Par moves";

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
            Self::Sok => {
                let mut collection = Collection::default();
                if index == 0 && !forged.origin.settings.is_empty() {
                    collection.about.set_property(VERSION_KEY, VERSION);
                    collection.about.set_property(SETTINGS_KEY, &forged.origin.settings);
                }
                collection.puzzles.push(puzzle(index, forged));
                sok(&collection)
            }
            Self::Boxoban => {
                return forged.level.to_boxoban(index).expect("its size was checked").into();
            }
            Self::Json => serde_json::to_vec(&LevelReport::from(forged)).expect("it is plain data"),
        };
        text.push(b'\n');
        text
    }
}

pub(super) fn puzzle(index: u64, forged: &Forged) -> Puzzle {
    let metrics = forged.solution.metrics();
    let mut puzzle = Puzzle::new(&forged.level);
    puzzle.about.title = Some(format!("Level {}", index + 1));
    for (key, value) in [
        ("Fewest pushes", metrics.pushes),
        (if forged.has_fewest_moves() { PAR_KEY } else { "Par moves, unproven" }, metrics.moves),
        ("Box lines", metrics.box_lines),
        ("Box changes", metrics.box_changes),
    ] {
        puzzle.about.set_property(key, &value.to_string());
    }
    puzzle.about.set_properties("Room", forged.origin.room.map(|room| room.to_string()));
    puzzle.about.set_property(ATTEMPT_KEY, &forged.origin.attempt.to_string());
    puzzle.saved_games.push((&forged.solution).into());
    puzzle
}

pub(crate) fn sok(collection: &Collection) -> Vec<u8> {
    let mut text = Vec::new();
    collection.write(Format::Sok, &mut text).expect("writing to memory cannot fail");
    text
}
