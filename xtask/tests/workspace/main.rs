//! Tests of what the workspace offers as a whole.

mod architecture;
mod bundles;
#[cfg(unix)]
mod guide;
#[cfg(unix)]
mod readme;
#[cfg(unix)]
mod shell;
mod types;

/// Only a hang takes this long.
const TIME_LIMIT: std::time::Duration = std::time::Duration::from_secs(300);
