//! The workspace's tests, benchmarks and judge bundles.
//!
//! It links none of the other crates. It meets them as users do, through their programs, so it
//! can referee them.

pub mod bench;
pub mod bundle;
pub mod dist;
pub mod fixture;
pub mod process;
pub mod tuning;
pub mod types;
pub mod verify;
pub mod web;
pub mod workspace;
