//! Large-neighbourhood search (LNS, by Shaw): it takes back the moves in one part of the board,
//! keeps the rest, and searches again. `docs/search.md` explains it.

mod configuration;
mod destroy;
mod half;
mod repair;
mod restart;
#[cfg(test)]
mod tests;

pub(crate) use restart::Lns;
