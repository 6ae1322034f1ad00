//! The forms that the forge saves a map in, and reading any of them back.

use std::path::Path;

use grid_core::cli::{Decoding, Input};
use sokoban_forge::report::MapReport;
use sokoban_forge::{Map, TextError};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum MapFormat {
    /// The contest's letters
    Map,
    /// With a border, for any Sokoban program
    Xsb,
    /// One object, with the steps and the solution
    Json,
}

impl MapFormat {
    pub fn text(self, map: &Map, report: &MapReport) -> String {
        match self {
            Self::Map => map.to_string(),
            Self::Xsb => map.to_level().to_string(),
            Self::Json => json_line(report),
        }
    }
}

pub fn json_line(report: &MapReport) -> String {
    serde_json::to_string(report).expect("it is plain data") + "\n"
}

/// Reads a file, or standard input, in any [`MapFormat`].
pub fn read(path: Option<&Path>, decoding: Decoding) -> Result<Map, TextError> {
    let Input { name, text, .. } = decoding.read(path)?;
    Map::from_any_format(&text).map_err(|error| error.in_file(name))
}
