//! `draw`: a map as a picture, an animation or a page.

use std::path::PathBuf;

use anyhow::{Context, Result};
use grid_core::cli::{self, Decoding, Exit, Overwrite};
use sokoban_forge::report::counted;
use sokoban_solver::draw::{Drawing, Format};

use super::map_file;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sokoban-forge draw map.txt --output map.png     the darker a cell, the more often it is walked
  sokoban-forge draw map.txt --output map.gif     the solution, animated
  sokoban-forge draw map.txt --output map.html    a page that plays it")]
pub struct Draw {
    /// A map in any of the forge's formats [default: standard input]
    map: Option<PathBuf>,
    /// A .svg, .png, .gif or .html file
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    decoding: Decoding,
}

impl Draw {
    pub fn run(self) -> Result<Exit> {
        let format = Format::of(&self.output);
        let format = format.context("the --output must end in .svg, .png, .gif or .html")?;
        let inputs = [self.map.as_deref()];
        let mut output = self.overwrite.destination("forge draw", Some(&self.output), inputs)?;
        let map = map_file::read(self.map.as_deref(), self.decoding)?;

        let (drawing, size) = (Drawing::new(map.to_level()), map.size());
        let (drawing, exit) = match map.solve() {
            Some(solution) => {
                let steps = counted(solution.metrics().moves, "step", "steps");
                let drawing = drawing.with_title(format!("One box on {size}, in {steps}"));
                (
                    drawing.with_result("proven fewest moves").with_solution(solution).shaded(),
                    Exit::Done,
                )
            }
            None => {
                cli::note("the map is unsolvable, so it is drawn with no solution");
                (
                    drawing.with_title(format!("One box on {size}")).with_result("unsolvable"),
                    Exit::No,
                )
            }
        };
        output.write_with(|out| drawing.write(format, out))?;
        Ok(exit)
    }
}
