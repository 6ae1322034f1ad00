//! `sokoban-forge levels`

mod set_file;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use grid_core::cli::{self, Decoding, Exit, Input, Limits, Overwrite, Progress};
use grid_core::{Budget, Size};
use sokoban_forge::levels::{Ending, Room, SetFormat, Split, Style};
use sokoban_forge::report::counted;
use sokoban_forge::session::LevelsRequest;
use sokoban_solver::{Puzzle, Reader};

use super::values::{parse_range, parse_sides};
use set_file::SetFile;

const EXAMPLES: &str = "\
Examples:
  sokoban-forge levels --style compact --curve --count 50 --output set.sok    easy to hard
  sokoban-forge levels --style warehouse --size 19x15 --boxes 10
  sokoban-forge levels --resume --output set.sok                              go on with it
  sokoban-forge levels --room rooms.txt --boxes 4    a puzzle in each of your rooms
  sokoban-forge levels --hardest --size 20x16 --count 2
  sokoban-forge levels --size 8x8 --boxes 3 --min-pushes 15 --max-pushes 25
  sokoban-forge levels --count 1000 --min-pushes 36 --format boxoban --output 000.txt
  sokoban-forge levels --count 100000 --tries 5 --format json    many, quickly

Exit codes: 0 done, 2 bad usage, 3 fewer levels than --count, 130 interrupted.";

const USUAL_COUNT: u64 = 10;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("time_limit", |arg| arg.help("Stop the whole run after this long, as in 90 or 10m")))]
pub struct Levels {
    /// The kind of level [default: tight; compact with --room, warehouse with --hardest]
    #[arg(long, value_parser = styles())]
    style: Option<Style>,

    /// Width x height, border included [default: 10x10 for tight, or else sizes that suit the boxes]
    #[arg(long, value_parser = parse_sides)]
    size: Option<Size>,

    /// Fill the rooms drawn in this file: # is wall, ? the forge's choice, and pieces stay. A
    /// finished level keeps its walls and goals
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    room: Option<PathBuf>,

    /// The boxes in each level, as in 4, or a range to go through, as in 2-6 [default: by style]
    #[arg(long, value_name = "N", value_parser = parse_range)]
    boxes: Option<[usize; 2]>,

    /// Make a progression from a first lesson to hard, in order of difficulty
    #[arg(long, conflicts_with_all = ["sort", "hardest"])]
    curve: bool,

    /// Spend some seconds on each level, to make it hard for solvers
    #[arg(long)]
    hardest: bool,

    /// Start no box on a goal
    #[arg(long)]
    off_goals: bool,

    /// How many levels to make [default: 10, or one for each room]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    count: Option<u64>,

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

    /// The effort for one level: the most rooms to try, if it is tight [default: 600]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    tries: Option<u32>,

    /// Order the set from easy to hard. It is then written at the end
    #[arg(long)]
    sort: bool,

    /// How to write the levels [default: sok]
    #[arg(long, value_enum)]
    format: Option<SetFormat>,

    /// Write to this file, which grows as levels finish
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Go on with the set in --output, with the settings that it records
    #[arg(long, requires = "output", conflicts_with = "force")]
    resume: bool,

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
        let inputs = self.exclude.iter().chain(&self.room).map(|path| Some(&**path));
        let destination = self.overwrite.destination("levels", self.output.as_deref(), inputs)?;
        if let Some(file) = destination.filled_file().filter(|_| !destination.is_forced()) {
            self.limits.check_room_to_read(Some(file.path()))?;
        }
        let mut file = SetFile::open(destination, self.format, self.resume)?;
        let mut request = self.request(file.format())?;
        if let Some((stored, path)) = file.stored().zip(self.output.as_ref()) {
            let resumed = request.resuming(stored);
            request = resumed.with_context(|| format!("cannot resume {}", path.display()))?;
        }
        request.count = request.count.or(request.room.is_none().then_some(USUAL_COUNT));
        let mut recipe = request.recipe()?;
        if file.format() == SetFormat::Json {
            recipe = recipe.analyzed();
        }
        if let Some(stored) = file.stored() {
            recipe = recipe.resumed(stored);
        }

        cli::catch_interrupts();
        let is_late = || self.limits.time().is_some_and(|limit| started.elapsed() >= limit);
        let stop = || cli::interrupted() || is_late();
        let budget = Budget::new()
            .with_threads(self.limits.threads())
            .with_memory(self.limits.spare_memory())
            .with_stop(&stop);
        let progress = Progress::bar(recipe.count());
        let mut made = 0;
        let ending = recipe.forge(budget, |forged| {
            made += 1;
            progress.advance(1);
            progress.suspend(|| file.add(forged, &request))
        });
        drop(progress);
        file.finish(ending == Ending::Enough)?;
        if ending == Ending::Enough {
            return Ok(Exit::Done);
        }
        let flag = |setting: &str| format!("--{}", setting.replace('_', "-"));
        let cause =
            if cli::interrupted() { "interrupted".into() } else { request.advice(ending, flag) };
        cli::error(format_args!(
            "made {made} of {}: {cause}",
            counted(recipe.count(), "level", "levels")
        ));
        Ok(Exit::Limit)
    }

    fn request(&self, format: SetFormat) -> anyhow::Result<LevelsRequest> {
        let only = (format == SetFormat::Boxoban).then_some(SetFormat::BOXOBAN_SIZE);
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
            size: self
                .size
                .or(only.filter(|_| self.room.is_none()))
                .map(|size| [size.width, size.height]),
            boxes: self.boxes,
            count: self.count,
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
            tries: self.tries,
            room: self.room.as_deref().map(|path| self.rooms_in(path, only)).transpose()?,
            // The loaders of Boxoban's layout have no letter for a box on a goal.
            off_goals: self.off_goals || only.is_some(),
        })
    }

    fn rooms_in(&self, path: &Path, largest: Option<Size>) -> anyhow::Result<String> {
        self.limits.check_room_to_read(Some(path))?;
        let Input { name, text, .. } = self.decoding.read(Some(path))?;
        for (number, room) in (1..).zip(Room::read_all(&text).map_err(|it| it.in_file(name))?) {
            let (size, most) = (room.size(), largest.unwrap_or(room.size()));
            ensure!(
                size.width <= most.width && size.height <= most.height,
                "Boxoban's loaders read only {most} levels, and room {number} is {size}"
            );
        }
        Ok(text)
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

fn styles() -> impl TypedValueParser<Value = Style> {
    let names = Style::ALL.iter().map(|style| style.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Style>())
}
