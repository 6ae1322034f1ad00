//! Checks the searches against slow, obvious ones, and the reader against bad input.

mod limits;
mod plain;
mod reading;
mod searches;
