//! Proofs that a position has no solution. Each rule may miss a deadlock, but never invents one.

pub(crate) mod freeze;
