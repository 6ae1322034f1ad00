//! Keeps repeats out of a set, and says when to give it up.

use std::hash::{DefaultHasher, Hash, Hasher};

use grid_core::{Budget, Grid, Position, Size};
use rustc_hash::FxHashSet;
use sokoban_solver::{Level, Tile};

use super::forged::{Candidates, Ending, Forged};
use super::recipe::Recipe;
use super::style::Style;

/// A run ends after this many attempts in a row miss the band, or this many give nothing new. Both
/// are multiplied by the misses that a level has cost so far, so that bad luck seldom ends one.
const MISSES_ALLOWED: u64 = 12;
const REPEATS_ALLOWED: u64 = 200;
/// The most that the set of hashes holds for each level, which is while it grows.
const BYTES_PER_LEVEL: usize = 32;

/// What a run remembers.
pub(super) struct Set<'a> {
    recipe: &'a Recipe,
    shapes: FxHashSet<u64>,
    most_pushes: u32,
    /// Attempts that missed the band, up to the last new level.
    earlier_misses: u64,
    /// Attempts since the last new level that missed the band, and that found nothing new in it.
    misses: u64,
    repeats: u64,
}

impl<'a> Set<'a> {
    pub fn new(recipe: &'a Recipe) -> Self {
        let shapes = FxHashSet::default();
        Self { recipe, shapes, most_pushes: 0, earlier_misses: 0, misses: 0, repeats: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.shapes.len() * BYTES_PER_LEVEL
    }

    /// The best new level of the candidates, if there is one. Fails when the run should end.
    pub fn choose(
        &mut self,
        candidates: Candidates,
        budget: Budget,
    ) -> Result<Option<Forged>, Ending> {
        self.most_pushes = self.most_pushes.max(candidates.most_pushes);
        let missed = candidates.levels.is_empty();
        for mut forged in candidates.levels.into_iter().rev() {
            let shape = self.shape(&forged.level);
            if self.shapes.contains(&shape) {
                continue;
            }
            forged.find_par(budget)?;
            if self.recipe.moves.contains(&forged.solution.metrics().moves) {
                self.shapes.insert(shape);
                self.earlier_misses += self.misses;
                (self.misses, self.repeats) = (0, 0);
                return Ok(Some(forged));
            }
        }
        *(if missed { &mut self.misses } else { &mut self.repeats }) += 1;
        let patience = 1 + self.earlier_misses.div_ceil(self.shapes.len().max(1) as u64);
        if self.misses >= MISSES_ALLOWED * patience {
            Err(Ending::OutOfTries { most_pushes: self.most_pushes })
        } else if self.repeats >= REPEATS_ALLOWED * patience {
            Err(Ending::OnlyRepeats)
        } else {
            Ok(None)
        }
    }

    /// A hash that is the same however a level is turned, mirrored or shifted, and wherever its
    /// player starts. In all styles but the tight one, the boxes do not count either.
    fn shape(&self, level: &Level) -> u64 {
        let (inside, boxes_count) = (level.inside(), self.recipe.style == Style::Tight);
        let cells = || inside.iter().filter(|&(_, &is_inside)| is_inside).map(|(cell, _)| cell);
        let span = |along: fn(Position) -> usize| {
            let first = cells().map(along).min().unwrap_or(0);
            (first, cells().map(along).max().unwrap_or(0) + 1 - first)
        };
        let [(top, height), (left, width)] = [span(|cell| cell.row), span(|cell| cell.column)];
        let squares = Grid::from_fn(Size::new(width, height), |Position { row, column }| {
            let cell = Position::new(top + row, left + column);
            let tile = if inside[cell] { level.tiles()[cell] } else { Tile::Wall };
            let has_box = boxes_count && tile.has_box();
            u8::from(inside[cell]) | u8::from(tile.is_goal()) << 1 | u8::from(has_box) << 2
        });
        let hash = |symmetry| {
            let mut hasher = DefaultHasher::new();
            squares.oriented(symmetry).hash(&mut hasher);
            hasher.finish()
        };
        (0..8).map(hash).fold(0, u64::wrapping_add)
    }
}
