//! Level files and the command line, tested as their users meet them.

mod collections;
#[cfg(all(target_os = "linux", feature = "cli"))]
mod folder;
#[cfg(feature = "cli")]
mod in_place;
mod invariants;
#[cfg(all(target_os = "linux", feature = "cli"))]
mod keeping;
#[cfg(all(target_os = "linux", feature = "cli"))]
mod process;
mod properties;
mod published;
#[cfg(all(target_os = "linux", feature = "cli"))]
mod results;
mod titles;
