//! `convert`: the levels of some files as one collection, in any format.

use anyhow::{Result, ensure};
use clap::ValueEnum;
use grid_core::cli::{self, Destination, Exit, Limits, Output, Progress};
use grid_core::text::printable;
use sokoban_solver::report::{counted, level_name};
use sokoban_solver::session::Batch;
use sokoban_solver::store::{Entry, Inputs, write_levels};
use sokoban_solver::{About, Collection, Format, Puzzle, SortKey, difficulty};

use super::files::Files;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sokoban-solver convert levels.slc -o levels.sok
  sokoban-solver convert *.sok --dedupe --sort boxes -o all.sok
  sokoban-solver convert levels.sok --level 3 --orientation 5")]
pub struct Convert {
    #[command(flatten)]
    files: Files,
    /// The format to write [default: as the output's name ends, or else sok]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Target>,
    /// Keep one copy of each level, with the solutions of all
    #[arg(long)]
    dedupe: bool,
    /// Put the levels in order, from the least
    #[arg(long, value_name = "KEY")]
    sort: Option<Order>,
    /// Turn boards and solutions: 1, 2, 4 and 7 mirror; 6, 3 and 5 turn by 90, 180 and 270 degrees
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..8))]
    orientation: Option<u8>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    Sok,
    Xsb,
    Slc,
    Rle,
    #[value(alias = "jsonl")]
    Json,
    Boxoban,
}

#[derive(Clone, Copy, ValueEnum)]
enum Order {
    Size,
    Boxes,
    Title,
    Difficulty,
}

/// A puzzle's file, and its number there.
type Origin<'a> = (&'a str, usize);

impl Convert {
    pub fn run(self) -> Result<Exit> {
        let (inputs, mut exit) = self.files.read(None)?;
        let output = Output::open(self.files.output.as_deref())?;
        let destination =
            Destination::new("sokoban-solver convert", output, self.files.overwrite.is_forced());
        let mut faults = Vec::new();
        let puzzles = inputs.entries_as_asked().map(|entry| {
            faults.extend(entry.level().err());
            ((entry.file.input.name.as_str(), entry.number), self.puzzle_of(entry, &inputs))
        });
        let puzzles: Box<dyn Iterator<Item = _>> = match self.dedupe || self.sort.is_some() {
            true => Box::new(self.arranged(puzzles, &inputs)?.into_iter()),
            false => Box::new(puzzles.map(|(_, puzzle)| puzzle)),
        };
        write_levels(&inputs, &destination, self.format(), about(&inputs), puzzles)?
            .iter()
            .for_each(cli::warn);
        for fault in faults {
            cli::error(fault.with_hint("the board is written out unchecked"));
            exit = Exit::BadInput;
        }
        Ok(exit)
    }

    fn format(&self) -> Format {
        let named =
            || Target::from_str(self.files.output.as_ref()?.extension()?.to_str()?, true).ok();
        match self.to.or_else(named) {
            Some(Target::Sok) | None => Format::Sok,
            Some(Target::Xsb) => Format::Xsb,
            Some(Target::Slc) => Format::Slc,
            Some(Target::Rle) => Format::Rle,
            Some(Target::Json) => Format::Json,
            Some(Target::Boxoban) => Format::Boxoban,
        }
    }

    /// As it is to be written.
    fn puzzle_of(
        &self,
        Entry { file, number, mut puzzle, .. }: Entry<'_>,
        inputs: &Inputs,
    ) -> Puzzle {
        if inputs.are_several() {
            puzzle.inherit(&file.about);
            // Until now its file was the only name that it had.
            let stem =
                file.path.file_stem().filter(|&stem| stem != "-" && puzzle.about.title.is_none());
            if let Some(stem) = stem.map(|stem| stem.to_string_lossy()) {
                puzzle.about.title =
                    Some(if file.count() > 1 { format!("{stem} {number}") } else { stem.into() });
            }
        }
        self.orientation.into_iter().fold(puzzle, Puzzle::oriented)
    }

    /// Applies `--dedupe` and `--sort`, which need all the puzzles at once.
    fn arranged<'a>(
        &self,
        puzzles: impl Iterator<Item = (Origin<'a>, Puzzle)>,
        inputs: &Inputs,
    ) -> Result<Vec<Puzzle>> {
        let (origins, puzzles): (Vec<_>, _) = puzzles.unzip();
        let mut collection = Collection::default();
        (collection.about, collection.puzzles) = (about(inputs), puzzles);
        if self.dedupe {
            let name = |index: usize, about: Option<&About>| {
                let (file, number) = origins[index];
                let level = level_name(number, about.and_then(|about| about.title.as_deref()));
                if inputs.are_several() { format!("{} {level}", printable(file)) } else { level }
            };
            for copy in collection.dedupe() {
                let (copy, kept) = (name(copy.index, Some(&copy.about)), name(copy.original, None));
                cli::note(format_args!("dropped {copy}, a copy of {kept}"));
            }
            let all = counted(origins.len(), "level", "levels");
            cli::note(format_args!("kept {} of {all}", collection.puzzles.len()));
        }
        match self.sort {
            Some(Order::Size) => collection.sort(SortKey::Size),
            Some(Order::Boxes) => collection.sort(SortKey::Boxes),
            Some(Order::Title) => collection.sort(SortKey::Title),
            Some(Order::Difficulty) => return by_difficulty(collection.puzzles),
            None => {}
        }
        Ok(collection.puzzles)
    }
}

/// What the new file says about itself.
fn about(inputs: &Inputs) -> About {
    if !inputs.are_several() {
        return inputs.files[0].about.clone();
    }
    // The collection may be passed on, so it names no folder.
    let names = inputs
        .files
        .iter()
        .map(|file| file.path.file_name().and_then(|it| it.to_str()).unwrap_or_default());
    About::merged(names.zip(inputs.files.iter().map(|file| &file.about)))
}

/// Measures on all cores. The levels that have no difficulty go last.
fn by_difficulty(puzzles: Vec<Puzzle>) -> Result<Vec<Puzzle>> {
    let mut ranked: Vec<(Option<u32>, Puzzle)> = puzzles.into_iter().map(|it| (None, it)).collect();
    let batch = Batch::new(Limits::default().budget(0), &cli::clock, |_| ranked.len());
    let progress = Progress::bar(ranked.len() as u64);
    let measure = |(rank, puzzle): &mut (Option<u32>, Puzzle)| {
        let of = |level| batch.with_budget(None, |budget| difficulty(&level, budget));
        *rank = puzzle.level().ok().and_then(of);
        progress.advance(1);
    };
    cli::catch_interrupts();
    batch.run(ranked.iter_mut(), measure, |_| anyhow::Ok(()))?;
    ensure!(!batch.is_stopped(), "interrupted before the levels were sorted");
    ranked.sort_by_key(|(rank, _)| (rank.is_none(), *rank));
    Ok(ranked.into_iter().map(|(_, puzzle)| puzzle).collect())
}
