//! Checks the searches against slow, obvious ones, and the reader against bad input.

mod limits;
mod plain;
#[cfg(all(target_os = "linux", feature = "cli"))]
mod process;
mod reading;
mod searches;
