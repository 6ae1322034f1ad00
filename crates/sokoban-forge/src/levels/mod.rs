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

mod export;
mod forged;
mod format;
mod pulls;
mod recipe;
mod set;
mod shaped;
mod sorter;
mod spec;
mod style;
mod tight;

use std::ops::ControlFlow;

use grid_core::{Budget, Limit};
use sokoban_solver::difficulty;

use forged::Candidates;
pub use forged::{Ending, Forged};
pub use format::SetFormat;
pub use recipe::{Recipe, RecipeError};
use set::Set;
use sorter::Sorter;
use spec::Spec;
pub use style::Style;

impl Recipe {
    /// Gives levels to `take`, on the caller's thread, until it breaks or no more can be made. No two
    /// are alike under rotation or mirroring. Only a hash of each is kept, but a curve holds a third
    /// of its levels back and a sorted set all, and gives them when the run ends, however it does.
    ///
    /// The budget's nodes count the levels attempted.
    pub fn forge(&self, budget: Budget, mut take: impl FnMut(Forged) -> ControlFlow<()>) -> Ending {
        let mut sorter = Sorter::new(self.order, self.count);
        if sorter.is_complete() {
            return Ending::Enough;
        }
        let mut is_wanted = true;
        let ending = self.run(budget, &mut |forged| {
            is_wanted = sorter.admit(forged).is_none_or(|due| take(due).is_continue());
            if is_wanted && !sorter.is_complete() {
                ControlFlow::Continue(sorter.bytes())
            } else {
                ControlFlow::Break(())
            }
        });
        if is_wanted && sorter.rest().try_for_each(take).is_break() {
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
            let mut candidates = make(&Spec::new(self, number), budget)?;
            if let Some(best) = candidates.levels.last_mut().filter(|_| self.analyzed) {
                best.analyzed = Some(difficulty(&best.level, budget).ok_or(Limit::Stopped)?);
            }
            Ok(candidates)
        };
        let (mut set, mut held) = (Set::default(), 0);
        grid_core::jobs::in_order(threads, job, |candidates| {
            let candidates = match candidates {
                Ok(candidates) => candidates,
                Err(limit) => return ControlFlow::Break(Ending::OutOfBudget(limit)),
            };
            if let Some(forged) = set.admit(candidates)? {
                held = take(forged).map_break(|()| Ending::Enough)?;
            }
            match budget.check(set.specs, threads * needed + set.bytes() + held) {
                Ok(()) => ControlFlow::Continue(()),
                Err(limit) => ControlFlow::Break(Ending::OutOfBudget(limit)),
            }
        })
    }

    fn bytes_per_thread(&self) -> usize {
        let largest = Spec { boxes: *self.box_range().end(), ..Spec::new(self, 0) };
        match self.style {
            Style::Tight => tight::bytes_needed(&largest),
            _ => shaped::bytes_needed(&largest),
        }
    }
}

/// Early on a curve, a short level if there is one of that size, and otherwise any.
fn make(spec: &Spec, budget: Budget) -> Result<Candidates, Limit> {
    let in_style = |spec: &Spec| match spec.style {
        Style::Tight => tight::make(spec, &|| budget.is_stopped()).ok_or(Limit::Stopped),
        _ => shaped::make(spec, budget),
    };
    match spec.shortened().as_ref().map(in_style).transpose()? {
        Some(short) if !short.levels.is_empty() => Ok(short),
        _ => in_style(spec),
    }
}
