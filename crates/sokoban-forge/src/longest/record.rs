//! A long level as files hold it.

use sokoban_solver::{Collection, Level, Objective, Puzzle, Solution, Verdict, solve, store};

use crate::Budget;
use crate::levels::SetFormat;
use crate::levels::format::sok;
use crate::report::{LongLevelReport, VERSION, counted, rows};

/// A level with a solution in the fewest moves. Boxes and the player may start on goals.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LongLevel {
    /// The board.
    pub level: Level,
    /// No solution has fewer moves.
    pub solution: Solution,
}

impl LongLevel {
    /// The cells inside the walls.
    pub fn floor(&self) -> usize {
        self.level.inside().cells().iter().filter(|&&is_inside| is_inside).count()
    }

    /// The fewest that solve it.
    pub fn moves(&self) -> u32 {
        self.solution.metrics().moves
    }

    /// Its text at `index`, from 0. `None` if it does not fit in Boxoban's layout.
    pub fn text(&self, format: SetFormat, index: u64) -> Option<Vec<u8>> {
        let mut text = match format {
            SetFormat::Sok => sok(&self.collection()),
            SetFormat::Boxoban => return self.level.to_boxoban(index).map(String::into_bytes),
            SetFormat::Json => serde_json::to_vec(&LongLevelReport::from(self)).ok()?,
        };
        text.push(b'\n');
        Some(text)
    }

    /// The level that `puzzle` is the record of, in `format`.
    ///
    /// # Errors
    /// If it holds anything more, or less, which shows that a person made or edited it: that, in words.
    pub fn read(puzzle: &Puzzle, format: SetFormat, budget: Budget) -> Result<Self, String> {
        let name = puzzle.about.title.as_ref().map_or("a level".into(), |it| format!("{it:?}"));
        let foreign = || format!("{name}, which this command did not write");
        let level = puzzle.level().map_err(|_| foreign())?;
        let stored = puzzle.saved_games.iter().find_map(|game| game.solution_on(&level));
        let solution = match (stored, format) {
            (Some(solution), _) => solution,
            (None, SetFormat::Boxoban) => {
                match solve(&level, Objective::Moves, budget, |_| {}).verdict {
                    Verdict::Solved { solution, optimal: true } => {
                        return Ok(Self { level, solution });
                    }
                    _ => return Err(foreign()),
                }
            }
            (None, _) => return Err(foreign()),
        };
        let long = Self { level, solution };
        let ours = long.text(format, 0).and_then(|text| Collection::from_bytes(text).ok());
        let (ours, mut theirs) = (ours.ok_or_else(foreign)?, Collection::default());
        theirs.puzzles.push(puzzle.clone());
        match store::lost(&theirs, &ours).or_else(|| store::lost(&ours, &theirs)) {
            Some(_) => Err(foreign()),
            None => Ok(long),
        }
    }

    fn collection(&self) -> Collection {
        let mut puzzle = Puzzle::new(&self.level);
        let boxes = counted(self.level.boxes().count() as u64, "box", "boxes");
        puzzle.about.title = Some(format!("{boxes} on {} cells", self.floor()));
        puzzle.about.set_property("Fewest moves", &self.moves().to_string());
        puzzle.saved_games.push((&self.solution).into());
        let mut collection = Collection::default();
        collection.puzzles.push(puzzle);
        collection
    }
}

impl From<&LongLevel> for LongLevelReport {
    fn from(long: &LongLevel) -> Self {
        Self {
            board: rows(&long.level),
            solution: long.solution.to_string(),
            boxes: long.level.boxes().count(),
            floor: long.floor(),
            moves: long.moves(),
            pushes: long.solution.metrics().pushes,
            id: long.level.id().to_string(),
            version: VERSION.into(),
        }
    }
}
