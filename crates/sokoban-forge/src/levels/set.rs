//! Keeps repeats out of a set, and says when to give it up.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};

use grid_core::{Budget, Grid, Position};
use rustc_hash::FxHashSet;
use sokoban_solver::{Level, Tile};

use super::forged::{Candidates, Ending, Forged};
use super::method::Method;
use super::recipe::Recipe;
use super::room::bounds;
use super::style::Style;

/// A run ends after this many attempts in a row miss the band, or this many give nothing new. Both
/// are multiplied by the misses that a level has cost so far, so that bad luck seldom ends one.
const MISSES_ALLOWED: u64 = 12;
const REPEATS_ALLOWED: u64 = 200;
/// A level should be solved in another way than so many before it. After so many attempts in a row
/// that offer no such level, any new one will do: few boxes have few methods.
const METHODS_KEPT: usize = 100;
const ALIKE_ALLOWED: u64 = 2;
/// The most that the set of hashes holds for each level, which is while it grows.
const BYTES_PER_LEVEL: usize = 32;

/// What a run remembers.
pub(super) struct Set<'a> {
    recipe: &'a Recipe,
    shapes: FxHashSet<u64>,
    methods: VecDeque<Method>,
    most_pushes: u32,
    /// Attempts that missed the band, up to the last new level.
    earlier_misses: u64,
    /// Attempts since the last new level that missed the band, and that found nothing new in it.
    misses: u64,
    repeats: u64,
}

impl<'a> Set<'a> {
    pub fn new(recipe: &'a Recipe) -> Self {
        let originals = recipe.rooms.iter().filter_map(|room| room.original());
        let shapes = originals.map(|level| shape(level, recipe)).collect();
        let methods = VecDeque::new();
        Self { recipe, shapes, methods, most_pushes: 0, earlier_misses: 0, misses: 0, repeats: 0 }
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
        let is_tight = self.recipe.style == Style::Tight && self.recipe.rooms.is_empty();
        let mut alike = None;
        for mut forged in candidates.levels.into_iter().rev() {
            if self.shapes.contains(&shape(&forged.level, self.recipe)) {
                continue;
            }
            forged.find_par(budget)?;
            if !self.recipe.moves.contains(&forged.solution.metrics().moves) {
                continue;
            }
            // A seed names the same tight levels in every release, so their method plays no part.
            let method = (!is_tight).then(|| Method::of(&forged));
            let is_alike = |method| self.methods.iter().any(|known| known.is_like(method));
            if candidates.is_stored || !method.as_ref().is_some_and(is_alike) {
                return Ok(Some(self.admit(forged, method)));
            }
            alike.get_or_insert((forged, method));
        }
        // No later attempt would take this one's place in a room or on a curve.
        let has_a_place = !self.recipe.rooms.is_empty() || self.recipe.curve().is_some();
        let is_due = has_a_place || self.repeats >= ALIKE_ALLOWED;
        if let Some((forged, method)) = alike.filter(|_| is_due) {
            return Ok(Some(self.admit(forged, method)));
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

    fn admit(&mut self, forged: Forged, method: Option<Method>) -> Forged {
        self.shapes.insert(shape(&forged.level, self.recipe));
        self.methods.truncate(METHODS_KEPT - 1);
        method.into_iter().for_each(|method| self.methods.push_front(method));
        self.earlier_misses += self.misses;
        (self.misses, self.repeats) = (0, 0);
        forged
    }
}

/// A hash that is the same however a level is turned, mirrored or shifted, and wherever its
/// player starts. The boxes count only in tight levels and in given rooms.
fn shape(level: &Level, recipe: &Recipe) -> u64 {
    let inside = level.inside();
    let boxes_count = recipe.style == Style::Tight || !recipe.rooms.is_empty();
    let (Position { row: top, column: left }, size) = bounds(&inside);
    let squares = Grid::from_fn(size, |Position { row, column }| {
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
