//! Any number of players: a Steiner tree with costs on cells.
//!
//! [`greedy`] gives a tree and [`moats`] a lower bound, with which [`reduce`] shrinks the graph.
//! [`subsets`] then looks for a better tree: first in the tree's [`neighbourhood`], and then
//! anywhere.

mod future_cost;
mod graph;
mod greedy;
mod islands;
mod labelling;
mod labels;
mod moats;
mod neighbourhood;
mod partial;
mod reduce;
mod replacement;
mod scale;
mod search;
mod subsets;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use search::improve;

/// A bit for each of the graph's terminals.
type Set = u32;

/// The places of the bits that are set, lowest first.
#[inline]
fn members(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(lowest as usize)
    })
}
