//! What the searches that restart have in common.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

/// The source of every random choice in the restart of this `number`.
pub(super) fn random(number: u64, seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(number ^ seed.rotate_left(32))
}

/// The work that a restart may do, which grows from round to round.
#[derive(Clone, Copy)]
pub(super) struct Cutoffs {
    pub first: u64,
    pub growth_percent: u64,
}

impl Cutoffs {
    pub fn in_round(self, round: u64) -> u64 {
        let grown = |units: u64, _| units.saturating_add(units / 100 * self.growth_percent);
        (0..round).fold(self.first, grown)
    }
}

/// One of `choices`, the same on every platform. A choice listed twice is twice as likely.
pub(super) fn pick<T: Copy>(random: &mut impl rand::Rng, choices: &[T]) -> T {
    choices[random.random_range(0..choices.len() as u32) as usize]
}
