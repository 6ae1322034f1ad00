//! Moves that a player has made, to go on from.

use std::fmt::{self, Write};

use grid_core::Direction;

use super::{Game, Level, Metrics, ReplayError, Solution, Step};

/// The first moves of a game. A proof about its [`position`](Self::position) holds only after
/// these moves. [`Options::with_opening`](crate::Options::with_opening) searches on from them.
///
/// ```
/// use sokoban_solver::{Budget, Direction::*, Level, Objective, Opening, Verdict, solve};
///
/// let level: Level = "#######\n#@$ . #\n#######".parse()?;
/// let opening = Opening::new(&level, [Right, Left])?;
/// let outcome = solve(opening.position(), Objective::Moves, Budget::new(), drop);
/// let Verdict::Solved { solution, .. } = outcome.verdict else { panic!("it can be won") };
/// assert_eq!(opening.complete(&solution)?.to_string(), "RlrR");
///
/// let too_far = Opening::new(&level, [Right, Right, Right, Left])?;
/// let bounds = too_far.losing_move(Budget::new());
/// assert_eq!((bounds.winnable_after, bounds.lost_after), (Some(2), Some(3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Opening {
    start: Level,
    steps: Vec<Step>,
    position: Level,
}

impl Opening {
    /// Plays `directions` on `level`.
    ///
    /// # Errors
    /// The first illegal step.
    pub fn new(
        level: &Level,
        directions: impl IntoIterator<Item = Direction>,
    ) -> Result<Self, ReplayError> {
        let mut game = Game::new(level);
        let steps = (1..).zip(directions).map(|(number, direction)| {
            game.step(direction).map_err(|cause| ReplayError::Illegal { number, cause })
        });
        let steps = steps.collect::<Result<_, _>>()?;
        Ok(Self { start: level.clone(), steps, position: game.level().clone() })
    }

    /// Its steps, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Where they lead, which is itself a level.
    pub fn position(&self) -> &Level {
        &self.position
    }

    /// The whole solution: these moves, and then the `rest`.
    ///
    /// # Errors
    /// If `rest` does not solve the position.
    pub fn complete(&self, rest: &Solution) -> Result<Solution, ReplayError> {
        let steps = self.steps.iter().chain(rest.steps());
        Solution::replay(&self.start, steps.map(|step| step.direction))
    }

    /// What is left of a `whole` solution, if it starts with these moves.
    pub fn rest_of(&self, whole: &Solution) -> Option<Solution> {
        let rest = whole.steps().strip_prefix(self.steps.as_slice())?;
        Solution::replay(&self.position, rest.iter().map(|step| step.direction)).ok()
    }

    /// Of no moves.
    pub(crate) fn none(level: &Level) -> Self {
        Self { start: level.clone(), steps: Vec::new(), position: level.clone() }
    }

    pub(crate) fn directions(&self) -> impl Iterator<Item = Direction> {
        self.steps.iter().map(|step| step.direction)
    }

    pub(crate) fn metrics(&self) -> Metrics {
        Metrics::of_steps(&mut Game::new(&self.start), self.directions(), Game::advance)
            .expect("these steps were taken before")
    }

    pub(crate) fn start(&self) -> &Level {
        &self.start
    }

    /// The position after its first so many `moves`.
    pub(crate) fn after(&self, moves: usize) -> Level {
        let directions = self.steps[..moves].iter().map(|step| step.direction);
        Self::new(&self.start, directions).expect("these steps were taken before").position
    }
}

/// As LURD.
impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps.iter().try_for_each(|step| f.write_char(step.letter()))
    }
}
