//! What a set of levels should be like.

use std::ops::RangeInclusive;

use grid_core::Size;

/// The settings of a set. The same recipe gives the same levels in the same order, on any machine
/// and any number of threads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub(super) size: Size,
    pub(super) boxes: usize,
    pub(super) pushes: RangeInclusive<u32>,
    pub(super) seed: u64,
    pub(super) tries: u32,
}

/// A setting that is out of range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecipeError {
    /// A side is outside [`Recipe::SIDES`].
    #[error("a level is 5x5 to 16x16, border included, not {0}")]
    Size(Size),
    /// The boxes are outside [`Recipe::BOXES`].
    #[error("a level has 1 to 8 boxes, not {0}")]
    Boxes(usize),
    /// The band of pushes is empty.
    #[error("no level takes at least {} pushes and at most {}", .0.start(), .0.end())]
    Pushes(RangeInclusive<u32>),
}

impl Recipe {
    /// The widths and heights allowed, border included.
    pub const SIDES: RangeInclusive<usize> = 5..=16;
    /// The numbers of boxes allowed.
    pub const BOXES: RangeInclusive<usize> = 1..=8;
    /// The rooms tried for each level, unless [`with_tries`](Self::with_tries) says otherwise.
    pub const DEFAULT_TRIES: u32 = 600;

    /// Levels of `size`, border included, with any number of pushes, from seed 0.
    ///
    /// # Errors
    /// If the size or the number of boxes is out of range.
    pub fn new(size: Size, boxes: usize) -> Result<Self, RecipeError> {
        if !Self::SIDES.contains(&size.width) || !Self::SIDES.contains(&size.height) {
            return Err(RecipeError::Size(size));
        }
        if !Self::BOXES.contains(&boxes) {
            return Err(RecipeError::Boxes(boxes));
        }
        Ok(Self { size, boxes, pushes: 0..=u32::MAX, seed: 0, tries: Self::DEFAULT_TRIES })
    }

    /// Keeps only levels whose fewest pushes are within `band`.
    ///
    /// # Errors
    /// If the band is empty.
    pub fn with_pushes(self, band: RangeInclusive<u32>) -> Result<Self, RecipeError> {
        if band.is_empty() {
            Err(RecipeError::Pushes(band))
        } else {
            Ok(Self { pushes: band, ..self })
        }
    }

    /// Chooses another set.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Tries at most this many rooms for a level before starting on another.
    #[must_use]
    pub fn with_tries(self, tries: u32) -> Self {
        Self { tries, ..self }
    }
}
