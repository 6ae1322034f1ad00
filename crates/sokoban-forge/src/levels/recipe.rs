//! What a set of levels should be like.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use grid_core::Size;

use super::{Forged, Room, Split, StoredSet, Style, shaped};

/// The settings of a set. The same recipe gives the same levels in the same order, on any machine
/// and any number of threads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub(super) style: Style,
    pub(super) size: Option<Size>,
    pub(super) boxes: Option<RangeInclusive<usize>>,
    pub(super) pushes: RangeInclusive<u32>,
    pub(super) moves: RangeInclusive<u32>,
    pub(super) split: Option<Split>,
    /// Ids.
    pub(super) excluded: BTreeSet<String>,
    pub(super) seed: u64,
    pub(super) tries: u32,
    pub(super) count: u64,
    pub(super) order: Order,
    pub(super) hardest: bool,
    pub(super) analyzed: bool,
    pub(super) off_goals: bool,
    pub(super) rooms: Vec<Arc<Room>>,
    /// The request that it comes from, as a set records it.
    pub(crate) settings: Arc<str>,
    /// The levels that an earlier run made, by their attempts.
    pub(super) stored: BTreeMap<u64, Forged>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    AsMade,
    Sorted,
    Curve,
}

/// A setting that is out of range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecipeError {
    /// The band of pushes is empty.
    #[error("no level takes at least {} pushes and at most {}", .0.start(), .0.end())]
    Pushes(RangeInclusive<u32>),
    /// The band of moves is empty, or ends below that of pushes.
    #[error("no level takes at least {0} moves, pushes included, and at most {1}")]
    Moves(u32, u32),
    /// This is no level's id.
    #[error("an id is 16 hexadecimal digits, not {0:?}")]
    Id(String),
    /// The size is outside what the style allows.
    #[error("a {0} level is {least} to {most}, border included, not {1}", least = .0.sizes().0, most = .0.sizes().1)]
    Size(Style, Size),
    /// The boxes are outside what the style allows.
    #[error("a {0} level has 1 to {most} boxes, not {1}", most = .0.boxes().end())]
    Boxes(Style, usize),
    /// The range of boxes is empty.
    #[error("no level has at least {} boxes and at most {}", .0.start(), .0.end())]
    BoxRange(RangeInclusive<usize>),
    /// An order is asked of a set without end, or two that do not go together.
    #[error(
        "a curve needs a count, as a sorted set does, and cannot be sorted or of the hardest levels"
    )]
    Order,
    /// A room cannot be read, or admits no level with these settings.
    #[error("{0}")]
    Room(String),
}

impl Recipe {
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
            moves: 0..=u32::MAX,
            split: None,
            excluded: BTreeSet::new(),
            seed: 0,
            tries: Self::DEFAULT_TRIES,
            count: u64::MAX,
            order: Order::AsMade,
            hardest: false,
            analyzed: false,
            off_goals: false,
            rooms: Vec::new(),
            settings: Arc::default(),
            stored: BTreeMap::new(),
        }
    }

    /// Gives every level this size, border included.
    ///
    /// # Errors
    /// If the style does not allow it, either way round.
    pub fn with_size(self, size: Size) -> Result<Self, RecipeError> {
        let (least, most) = self.style.sizes();
        let (long, short) = (size.width.max(size.height), size.width.min(size.height));
        if short >= least.height && short <= most.height && long <= most.width {
            Ok(Self { size: Some(size), ..self })
        } else {
            Err(RecipeError::Size(self.style, size))
        }
    }

    /// Takes these numbers of boxes in turn, or rises through them on a curve.
    ///
    /// # Errors
    /// If there is none, or one that the style does not allow.
    pub fn with_boxes(self, boxes: RangeInclusive<usize>) -> Result<Self, RecipeError> {
        let ends = [*boxes.start(), *boxes.end()];
        match ends.into_iter().find(|end| !self.style.boxes().contains(end)) {
            Some(end) => Err(RecipeError::Boxes(self.style, end)),
            None if boxes.is_empty() => Err(RecipeError::BoxRange(boxes)),
            None => Ok(Self { boxes: Some(boxes), ..self }),
        }
    }

    /// Fills these rooms in turn, with `boxes` or else as many as suit each. They take the place of
    /// the size and of any boxes given before. A set with a count has as many levels in each.
    ///
    /// # Errors
    /// If it is plain without a search that one of them admits no level.
    pub fn in_rooms(
        self,
        rooms: Vec<Room>,
        boxes: Option<RangeInclusive<usize>>,
    ) -> Result<Self, RecipeError> {
        if let Some(empty) = boxes.clone().filter(RangeInclusive::is_empty) {
            return Err(RecipeError::BoxRange(empty));
        }
        for (number, room) in (1..).zip(&rooms) {
            let checked = shaped::check_room(room, self.style, room.boxes(boxes.as_ref()));
            checked.map_err(|why| RecipeError::Room(format!("room {number} {why}")))?;
        }
        Ok(Self { rooms: rooms.into_iter().map(Arc::new).collect(), boxes, size: None, ..self })
    }

    /// Starts no box on a goal, unless a room has one there. Tight levels never do.
    #[must_use]
    pub fn off_goals(self) -> Self {
        Self { off_goals: true, ..self }
    }

    /// Takes the levels that `stored` has from it, and does not make them again. They are still
    /// given in their places, so the set is the one that a single run would have made.
    #[must_use]
    pub fn resumed(self, stored: &StoredSet) -> Self {
        let levels = stored.forged().map(|forged| (forged.origin.attempt, forged));
        Self { stored: levels.collect(), ..self }
    }

    /// How many levels it makes, which is `u64::MAX` if they have no end.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Makes `count` levels and no more, from a first lesson to hard, in order of
    /// [`sokoban_solver::difficulty`].
    #[must_use]
    pub fn with_curve(self, count: u64) -> Self {
        Self { count, order: Order::Curve, ..self.analyzed() }
    }

    /// Makes `count` levels and no more.
    #[must_use]
    pub fn with_count(self, count: u64) -> Self {
        Self { count, ..self }
    }

    /// Holds the levels until the run ends, and gives them in order of
    /// [`sokoban_solver::difficulty`].
    #[must_use]
    pub fn sorted(self) -> Self {
        Self { order: Order::Sorted, ..self.analyzed() }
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

    /// Keeps only levels whose solution's moves are within `band`.
    ///
    /// # Errors
    /// If the band is empty, or ends below that of the pushes.
    pub fn with_moves(self, band: RangeInclusive<u32>) -> Result<Self, RecipeError> {
        let least = *band.start().max(self.pushes.start());
        if least > *band.end() {
            Err(RecipeError::Moves(least, *band.end()))
        } else {
            Ok(Self { moves: band, ..self })
        }
    }

    /// Keeps only the levels of one part of a data set.
    #[must_use]
    pub fn with_split(self, split: Split) -> Self {
        Self { split: Some(split), ..self }
    }

    /// Leaves out the levels with these [ids](sokoban_solver::Level::id), as they are displayed.
    ///
    /// # Errors
    /// If one is no id.
    pub fn without(mut self, ids: impl IntoIterator<Item: ToString>) -> Result<Self, RecipeError> {
        for id in ids.into_iter().map(|id| id.to_string()) {
            if id.len() != 16 || !id.bytes().all(|digit| digit.is_ascii_hexdigit()) {
                return Err(RecipeError::Id(id));
            }
            self.excluded.insert(id.to_ascii_lowercase());
        }
        Ok(self)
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

    /// The attempts over which it rises, if it is a curve.
    pub(super) fn curve(&self) -> Option<u64> {
        let tenths = self.split.map_or(10, Split::tenths);
        (self.order == Order::Curve).then_some(self.count.saturating_mul(10) / tenths)
    }

    /// The index of the room that an attempt fills.
    pub(super) fn room_of(&self, attempt: u64) -> Option<usize> {
        attempt.checked_rem(self.rooms.len() as u64).map(|index| index as usize)
    }

    pub(super) fn box_range(&self) -> RangeInclusive<usize> {
        match &self.boxes {
            Some(range) => range.clone(),
            None if self.hardest => self.style.hardest_boxes()..=self.style.hardest_boxes(),
            None => self.style.usual_boxes(self.order == Order::Curve),
        }
    }
}
