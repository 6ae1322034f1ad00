//! The count of a search's work, and the account of its memory.
//!
//! A search is an `async fn` used as a coroutine: it awaits [`Work::checkpoint`] often, and the
//! scheduler pauses it there. A pause has no effect on the search, so it cannot change an answer.
//! No search handles a limit. One that holds too much memory is dropped at a checkpoint.

mod counter;
mod lazy;
mod throttle;

pub(crate) use counter::{Held, UNITS_PER_NODE, Work};
pub(crate) use grid_core::account::Memory;
pub(crate) use lazy::Lazy;
pub(crate) use throttle::Throttle;
