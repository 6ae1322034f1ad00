//! The switches by which the tests try each pruning rule of the exact searches on its own.

/// The rules that an exact search prunes by. None may change an answer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pruning {
    /// The bound from assigning boxes to targets.
    pub matching: bool,
    /// The bound on walking.
    pub drift: bool,
    /// Freezes, corral searches and learned patterns.
    pub deadlocks: bool,
    pub pi_corrals: bool,
}

impl Pruning {
    pub const ALL: Self = Self { matching: true, drift: true, deadlocks: true, pi_corrals: true };
}
