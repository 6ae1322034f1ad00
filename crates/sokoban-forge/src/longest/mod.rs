//! The levels with the longest shortest solutions, for a number of boxes and of floor cells.
//!
//! ```
//! use sokoban_forge::Budget;
//! use sokoban_forge::longest::Longest;
//!
//! let mut search = Longest::new(1..=1, 9..=9)?;
//! search.run(Budget::new().with_nodes(8));
//! assert_eq!(search.levels().next().unwrap().solution.metrics().moves, 15);
//! # Ok::<(), sokoban_forge::longest::RangeError>(())
//! ```

mod archive;
mod farthest;
mod layout;
mod record;

use std::collections::BTreeMap;
use std::ops::{ControlFlow, RangeInclusive};

use grid_core::{Budget, Limit, jobs};
use sokoban_solver::{Level, Objective, Verdict, solve};

use crate::levels::export::{level, tiles};
use crate::levels::spec::generator;
use archive::{Archive, Class};
use farthest::Farthest;
pub use record::LongLevel;

const BOXES: RangeInclusive<usize> = 1..=8;
const MOST_FLOOR: usize = 40;
/// The runs that start from one state of the archive. A fixed number keeps threads from mattering.
const GENERATION: u64 = 8;

/// A search that can go on for ever, and the best that it has for each class of boxes and floor.
pub struct Longest {
    /// Those that are searched, from small to large.
    classes: Vec<Class>,
    seed: u64,
    most_side: usize,
    archive: Archive,
    /// The annealing runs so far.
    runs: u64,
    best: BTreeMap<Class, LongLevel>,
}

/// Boxes or floor cells that cannot be searched.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RangeError {
    /// The boxes are too few or too many.
    #[error("the boxes must be a number or a rising range from {} to {}", BOXES.start(), BOXES.end())]
    Boxes,
    /// The floor is too small for the boxes, or too large.
    #[error("the floor must be a number or a rising range from {0} to {MOST_FLOOR} cells")]
    Floor(usize),
}

impl Longest {
    /// For each number of `boxes` on each number of `floor` cells, from seed 0.
    ///
    /// # Errors
    /// If either is out of range.
    pub fn new(
        boxes: RangeInclusive<usize>,
        floor: RangeInclusive<usize>,
    ) -> Result<Self, RangeError> {
        if boxes.is_empty() || !BOXES.contains(boxes.start()) || !BOXES.contains(boxes.end()) {
            return Err(RangeError::Boxes);
        } else if floor.is_empty() || *floor.start() < boxes.end() + 2 || *floor.end() > MOST_FLOOR
        {
            return Err(RangeError::Floor(boxes.end() + 2));
        }
        let classes =
            boxes.flat_map(|boxes| floor.clone().map(move |cells| (boxes, cells))).collect();
        let (archive, best) = Default::default();
        Ok(Self { classes, seed: 0, most_side: layout::MOST_SIDE, archive, runs: 0, best })
    }

    /// Chooses another search.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Makes only levels that fit in Boxoban's 10x10.
    #[must_use]
    pub fn within_boxoban(self) -> Self {
        Self { most_side: Level::BOXOBAN_SIZE.width - 2, ..self }
    }

    /// Searches on from the floor and the goals of `level`. Says whether it is small enough for that.
    pub fn start_from(&mut self, level: &Level) -> bool {
        let board = layout::of_level(level, self.most_side);
        let found = board.and_then(|board| layout::measured(board, &mut Farthest::new()));
        found.map(|found| self.archive.add(found)).is_some()
    }

    /// Holds `known` as the best of its class, unless it has a longer one, and searches on from it.
    pub fn keep(&mut self, known: LongLevel) {
        self.start_from(&known.level);
        let class = (known.level.boxes().count(), known.floor());
        if self.best.get(&class).is_none_or(|best| best.moves() <= known.moves()) {
            self.best.insert(class, known);
        }
    }

    /// The best of each class, by boxes and then floor. The solver has proven each that was found.
    pub fn levels(&self) -> impl Iterator<Item = &LongLevel> {
        self.best.values()
    }

    /// How many of the classes that are searched have no level yet.
    pub fn missing(&self) -> usize {
        self.classes.iter().filter(|class| !self.best.contains_key(class)).count()
    }

    /// Searches until `budget` ends. Its nodes count the annealing runs since the search was made.
    pub fn run(&mut self, budget: Budget) -> Limit {
        loop {
            if let Err(limit) = self.advance(budget) {
                return limit;
            }
        }
    }

    /// Makes a few runs, and says whether they found a longer level. What they found counts even if
    /// `budget` stops them.
    ///
    /// # Errors
    /// If `budget` had ended.
    pub fn advance(&mut self, budget: Budget) -> Result<bool, Limit> {
        budget.check(self.runs, farthest::BYTES)?;
        let runs = GENERATION.min(budget.nodes() - self.runs);
        let threads = budget.threads().min(budget.memory() / 2 / farthest::BYTES).max(1);
        let job = |index: u64, _: &(dyn Fn() -> bool + Sync)| {
            let number = self.runs + index;
            let class = self.classes[(number % self.classes.len() as u64) as usize];
            let rng = &mut generator(self.seed, number);
            (index < runs).then(|| self.archive.anneal(class, self.most_side, rng, budget))
        };
        let mut found = Vec::new();
        jobs::in_order(threads, job, |bests| match bests {
            Some(bests) => {
                found.extend(bests);
                ControlFlow::Continue(())
            }
            None => ControlFlow::Break(()),
        });
        found.into_iter().for_each(|found| self.archive.add(found));
        self.runs += runs;
        Ok(self.prove_gains())
    }

    fn prove_gains(&mut self) -> bool {
        let mut has_gained = false;
        for &class in &self.classes {
            let known = self.best.get(&class).map_or(0, LongLevel::moves);
            let Some(found) = self.archive.best(class).filter(|it| it.moves > known) else {
                continue;
            };
            let level = level(&tiles(found.board, found.boxes, found.player));
            let verdict = solve(&level, Objective::Moves, Budget::new(), |_| {}).verdict;
            let Verdict::Solved { solution, optimal: true } = verdict else {
                unreachable!("pulls reverse to pushes")
            };
            assert_eq!(solution.metrics().moves, found.moves, "the search and the proof agree");
            self.best.insert(class, LongLevel { level, solution });
            has_gained = true;
        }
        has_gained
    }
}
