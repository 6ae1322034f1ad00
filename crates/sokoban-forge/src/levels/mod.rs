//! Sets of levels with several boxes, in several [styles](Style), each with a solution.
//!
//! ```
//! use std::ops::ControlFlow;
//! use sokoban_forge::levels::{Ending, Recipe};
//! use sokoban_forge::{Budget, Size};
//!
//! let recipe = Recipe::new(Size::new(8, 8), 3)?.with_pushes(15..=20)?;
//! let mut set = Vec::new();
//! let ending = recipe.forge(Budget::new(), |forged| {
//!     set.push(forged);
//!     if set.len() < 5 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
//! });
//! assert_eq!(ending, Ending::Enough);
//! assert!(set.iter().all(|forged| (15..=20).contains(&forged.solution.metrics().pushes)));
//! # Ok::<(), sokoban_forge::levels::RecipeError>(())
//! ```

mod brief;
mod cells;
mod curve;
mod export;
mod recipe;
mod set;
mod shaped;
mod style;
mod survey;
mod tight;

use std::ops::ControlFlow;

use grid_core::{Budget, Limit};
use sokoban_solver::{Level, Solution, difficulty};

use brief::{Brief, Harvest};
use curve::Curve;
pub use recipe::{Recipe, RecipeError};
use set::Set;
pub use style::Style;

/// A finished level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forged {
    /// The board, of the recipe's size if it has one. No box starts on a goal, and nor does the player.
    pub level: Level,
    /// It has the fewest pushes. That of a tight level also has the fewest box changes that go with
    /// them.
    pub solution: Solution,
    /// Equal for levels that are alike.
    shape: u64,
    /// The solver's difficulty, if it has been measured.
    analyzed: Option<u32>,
}

impl Forged {
    /// A rough measure for ordering a set: its pushes, and four more for each box change.
    pub fn difficulty(&self) -> u32 {
        let metrics = self.solution.metrics();
        metrics.pushes + tight::CHANGE_WORTH * metrics.box_changes
    }

    /// Its [`sokoban_solver::difficulty`]. That takes a search, unless the recipe was
    /// [analyzed](Recipe::analyzed).
    pub fn analyzed_difficulty(&self) -> u32 {
        let known = self.analyzed.or_else(|| difficulty(&self.level, Budget::new()));
        known.expect("the level has a solution")
    }

    /// The memory that it takes in a list, with room for lists to have doubled, and for sorting.
    pub fn bytes(&self) -> usize {
        2 * (size_of_val(self) + size_of_val(self.solution.steps())) + self.level.size().area()
    }
}

/// Why [`Recipe::forge`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The caller had enough, or the curve is complete.
    Enough,
    /// Level after level used up its tries without getting into the band.
    OutOfTries {
        /// The most pushes of any level seen on the way, or 0 if there was none.
        most_pushes: u32,
    },
    /// Every level that is still being found is like an earlier one.
    OnlyRepeats,
    /// The budget ended.
    OutOfBudget(Limit),
}

impl Recipe {
    /// Gives levels to `take`, on the caller's thread, until it breaks or no more can be made. No two
    /// are alike under rotation or mirroring. Only a hash of each is kept, but a curve holds a third
    /// of its levels back, and gives them when the run ends, however it does.
    ///
    /// The budget's nodes count the levels attempted.
    pub fn forge(&self, budget: Budget, mut take: impl FnMut(Forged) -> ControlFlow<()>) -> Ending {
        let Some(count) = self.curve else {
            return self.run(budget, &mut |forged| take(forged).map_continue(|()| 0));
        };
        let (mut curve, mut is_wanted) = (Curve::new(count), count > 0);
        let ending = self.run(budget, &mut |forged| {
            is_wanted = is_wanted && curve.admit(forged).is_none_or(|due| take(due).is_continue());
            if is_wanted && !curve.is_complete() {
                ControlFlow::Continue(curve.bytes())
            } else {
                ControlFlow::Break(())
            }
        });
        if is_wanted && curve.rest().try_for_each(take).is_break() {
            Ending::Enough
        } else {
            ending
        }
    }

    /// `take` goes on with the bytes that it holds.
    fn run(
        &self,
        budget: Budget,
        take: &mut dyn FnMut(Forged) -> ControlFlow<(), usize>,
    ) -> Ending {
        let needed = self.bytes_per_thread();
        if let Err(limit) = budget.check(0, needed) {
            return Ending::OutOfBudget(limit);
        }
        // Half of the memory is left for the hashes and the curve.
        let threads = budget.threads().min(budget.memory() / 2 / needed).max(1);
        let job = |number, unwanted: &(dyn Fn() -> bool + Sync)| {
            let stop = || unwanted() || budget.is_stopped();
            let budget = Budget::new().with_stop(&stop);
            let mut harvest = make(&Brief::new(self, number), budget)?;
            if let Some(best) = harvest.levels.last_mut().filter(|_| self.analyzed) {
                best.analyzed = Some(difficulty(&best.level, budget).ok_or(Limit::Stopped)?);
            }
            Ok(harvest)
        };
        let (mut set, mut held) = (Set::default(), 0);
        grid_core::jobs::in_order(threads, job, |harvest| {
            let harvest = match harvest {
                Ok(harvest) => harvest,
                Err(limit) => return ControlFlow::Break(Ending::OutOfBudget(limit)),
            };
            if let Some(forged) = set.admit(harvest)? {
                held = take(forged).map_break(|()| Ending::Enough)?;
            }
            match budget.check(set.briefs, threads * needed + set.bytes() + held) {
                Ok(()) => ControlFlow::Continue(()),
                Err(limit) => ControlFlow::Break(Ending::OutOfBudget(limit)),
            }
        })
    }

    fn bytes_per_thread(&self) -> usize {
        let largest = Brief { boxes: *self.box_range().end(), ..Brief::new(self, 0) };
        match self.style {
            Style::Tight => tight::bytes_needed(&largest),
            _ => shaped::bytes_needed(&largest),
        }
    }
}

/// Early on a curve, a short level if there is one of that size, and otherwise any.
fn make(brief: &Brief, budget: Budget) -> Result<Harvest, Limit> {
    let in_style = |brief: &Brief| match brief.style {
        Style::Tight => tight::make(brief, &|| budget.is_stopped()).ok_or(Limit::Stopped),
        _ => shaped::make(brief, budget),
    };
    match brief.shortened().as_ref().map(in_style).transpose()? {
        Some(short) if !short.levels.is_empty() => Ok(short),
        _ => in_style(brief),
    }
}
