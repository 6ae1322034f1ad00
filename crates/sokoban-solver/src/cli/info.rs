//! `info`: a row a level.

use anyhow::Result;
use grid_core::cli::{self, Exit};
use sokoban_solver::report::LevelInfo;

use super::files::Files;
use super::printing::ReportFormat;

#[derive(clap::Args)]
pub struct Info {
    #[command(flatten)]
    files: Files,
    /// How to print
    #[arg(long, default_value = "text")]
    format: ReportFormat,
}

impl Info {
    pub fn run(self) -> Result<Exit> {
        let (inputs, mut exit) = self.files.read(None)?;
        self.files.destination("sokoban-solver info", &inputs, None)?.write_with(|out| {
            for entry in inputs.entries() {
                let (level, file) = (entry.level(), &entry.file.input.name);
                let mut info = LevelInfo::new(&entry.puzzle, &level, &entry.file.about);
                (info.file, info.level) = (file.clone(), entry.number);
                if self.format == ReportFormat::Json {
                    info.id = level.as_ref().ok().map(|level| level.id().to_string());
                }
                self.format.write(&info, inputs.are_several().then_some(file), out)?;
                if let Err(fault) = level {
                    out.flush()?;
                    cli::error(fault);
                    exit = Exit::BadInput;
                }
            }
            Ok(())
        })?;
        Ok(exit)
    }
}
