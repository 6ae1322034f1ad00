//! What a search is asked for.

use crate::level::{Opening, Solution};
use crate::outcome::Objective;
use crate::portfolio::{Settings, Tuning};

/// What a [`Solver`](crate::Solver) is asked for.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) objective: Objective,
    pub(crate) solutions: Vec<Solution>,
    pub(crate) settings: Settings,
    pub(crate) opening: Option<Opening>,
    pub(crate) also: Option<Objective>,
}

impl Options {
    /// With seed 0, no known solution and no tidy-up.
    pub fn new(objective: Objective) -> Self {
        Self { objective, ..Self::default() }
    }

    /// Settles every random choice. On a hard level, another seed can take a very different time.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { settings: Settings { seed, ..self.settings }, ..self }
    }

    /// Adds a known solution. The solver starts from the best of them, never answers with a worse
    /// one, and splices in what is good in the others.
    #[must_use]
    pub fn with_solution(mut self, solution: Solution) -> Self {
        self.solutions.push(solution);
        self
    }

    /// Whether a small share of the work goes to the measures that the objective leaves open, in
    /// the order of [`Objective::rank`]. That work is within the budget, and may follow the proof.
    #[must_use]
    pub fn with_tidying(self, tidies: bool) -> Self {
        Self { settings: Settings { tidies, ..self.settings }, ..self }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_tuning(self, tuning: Tuning) -> Self {
        Self { settings: Settings { tuning, ..self.settings }, ..self }
    }

    /// Searches only the solutions that start with these moves. Solutions stay whole, the known
    /// ones included, and the lower bound counts the opening.
    ///
    /// A line or a session may run on from the opening. For those objectives the bound allows for
    /// that, and no solution is called optimal.
    #[must_use]
    pub fn with_opening(self, opening: Opening) -> Self {
        Self { opening: Some(opening).filter(|it| !it.steps().is_empty()), ..self }
    }

    /// Seeks the best solution by a second objective too. The two share the budget equally until
    /// one is proven, and each works on the other's solutions.
    #[must_use]
    pub fn with_also(self, objective: Objective) -> Self {
        Self { also: Some(objective), ..self }
    }
}
