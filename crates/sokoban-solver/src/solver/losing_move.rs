//! Finds the push that lost a game.
//!
//! A lost position stays lost, so this is a binary search over the pushes. A position that is hard
//! to decide is passed over, and tried with more work in the next round.

use std::ops::Range;

use grid_core::{Budget, Limit};

use super::{Options, Solver};
use crate::level::Opening;
use crate::outcome::{Objective, Verdict};

/// The work for each position in the first round.
const FIRST_ROUND_NODES: u64 = 1_000;
/// Each round allows this many times the work of the last.
const ROUND_GROWTH: u64 = 4;

/// What is proven about the move that lost a game. Moves count from 1, and 0 is the start. The
/// search is complete when the two are neighbours, or when the last move or the start settles it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LosingMove {
    /// The last move after which the level is known to have a solution.
    pub winnable_after: Option<usize>,
    /// The first move after which it is known to have none.
    pub lost_after: Option<usize>,
    /// The work done.
    pub nodes: u64,
}

impl Opening {
    /// Finds the push that lost the game, or as narrow a range as `budget` allows.
    pub fn losing_move(&self, budget: Budget) -> LosingMove {
        let mut search = LosingMoveSearch::new(self.clone());
        search.run(budget);
        search.found()
    }
}

/// [`Opening::losing_move`], able to pause.
pub(crate) struct LosingMoveSearch {
    opening: Opening,
    /// The start, and the number of each push. A walk decides nothing.
    moves: Vec<usize>,
    /// Which of `moves` are undecided.
    open: Range<usize>,
    /// What is left of this round. The last is split next, at its middle.
    ranges: Vec<Range<usize>>,
    /// The search of that middle, and its work so far.
    paused: Option<(Solver, u64)>,
    nodes_each: u64,
    needs_another_round: bool,
    nodes: u64,
}

impl LosingMoveSearch {
    pub fn new(opening: Opening) -> Self {
        let pushes = (1..).zip(opening.steps()).filter(|(_, step)| step.pushes);
        let moves: Vec<usize> = [0].into_iter().chain(pushes.map(|(number, _)| number)).collect();
        let open = 0..moves.len();
        Self {
            opening,
            moves,
            ranges: vec![open.clone()],
            open,
            paused: None,
            nodes_each: FIRST_ROUND_NODES,
            needs_another_round: false,
            nodes: 0,
        }
    }

    /// Goes on, and gives the limit that came before its end.
    pub fn run(&mut self, budget: Budget) -> Option<Limit> {
        let budget = budget.with_nodes(self.nodes.saturating_add(budget.nodes()));
        while let Some(range) = self.next_range() {
            if let Err(limit) = budget.check(self.nodes, 0) {
                self.ranges.push(range);
                return Some(limit);
            }
            let middle = range.start.midpoint(range.end);
            let (mut solver, spent) = self.paused.take().unwrap_or_else(|| {
                let position = self.opening.after(self.moves[middle]);
                (Solver::new(&position, Options::new(Objective::Any)).expect("none is known"), 0)
            });
            let nodes = (self.nodes_each - spent).min(budget.nodes() - self.nodes);
            let outcome = solver.run(budget.with_nodes(nodes), |_| {});
            self.nodes += outcome.nodes - spent;
            match outcome.verdict {
                Verdict::Solved { .. } => self.open.start = middle + 1,
                Verdict::Unsolvable(_) => self.open.end = middle,
                Verdict::OutOfBudget(Limit::Memory) => {}
                _ if outcome.nodes >= self.nodes_each => self.needs_another_round = true,
                _ => {
                    self.paused = Some((solver, outcome.nodes));
                    self.ranges.push(range);
                    continue;
                }
            }
            self.ranges.extend([range.start..middle, middle + 1..range.end]);
        }
        None
    }

    pub fn found(&self) -> LosingMove {
        let Self { opening, moves, open, nodes, .. } = self;
        let last_walk = || moves.get(open.start).map_or(opening.steps().len(), |push| push - 1);
        let winnable_after = (open.start > 0).then(last_walk);
        LosingMove { winnable_after, lost_after: moves.get(open.end).copied(), nodes: *nodes }
    }

    fn next_range(&mut self) -> Option<Range<usize>> {
        loop {
            if self.ranges.is_empty() && std::mem::take(&mut self.needs_another_round) {
                self.nodes_each = self.nodes_each.saturating_mul(ROUND_GROWTH);
                self.ranges.push(self.open.clone());
            }
            let range = self.ranges.pop()?;
            let range = range.start.max(self.open.start)..range.end.min(self.open.end);
            if !range.is_empty() {
                return Some(range);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::{Direction, Game, Level, solve};

    #[test]
    fn the_losing_move_is_the_one_that_solving_after_every_move_finds() {
        let level: Level = "8#|#6-#|#-$-$--#|#--@-.-#|#-.4-#|#6-#|8#".parse().unwrap();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut lost_games = 0;
        for _ in 0..30 {
            let mut game = Game::new(&level);
            let tries = (0..40).map(|_| *Direction::ALL.choose(&mut random).unwrap());
            let opening =
                Opening::new(&level, tries.filter(|&way| game.step(way).is_ok())).unwrap();
            let lost_after = (0..=opening.steps().len()).find(|&moves| {
                let outcome = solve(&opening.after(moves), Objective::Any, Budget::new(), drop);
                matches!(outcome.verdict, Verdict::Unsolvable(_))
            });
            let winnable_after = Some(lost_after.map_or(opening.steps().len(), |lost| lost - 1));
            let found = opening.losing_move(Budget::new());
            assert_eq!((found.winnable_after, found.lost_after), (winnable_after, lost_after));
            let mut paused = LosingMoveSearch::new(opening.clone());
            while paused.run(Budget::new().with_nodes(3)).is_some() {}
            assert_eq!(paused.found(), found);
            lost_games += usize::from(lost_after.is_some());
        }
        assert!((1..30).contains(&lost_games), "{lost_games}");
    }

    #[test]
    fn a_line_that_runs_on_from_the_opening_is_counted_once() {
        let level: Level = "8#|#@$--.-#|8#".parse().unwrap();
        let opening = Opening::new(&level, [Direction::Right]).unwrap();
        let options = Options::new(Objective::BoxLines).with_opening(opening);
        let crate::Outcome { verdict, lower_bound, .. } =
            Solver::new(&level, options).unwrap().run(Budget::new(), |_| ());
        let Verdict::Solved { solution, optimal } = verdict else { panic!("{verdict:?}") };
        assert_eq!((solution.metrics().box_lines, lower_bound, optimal), (1, Some(1), false));
    }

    #[test]
    fn without_a_budget_nothing_is_claimed() {
        let level: Level = "7#|#@$-.-#|7#".parse().unwrap();
        let opening = Opening::new(&level, [Direction::Right; 3]).unwrap();
        assert_eq!(opening.losing_move(Budget::new().with_nodes(0)), LosingMove::default());
    }
}
