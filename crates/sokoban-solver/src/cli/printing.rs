//! Reports as text or JSON.

use std::fmt::Display;
use std::io::{self, Write};

use grid_core::text::printable;

/// How `analyze`, `info` and `verify` print.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum ReportFormat {
    Text,
    Json,
}

impl ReportFormat {
    /// Writes a line, or in text a few. Text starts with the name of any `file`.
    pub fn write(
        self,
        report: &(impl Display + serde::Serialize),
        file: Option<&str>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match (self, file) {
            (Self::Json, _) => write_json_line(out, report),
            (Self::Text, Some(file)) => writeln!(out, "{}: {report}", printable(file)),
            (Self::Text, None) => writeln!(out, "{report}"),
        }
    }
}

pub fn write_json_line(out: &mut dyn Write, row: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, row)?;
    writeln!(out)
}
