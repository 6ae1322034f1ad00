//! Proofs that a position has no solution. Each rule may miss a deadlock, but never invents one.

pub(crate) mod freeze;
pub(crate) mod pi_corral;
pub(crate) mod reasons;
