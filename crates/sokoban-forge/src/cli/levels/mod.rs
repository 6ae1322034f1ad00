//! `sokoban-forge levels`

mod advice;
mod journal;
mod layout;

use std::io::Write;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::ensure;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use grid_core::cli::{self, Exit, Limits, Output, Overwrite, Progress};
use grid_core::{Budget, Limit, Size};
use sokoban_forge::levels::{Ending, Forged, Recipe, Style};

use super::{counted, parse_sides};
use journal::Journal;
use layout::{BOXOBAN_SIZE, Layout};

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
    #[arg(long, value_name = "N", value_parser = parse_boxes)]
    boxes: Option<RangeInclusive<usize>>,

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

    /// The effort for one level: the most rooms to try, if it is tight
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    #[arg(default_value_t = Recipe::DEFAULT_TRIES)]
    tries: u32,

    /// Order the set from easy to hard. It is then written at the end
    #[arg(long)]
    sort: bool,

    /// How to write the levels
    #[arg(long, value_enum, default_value_t = Layout::Sok)]
    format: Layout,

    /// Write to this file, which grows as levels finish
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    overwrite: Overwrite,

    #[command(flatten)]
    limits: Limits,
}

impl Levels {
    pub fn run(self) -> anyhow::Result<Exit> {
        let started = Instant::now();
        let recipe = self.recipe()?;
        let journal =
            Journal::new(self.overwrite.open(self.output.as_deref(), [], layout::is_set)?)?;

        cli::catch_interrupts();
        let is_late = || self.limits.time().is_some_and(|limit| started.elapsed() >= limit);
        let stop = || cli::interrupted() || is_late();
        let budget = Budget::new()
            .with_threads(self.limits.threads())
            .with_memory(self.limits.spare_memory())
            .with_stop(&stop);
        let (made, ending) = if self.sort {
            self.write_sorted(&recipe, budget, journal)?
        } else {
            self.stream(&recipe, budget, journal)?
        };
        if ending == Ending::Enough {
            return Ok(Exit::Done);
        }
        let wanted = counted(self.count, "level", "levels");
        cli::error(format_args!("made {made} of {wanted}: {}", self.advice(ending)));
        Ok(Exit::Limit)
    }

    fn style(&self) -> Style {
        self.style.unwrap_or(if self.hardest { Style::Warehouse } else { Style::Tight })
    }

    fn recipe(&self) -> anyhow::Result<Recipe> {
        let band = self.min_pushes.unwrap_or(0)..=self.max_pushes.unwrap_or(u32::MAX);
        let mut recipe = Recipe::of(self.style()).with_seed(self.seed).with_tries(self.tries);
        let is_boxoban = self.format == Layout::Boxoban;
        if let Some(size) = self.size.or(is_boxoban.then_some(BOXOBAN_SIZE)) {
            ensure!(
                !is_boxoban || size == BOXOBAN_SIZE,
                "Boxoban's loaders read only {BOXOBAN_SIZE} levels, not {size}; \
                 leave out --size, or use --format sok or json"
            );
            recipe = recipe.with_size(size)?;
        }
        if let Some(boxes) = self.boxes.clone() {
            recipe = recipe.with_boxes(boxes)?;
        }
        if self.curve {
            recipe = recipe.with_curve(self.count);
        }
        if self.hardest {
            recipe = recipe.hardest();
        }
        if self.format == Layout::Json {
            recipe = recipe.analyzed();
        }
        Ok(recipe.with_pushes(band)?)
    }

    /// Writes each level as it is made, and returns how many there were.
    fn stream(
        &self,
        recipe: &Recipe,
        budget: Budget,
        mut journal: Journal,
    ) -> anyhow::Result<(u64, Ending)> {
        let progress = Progress::bar(self.count);
        let (mut made, mut written) = (0, Ok(()));
        let ending = recipe.forge(budget, |forged| {
            written = progress.suspend(|| journal.add(&self.format.text(made, &forged)));
            made += 1;
            progress.advance(1);
            go_on_if(made < self.count && written.is_ok())
        });
        written.map(|()| (made, ending))
    }

    /// Keeps the levels until the run ends, however it does, and then writes them in order.
    fn write_sorted(
        &self,
        recipe: &Recipe,
        budget: Budget,
        mut journal: Journal,
    ) -> anyhow::Result<(u64, Ending)> {
        let progress = Progress::bar(self.count);
        let (mut set, mut spare) = (Vec::new(), budget.memory() / 2);
        let ending = recipe.forge(budget.with_memory(spare), |forged| {
            spare = spare.saturating_sub(forged.bytes());
            set.push(forged);
            progress.advance(1);
            go_on_if((set.len() as u64) < self.count && spare > 0)
        });
        drop(progress);
        set.sort_by_key(Forged::difficulty);
        if !set.is_empty() {
            let write_set = |out: &mut dyn Write| {
                let mut texts =
                    (0..).zip(&set).map(|(index, forged)| self.format.text(index, forged));
                texts.try_for_each(|text| out.write_all(&text))
            };
            // A set that the file cannot take goes to standard output.
            journal.start_with(write_set).or_else(|error| match self.output {
                Some(_) => Output::open(None)?.write_with(write_set).and(Err(error)),
                None => Err(error),
            })?;
        }
        let made = set.len() as u64;
        let is_full = ending == Ending::Enough && made < self.count;
        Ok((made, if is_full { Ending::OutOfBudget(Limit::Memory) } else { ending }))
    }
}

fn go_on_if(wanted: bool) -> ControlFlow<()> {
    if wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

fn styles() -> impl TypedValueParser<Value = Style> {
    let names = Style::ALL.iter().map(|style| style.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Style>())
}

fn parse_boxes(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    let number = |text: &str| text.parse().or(Err("expected a number or a range, as in 4 or 2-6"));
    Ok(number(least)?..=number(most)?)
}
