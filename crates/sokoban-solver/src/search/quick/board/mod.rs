//! The level as bitboards, and the moves on it.

mod bits;
mod course;
mod floor;
mod mover;
mod route;
#[cfg(test)]
pub(super) mod tests;

pub(super) use bits::{Bits, Cell};
pub(super) use course::{Course, State};
pub(super) use floor::{Floor, Frame};
pub(super) use mover::{Landing, Mover, Sides, steps_to};
pub(super) use route::{Leg, Route};
