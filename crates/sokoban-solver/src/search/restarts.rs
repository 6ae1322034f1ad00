//! What the searches that restart have in common.

use grid_core::{Cell, CellSet, Words};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::parameters::{Parameter, Parameters};

/// The source of every random choice in the restart of this `number`.
pub(super) fn random(number: u64, seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(number ^ seed.rotate_left(32))
}

/// The work that a restart may do in this `round`: `first`, and each round a per cent of `growth` more.
pub(super) fn cutoff(
    parameters: &Parameters,
    first: Parameter,
    growth: Parameter,
    round: u64,
) -> u64 {
    let grown =
        |units: u64, _| units.saturating_add((units / 100).saturating_mul(parameters.wide(growth)));
    (0..round).fold(parameters.wide(first), grown)
}

/// Draws a restart's settings from the parameters' lists, or without a source takes the first.
pub(super) struct Chooser<'a, R> {
    pub parameters: &'a Parameters,
    pub random: Option<&'a mut R>,
}

impl<R: Rng> Chooser<'_, R> {
    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        self.random.as_mut().map_or(choices[0], |random| pick(random, choices))
    }

    pub fn number(&mut self, parameter: Parameter) -> i32 {
        self.one_of(self.parameters.list(parameter)) as i32
    }

    pub fn flag(&mut self, parameter: Parameter) -> bool {
        self.number(parameter) == 1
    }
}

/// One of `choices`, the same on every platform. A choice listed twice is twice as likely.
pub(super) fn pick<T: Copy>(random: &mut impl Rng, choices: &[T]) -> T {
    choices[below(random, choices.len())]
}

/// One of `cells`, which is not empty.
pub(super) fn any_cell<W: Words>(cells: &CellSet<W>, random: &mut impl Rng) -> Cell {
    cells.iter().nth(below(random, cells.len())).expect("there are so many")
}

/// A number under `count`, the same on every platform.
pub(super) fn below(random: &mut impl Rng, count: usize) -> usize {
    random.random_range(0..count as u32) as usize
}
