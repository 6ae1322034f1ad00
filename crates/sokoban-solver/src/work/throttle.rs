//! Holds a dear test to a share of a search's work.

/// Says when a test that may be left out is due again.
#[derive(Clone, Copy)]
pub(crate) struct Throttle {
    next_unit: u64,
    parts: u64,
}

impl Throttle {
    pub const NEVER: Self = Self::new(u64::MAX, 1);

    /// From `first_unit` on, the test has one unit in so many `parts`.
    pub const fn new(first_unit: u64, parts: u64) -> Self {
        Self { next_unit: first_unit, parts }
    }

    #[inline]
    pub fn is_due(self, unit: u64) -> bool {
        unit >= self.next_unit
    }

    #[inline]
    pub fn charge(&mut self, units: u64) {
        self.next_unit += units * self.parts;
    }
}
