//! `check`: the contest's judge.

use std::path::PathBuf;

use anyhow::Result;
use grid_core::cli::{self, Decoding, Exit, Input, Overwrite};
use sokoban_forge::report::MapReport;
use sokoban_forge::session::{CONTEST_MARK, CONTEST_SIZE};
use sokoban_forge::{Map, Size, TextError};

use super::map_file::json_line;
use super::values::parse_map_size;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sokoban-forge check map.txt
  sokoban-forge check map.txt --at-least 233      the contest's hard version
  sokoban-forge check big.txt --size 48x48 --format json")]
pub struct Check {
    /// A map in the contest's letters [default: standard input]
    map: Option<PathBuf>,
    /// The width and height that it must have
    #[arg(long, value_name = "WxH", value_parser = parse_map_size, default_value_t = CONTEST_SIZE)]
    size: Size,
    /// The steps that it must take
    #[arg(long, value_name = "STEPS", default_value_t = CONTEST_MARK)]
    at_least: u32,
    /// The form of the verdict
    #[arg(long, default_value = "text")]
    format: Format,
    /// Write the verdict to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    decoding: Decoding,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The fewest steps or -1, and on the next line pass or fail
    Text,
    /// One object, with the solution
    Json,
}

impl Check {
    pub fn run(self) -> Result<Exit> {
        let inputs = [self.map.as_deref()];
        let mut output = self.overwrite.destination("check", self.output.as_deref(), inputs)?;
        let (verdict, exit) = match self.read() {
            Ok(map) => {
                let verdict = MapReport::new(&map, self.size, self.at_least);
                let exit = if verdict.error.is_some() { Exit::No } else { Exit::Done };
                (verdict, exit)
            }
            Err(error) => {
                cli::error(&error);
                output.check_inputs(false)?;
                let fault = match self.format {
                    Format::Text => error.message().to_owned(),
                    Format::Json => error.summary(),
                };
                (MapReport::of_no_map(fault), Exit::BadInput)
            }
        };
        let steps = verdict.steps.map_or(-1, i64::from);
        output.write(match (self.format, &verdict.error) {
            (Format::Json, _) => json_line(&verdict),
            (Format::Text, Some(fault)) => format!("{steps}\nfail: {fault}\n"),
            (Format::Text, None) => format!("{steps}\npass\n"),
        })?;
        Ok(exit)
    }

    /// Only the contest's letters will do, unlike in the other commands.
    fn read(&self) -> Result<Map, TextError> {
        let Input { name, text, .. } = self.decoding.read(self.map.as_deref())?;
        text.parse().map_err(|error: TextError| error.in_file(name))
    }
}
