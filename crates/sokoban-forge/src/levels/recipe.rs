//! What a set of levels should be like.

use std::ops::RangeInclusive;

use grid_core::Size;

use super::Style;

/// The settings of a set. The same recipe gives the same levels in the same order, on any machine
/// and any number of threads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub(super) style: Style,
    pub(super) size: Option<Size>,
    pub(super) boxes: Option<RangeInclusive<usize>>,
    pub(super) pushes: RangeInclusive<u32>,
    pub(super) seed: u64,
    pub(super) tries: u32,
    /// The number of levels on the curve.
    pub(super) curve: Option<u64>,
    pub(super) hardest: bool,
    pub(super) analyzed: bool,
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
    /// No style has this name.
    #[error("the styles are tight, compact, warehouse and symmetric, not {0:?}")]
    Style(String),
    /// The size is outside what a style other than [`Style::Tight`] allows.
    #[error("a {0} level is {least} to {most}, border included, not {1}", least = .0.sizes().0, most = .0.sizes().1)]
    StyleSize(Style, Size),
    /// The boxes are outside what a style other than [`Style::Tight`] allows.
    #[error("a {0} level has 1 to {most} boxes, not {1}", most = .0.boxes().end())]
    StyleBoxes(Style, usize),
    /// The range of boxes is empty.
    #[error("no level has at least {} boxes and at most {}", .0.start(), .0.end())]
    BoxRange(RangeInclusive<usize>),
}

impl Recipe {
    /// The widths and heights of a tight level, border included.
    pub const SIDES: RangeInclusive<usize> = 5..=16;
    /// The numbers of boxes in a tight level.
    pub const BOXES: RangeInclusive<usize> = 1..=8;
    /// The rooms tried for each level, unless [`with_tries`](Self::with_tries) says otherwise.
    pub const DEFAULT_TRIES: u32 = 600;

    /// Tight levels of `size`, border included, with any number of pushes, from seed 0.
    ///
    /// # Errors
    /// If the size or the number of boxes is out of range.
    pub fn new(size: Size, boxes: usize) -> Result<Self, RecipeError> {
        Self::of(Style::Tight).with_size(size)?.with_boxes(boxes..=boxes)
    }

    /// Levels of `style`, with its usual boxes, in sizes that suit them, from seed 0.
    pub fn of(style: Style) -> Self {
        Self {
            style,
            size: None,
            boxes: None,
            pushes: 0..=u32::MAX,
            seed: 0,
            tries: Self::DEFAULT_TRIES,
            curve: None,
            hardest: false,
            analyzed: false,
        }
    }

    /// Gives every level this size, border included.
    ///
    /// # Errors
    /// If the style does not allow it, either way round.
    pub fn with_size(self, size: Size) -> Result<Self, RecipeError> {
        let (least, most) = self.style.sizes();
        let (long, short) = (size.width.max(size.height), size.width.min(size.height));
        match self.style {
            _ if short >= least.height && short <= most.height && long <= most.width => {
                Ok(Self { size: Some(size), ..self })
            }
            Style::Tight => Err(RecipeError::Size(size)),
            style => Err(RecipeError::StyleSize(style, size)),
        }
    }

    /// Takes these numbers of boxes in turn, or rises through them on a curve.
    ///
    /// # Errors
    /// If there is none, or one that the style does not allow.
    pub fn with_boxes(self, boxes: RangeInclusive<usize>) -> Result<Self, RecipeError> {
        let ends = [*boxes.start(), *boxes.end()];
        match (ends.into_iter().find(|end| !self.style.boxes().contains(end)), self.style) {
            (Some(end), Style::Tight) => Err(RecipeError::Boxes(end)),
            (Some(end), style) => Err(RecipeError::StyleBoxes(style, end)),
            (None, _) if boxes.is_empty() => Err(RecipeError::BoxRange(boxes)),
            (None, _) => Ok(Self { boxes: Some(boxes), ..self }),
        }
    }

    /// Makes `count` levels and no more, from a first lesson to hard, in order of
    /// [`sokoban_solver::difficulty`].
    #[must_use]
    pub fn with_curve(self, count: u64) -> Self {
        Self { curve: Some(count), ..self.analyzed() }
    }

    /// Spends more on each level, to make it hard for solvers. A warehouse with ten boxes or more
    /// then has several goal areas, each in a room of its own.
    #[must_use]
    pub fn hardest(self) -> Self {
        Self { hardest: true, ..self }
    }

    /// Measures each level's [difficulty](super::Forged::analyzed_difficulty) on the thread that makes
    /// it, so that the caller's need not. It changes no level.
    #[must_use]
    pub fn analyzed(self) -> Self {
        Self { analyzed: true, ..self }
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

    /// Tries at most this many rooms for a tight level before starting on another. In the other
    /// styles a try is a fixed amount of search, and all are spent.
    #[must_use]
    pub fn with_tries(self, tries: u32) -> Self {
        Self { tries, ..self }
    }

    pub(super) fn box_range(&self) -> RangeInclusive<usize> {
        match &self.boxes {
            Some(range) => range.clone(),
            None if self.hardest => self.style.hardest_boxes()..=self.style.hardest_boxes(),
            None => self.style.usual_boxes(self.curve.is_some()),
        }
    }
}
