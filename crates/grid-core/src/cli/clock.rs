//! The one clock of a program.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// The time since the first call, for the libraries, which read no clock of their own.
pub fn clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}
