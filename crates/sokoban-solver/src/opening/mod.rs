//! Going on from moves that a player has made.

mod search;

use grid_core::{Budget, Direction, Limit};

use crate::{Game, Level, Objective, ReplayError, Solution, Step, Verdict, solve};

/// The work for each position in the first round of [`Opening::losing_move`].
const FIRST_ROUND_NODES: u64 = 1_000;
/// Each round allows this many times the work of the last.
const ROUND_GROWTH: u64 = 4;

/// The first moves of a game. Solve its [`position`](Self::position), and
/// [`complete`](Self::complete) the answer. A proof about the position holds only after these moves.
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

    /// Finds the push that lost the game, or as narrow a range as `budget` allows.
    ///
    /// A lost position stays lost, so this is a binary search over the pushes. A position that is
    /// hard to decide is passed over, and tried with more work in the next round.
    pub fn losing_move(&self, budget: Budget) -> LosingMove {
        // A walk decides nothing, so there is one position to try for each push, and the start.
        let pushes = (1..).zip(&self.steps).filter(|(_, step)| step.pushes);
        let moves: Vec<usize> = [0].into_iter().chain(pushes.map(|(number, _)| number)).collect();
        let (mut open, mut nodes) = (0..moves.len(), 0);
        let (mut allowance, mut needs_more_work) = (FIRST_ROUND_NODES, true);
        while std::mem::take(&mut needs_more_work) {
            let mut ranges = vec![open.clone()];
            while let Some(range) = ranges.pop().filter(|_| budget.check(nodes, 0).is_ok()) {
                let range = range.start.max(open.start)..range.end.min(open.end);
                if range.is_empty() {
                    continue;
                }
                let middle = range.start.midpoint(range.end);
                let budget = budget.with_nodes(allowance.min(budget.nodes() - nodes));
                let outcome = solve(&self.after(moves[middle]), Objective::Any, budget, drop);
                nodes += outcome.nodes;
                match outcome.verdict {
                    Verdict::Solved { .. } => open.start = middle + 1,
                    Verdict::Unsolvable(_) => open.end = middle,
                    Verdict::OutOfBudget(limit) => needs_more_work |= limit == Limit::Nodes,
                }
                ranges.extend([range.start..middle, middle + 1..range.end]);
            }
            allowance = allowance.saturating_mul(ROUND_GROWTH);
        }
        let last_walk = || moves.get(open.start).map_or(self.steps.len(), |push| push - 1);
        let winnable_after = (open.start > 0).then(last_walk);
        LosingMove { winnable_after, lost_after: moves.get(open.end).copied(), nodes }
    }

    fn after(&self, moves: usize) -> Level {
        let directions = self.steps[..moves].iter().map(|step| step.direction);
        Self::new(&self.start, directions).expect("these steps were taken before").position
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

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
            let lost_after = (0..=opening.steps.len()).find(|&moves| {
                let outcome = solve(&opening.after(moves), Objective::Any, Budget::new(), drop);
                matches!(outcome.verdict, Verdict::Unsolvable(_))
            });
            let winnable_after = Some(lost_after.map_or(opening.steps.len(), |lost| lost - 1));
            let found = opening.losing_move(Budget::new());
            assert_eq!((found.winnable_after, found.lost_after), (winnable_after, lost_after));
            lost_games += usize::from(lost_after.is_some());
        }
        assert!((1..30).contains(&lost_games), "{lost_games}");
    }

    #[test]
    fn a_line_that_runs_on_from_the_opening_is_counted_once() {
        let level: Level = "8#|#@$--.-#|8#".parse().unwrap();
        let opening = Opening::new(&level, [Direction::Right]).unwrap();
        let outcome =
            opening.solve(crate::Options::new(Objective::BoxLines), Budget::new(), |_| ());
        let crate::Outcome { verdict, lower_bound, .. } = outcome.unwrap();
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
