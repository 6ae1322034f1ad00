//! The flags that `solve` and `improve` share.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use grid_core::cli::{Decoding, Limits, Overwrite, is_same_file};

use super::aim::Aim;
use super::shard::Shard;
use crate::cli::selection::Selection;
use crate::cli::source::extension;

#[derive(clap::Args)]
#[command(mut_arg("time_limit", |arg| {
    arg.default_value("60s").help("Stop each level's search after this long, as in 90, 1.5s or 10m")
}))]
pub struct Options {
    /// What to have fewest of
    #[arg(long, value_name = "OBJECTIVE", default_value = "pushes")]
    pub optimize: Aim,
    /// Keep the best solution by a second objective too, as in --optimize moves --also pushes
    #[arg(long, value_name = "OBJECTIVE")]
    pub also: Option<Aim>,
    /// Spend no time on the metrics that the objective leaves open
    #[arg(long)]
    pub no_tidy: bool,
    #[command(flatten)]
    pub selection: Selection,
    /// Only the Kth of N equal parts of the levels, as in 3/8
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub limits: Limits,
    /// Stop each level's search after this much work; on one thread it repeats exactly
    #[arg(long, value_name = "N")]
    pub node_limit: Option<u64>,
    /// Settles the searches' random choices; a hard level may yield to another seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// How to write results [default: text, unless the output is the input, *.sok or *.json]
    #[arg(long)]
    format: Option<OutputFormat>,
    /// Save results in this file as they come, instead of printing them
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Keep the results that the output already has, and go on from there
    #[arg(long, requires = "output")]
    pub resume: bool,
    #[command(flatten)]
    pub overwrite: Overwrite,
    #[command(flatten)]
    pub decoding: Decoding,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum OutputFormat {
    Text,
    Json,
    Sok,
    Lurd,
}

impl Options {
    /// Chooses the format, and refuses one that would lose part of an input. `why_no_solutions`
    /// says if the input cannot take solutions.
    pub fn output_format(
        &self,
        paths: &[PathBuf],
        why_no_solutions: impl FnOnce() -> Option<&'static str>,
    ) -> Result<OutputFormat> {
        ensure!(self.also != Some(self.optimize), "--also needs another objective than --optimize");
        ensure!(
            self.also.is_none() || self.format != Some(OutputFormat::Lurd),
            "a line of --format lurd has no room for the solution of --also"
        );
        if paths.iter().any(|path| self.writes_over(path)) {
            let cause = if paths.len() > 1 {
                Some("the other files' levels would be added to it")
            } else if self.format.is_some_and(|format| format != OutputFormat::Sok) {
                Some("only --format sok keeps its levels")
            } else {
                why_no_solutions()
            };
            if let Some(cause) = cause.filter(|_| !self.overwrite.is_forced()) {
                bail!("--output is an input file, and {cause}");
            }
            return Ok(self.format.unwrap_or(OutputFormat::Sok));
        }
        let format = self.format.unwrap_or(match extension(self.output.as_deref()).as_deref() {
            Some("sok") => OutputFormat::Sok,
            Some("json" | "jsonl") => OutputFormat::Json,
            _ => OutputFormat::Text,
        });
        ensure!(
            !(self.resume && format == OutputFormat::Lurd),
            "--resume cannot tell which level a line of --format lurd is for"
        );
        Ok(format)
    }

    pub fn writes_over(&self, input: &Path) -> bool {
        self.output.as_deref().is_some_and(|output| is_same_file(Some(input), output))
    }
}
