//! The level as bitboards, and the moves on it.

mod course;
mod mover;
mod route;
#[cfg(test)]
pub(super) mod tests;

pub(super) use crate::analysis::{Bits, Cell, Floor};
pub(super) use course::{Course, State};
pub(super) use mover::{Landing, Mover, Sides, steps_to};
pub(super) use route::{Leg, Route};
