//! `sokoban-forge levels`

mod journal;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::ensure;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use grid_core::cli::{self, Decoding, Exit, Input, Limits, Output, Overwrite, Progress};
use grid_core::{Budget, Size};
use sokoban_forge::levels::{Ending, Recipe, SetFormat, Split, Style};
use sokoban_forge::report::counted;
use sokoban_forge::session::LevelsRequest;
use sokoban_solver::{Puzzle, Reader};

use super::values::{parse_range, parse_sides};
use journal::Journal;

const EXAMPLES: &str = "\
Examples:
  sokoban-forge levels --style compact --curve --count 50 --output set.sok    easy to hard
  sokoban-forge levels --style warehouse --size 19x15 --boxes 10
  sokoban-forge levels --hardest --size 20x16 --count 2
  sokoban-forge levels --size 8x8 --boxes 3 --min-pushes 15 --max-pushes 25
  sokoban-forge levels --count 1000 --min-pushes 36 --format boxoban --output 000.txt
  sokoban-forge levels --count 100000 --tries 5 --format json    many, quickly

Exit codes: 0 done, 2 bad usage, 3 fewer levels than --count, 130 interrupted.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("time_limit", |arg| arg.help("Stop the whole run after this long, as in 90 or 10m")))]
pub struct Levels {
    /// The kind of level [default: tight, or warehouse with --hardest]
    #[arg(long, value_parser = styles())]
    style: Option<Style>,

    /// Width x height, border included [default: 10x10 for tight, or else sizes that suit the boxes]
    #[arg(long, value_parser = parse_sides)]
    size: Option<Size>,

    /// The boxes in each level, as in 4, or a range to go through, as in 2-6 [default: by style]
    #[arg(long, value_name = "N", value_parser = parse_range)]
    boxes: Option<[usize; 2]>,

    /// Make a progression from a first lesson to hard, in order of difficulty
    #[arg(long, conflicts_with_all = ["sort", "hardest"])]
    curve: bool,

    /// Spend some seconds on each level, to make it hard for solvers
    #[arg(long)]
    hardest: bool,

    /// How many levels to make
    #[arg(long, default_value_t = 10, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    count: u64,

    /// The same seed and settings give the same set, on any number of threads
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,

    /// The best solution takes at least this many pushes
    #[arg(long, value_name = "N")]
    min_pushes: Option<u32>,

    /// The best solution takes at most this many pushes
    #[arg(long, value_name = "N")]
    max_pushes: Option<u32>,

    /// That solution takes at least this many moves
    #[arg(long, value_name = "N")]
    min_moves: Option<u32>,

    /// That solution takes at most this many moves
    #[arg(long, value_name = "N")]
    max_moves: Option<u32>,

    /// Keep only this part of a data set. A level's id decides, so no two parts can overlap
    #[arg(long, value_enum)]
    split: Option<Split>,

    /// Leave out the levels of this file, however they are turned; may be repeated
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,

    /// The effort for one level: the most rooms to try, if it is tight
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    #[arg(default_value_t = Recipe::DEFAULT_TRIES)]
    tries: u32,

    /// Order the set from easy to hard. It is then written at the end
    #[arg(long)]
    sort: bool,

    /// How to write the levels
    #[arg(long, value_enum, default_value_t = SetFormat::Sok)]
    format: SetFormat,

    /// Write to this file, which grows as levels finish
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    overwrite: Overwrite,

    #[command(flatten)]
    decoding: Decoding,

    #[command(flatten)]
    limits: Limits,
}

impl Levels {
    pub fn run(self) -> anyhow::Result<Exit> {
        let started = Instant::now();
        let request = self.request()?;
        let mut recipe = request.recipe()?;
        if self.format == SetFormat::Json {
            recipe = recipe.analyzed();
        }
        let mut journal = Journal::new(self.overwrite.open(
            self.output.as_deref(),
            self.exclude.iter().map(|path| Some(&**path)),
            is_set,
        )?)?;

        cli::catch_interrupts();
        let is_late = || self.limits.time().is_some_and(|limit| started.elapsed() >= limit);
        let stop = || cli::interrupted() || is_late();
        let budget = Budget::new()
            .with_threads(self.limits.threads())
            .with_memory(self.limits.spare_memory())
            .with_stop(&stop);
        let progress = Progress::bar(self.count);
        let (mut made, mut written) = (0, Ok(()));
        let ending = recipe.forge(budget, |forged| {
            let text = self.format.text(made, &forged);
            if written.is_ok() {
                written = progress.suspend(|| journal.add(&text));
            }
            // What the file cannot take of a sorted set, which is made by now, is printed.
            let is_printed = || Output::open(None).and_then(|out| out.write(&text)).is_ok();
            made += 1;
            progress.advance(1);
            if written.is_ok() || self.sort && is_printed() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        drop(progress);
        written?;
        if ending == Ending::Enough {
            return Ok(Exit::Done);
        }
        let flag = |setting: &str| format!("--{}", setting.replace('_', "-"));
        let cause =
            if cli::interrupted() { "interrupted".into() } else { request.advice(ending, flag) };
        cli::error(format_args!(
            "made {made} of {}: {cause}",
            counted(self.count, "level", "levels")
        ));
        Ok(Exit::Limit)
    }

    fn request(&self) -> anyhow::Result<LevelsRequest> {
        let only = (self.format == SetFormat::Boxoban).then_some(SetFormat::BOXOBAN_SIZE);
        if let Some((only, size)) = only.zip(self.size) {
            ensure!(
                size == only,
                "Boxoban's loaders read only {only} levels, not {size}; \
                 leave out --size, or use --format sok or json"
            );
        }
        let mut exclude = Vec::new();
        for path in &self.exclude {
            exclude.extend(self.ids_in(path)?);
        }
        Ok(LevelsRequest {
            style: self.style,
            size: self.size.or(only).map(|size| [size.width, size.height]),
            boxes: self.boxes,
            count: Some(self.count),
            curve: self.curve,
            hardest: self.hardest,
            sort: self.sort,
            seed: self.seed,
            min_pushes: self.min_pushes,
            max_pushes: self.max_pushes,
            min_moves: self.min_moves,
            max_moves: self.max_moves,
            split: self.split,
            exclude,
            tries: Some(self.tries),
        })
    }

    /// A board that cannot be read is an error, since its level might then leak.
    fn ids_in(&self, path: &Path) -> anyhow::Result<Vec<String>> {
        self.limits.check_room_to_read(Some(path))?;
        let Input { name, text, .. } = self.decoding.read(Some(path))?;
        let id = |puzzle: Puzzle| puzzle.level().map(|level| level.id().to_string());
        let ids: Result<_, _> = Reader::new(&text).and_then(|puzzles| puzzles.map(id).collect());
        Ok(ids.map_err(|error| error.in_file(name))?)
    }
}

/// Whether a file starts as a set does, in any format.
fn is_set(text: &str) -> bool {
    text.starts_with("{\"board\":")
        || text.starts_with("; 0\n#")
        || text.contains("\nFewest pushes: ")
}

fn styles() -> impl TypedValueParser<Value = Style> {
    let names = Style::ALL.iter().map(|style| style.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Style>())
}
