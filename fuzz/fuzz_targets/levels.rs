//! Sokoban's readers and writers: XSB, SOK, SLC and LURD, in every encoding.

#![no_main]

#[path = "../../crates/sokoban-solver/tests/files/invariants.rs"]
mod invariants;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| invariants::check_any_input(bytes));
