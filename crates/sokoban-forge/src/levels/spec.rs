//! What one level of a set should be like, which follows from the recipe and its number alone.

use std::ops::RangeInclusive;
use std::sync::Arc;

use grid_core::Size;
use rand::{RngCore, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Room, Style};
use crate::cells::{Bitboard, Cells};

/// The stage of the last level on a curve. The first has 0.
pub(super) const LAST_STAGE: u32 = 1000;
/// The most pushes of a first lesson, unless it has too many boxes for that.
pub(super) const LESSON_PUSHES: u32 = 5;
/// About how many moves go with a push.
pub(super) const MOVES_A_PUSH: usize = 4;

#[derive(Clone)]
pub(super) struct Spec {
    pub style: Style,
    pub size: Size,
    /// Whether the size was asked for. If not, a level may come out smaller.
    pub must_fill: bool,
    pub boxes: usize,
    pub pushes: RangeInclusive<u32>,
    pub moves: RangeInclusive<u32>,
    pub tries: u32,
    /// How far along the curve it is, if there is one.
    pub stage: Option<u32>,
    pub hardest: bool,
    pub off_goals: bool,
    pub room: Option<Arc<Room>>,
    pub rng: Xoshiro256PlusPlus,
}

impl Spec {
    /// The same with few pushes, if it is early on a curve and the band allows that.
    pub fn shortened(&self) -> Option<Self> {
        let stage = self.stage.filter(|&stage| stage < LAST_STAGE / 2)?;
        let lesson = LESSON_PUSHES.max(self.boxes as u32 + 1).max(*self.pushes.start());
        let (lesson, pace) = match self.style {
            Style::Warehouse => (lesson.max(8 * self.boxes as u32), 2),
            _ => (lesson, 1),
        };
        let most = lesson.saturating_add(pace * (stage / 16 + stage * stage / 8000));
        // So few pushes seldom have a use for a large board.
        let must_fill = self.must_fill && most > LESSON_PUSHES;
        let pushes = *self.pushes.start()..=most;
        (most < *self.pushes.end()).then(|| Self { pushes, must_fill, ..self.clone() })
    }

    /// The size inside the border, with the longer side as the width.
    pub fn inside(&self) -> Size {
        let Size { width, height } = self.size;
        Size::new(width.max(height) - 2, width.min(height) - 2)
    }

    pub fn is_tall(&self) -> bool {
        self.size.height > self.size.width
    }

    /// Whether the cells inside the border fit in a bitboard of so many words.
    pub fn fits<const WORDS: usize>(&self) -> bool {
        self.size.width.max(self.size.height) - 2 <= Cells::<WORDS>::SIDE
    }
}

/// Scrambles the seed first, so that neighbouring seeds share no level.
pub(crate) fn generator(seed: u64, number: u64) -> Xoshiro256PlusPlus {
    let scrambled = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
    Xoshiro256PlusPlus::seed_from_u64(scrambled ^ number)
}
