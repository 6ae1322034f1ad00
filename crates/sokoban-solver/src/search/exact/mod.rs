//! Searches that prove an optimum.

mod a_star;
mod drift;
pub(crate) mod toll;
mod vicinity;

pub(crate) use a_star::AStar;
pub(crate) use vicinity::Leash;

/// The cuts that a search makes. None may change an answer, which the tests check one by one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules {
    pub matching: bool,
    pub drift: bool,
    pub freeze: bool,
    pub corrals: bool,
}

impl Rules {
    pub const ALL: Self = Self { matching: true, drift: true, freeze: true, corrals: true };
}
