//! The readers of Skywars maps and one-box maps, in every encoding.

#![no_main]

use std::fmt::Display;
use std::str::FromStr;

use grid_core::text::{self, TextError};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(text) = text::decode(bytes.to_vec()) {
        check::<skywars::Map>(&text);
        check::<sokoban_forge::Map>(&text);
    }
});

/// A map reads back the same once it is written, and an error has its place in the text.
fn check<Map: FromStr<Err = TextError> + Display>(text: &str) {
    match text.parse::<Map>() {
        Ok(map) => {
            let written = map.to_string();
            assert_eq!(written.parse::<Map>().unwrap().to_string(), written);
        }
        Err(error) => {
            let lines = 1..=text.split('\n').count() + 1;
            assert!(error.line().is_none_or(|line| lines.contains(&line)), "{error}");
            assert!(!error.to_string().contains('\x1b'));
        }
    }
}
