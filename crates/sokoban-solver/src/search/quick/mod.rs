//! Any solution, as soon as possible. `docs/search.md` explains how.

mod attempt;
mod board;
mod deadlock;
mod effort;
mod fess;
mod focus;
mod guide;
mod kit;
mod portfolio;
mod recipes;
#[cfg(test)]
mod tests;
mod trail;

use std::sync::OnceLock;

use grid_core::Budget;

use super::Lane;
use crate::analysis::{Board, Way};
use board::{Course, Floor};
use portfolio::Portfolio;

/// The quick search of one level, whatever the width of its bitboards.
pub(crate) trait Quick {
    /// A lane for each thread of `budget`. They share what they learn, and end with the first
    /// solution that any lane finds.
    fn lanes(&self, budget: &Budget) -> Vec<Box<dyn Lane + '_>>;
}

/// Picks the narrowest bitboards that hold `board`. It does no work on the level yet.
pub(crate) fn search<'a>(board: &'a Board<'a>) -> Box<dyn Quick + 'a> {
    Ground::<5>::fitting(board)
        .or_else(|| Ground::<8>::fitting(board))
        .or_else(|| Ground::<48>::fitting(board))
        .or_else(|| Ground::<1024>::fitting(board))
        .expect("a level is at most 255 a side")
}

/// The fixed facts of a level on bitboards of `N` words.
struct Ground<'a, const N: usize> {
    board: &'a Board<'a>,
    courses: OnceLock<[Course<'a, N>; 2]>,
}

impl<'a, const N: usize> Ground<'a, N> {
    fn fitting(board: &'a Board<'a>) -> Option<Box<dyn Quick + 'a>> {
        Floor::<N>::fits(board).then(|| Box::new(Self { board, courses: OnceLock::new() }) as _)
    }
}

/// Lets a lane ask for the courses on its first turn.
trait Courses<const N: usize>: Sync {
    /// One for each [`Way`].
    fn courses(&self) -> &[Course<'_, N>; 2];
}

impl<const N: usize> Courses<N> for Ground<'_, N> {
    fn courses(&self) -> &[Course<'_, N>; 2] {
        let course = |way| Course::new(self.board, way);
        self.courses.get_or_init(|| [Way::Push, Way::Pull].map(course))
    }
}

impl<const N: usize> Quick for Ground<'_, N> {
    fn lanes(&self, budget: &Budget) -> Vec<Box<dyn Lane + '_>> {
        Portfolio::team(self, budget).map(|portfolio| Box::new(portfolio) as _).collect()
    }
}
