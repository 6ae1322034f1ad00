//! `longest`: the levels with the most moves, saved at each gain.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::value_parser;
use grid_core::cli::{
    self, Autosave, Decoding, Destination, Document, Exit, Input, Limits, Overwrite, Progress,
};
use grid_core::{Budget, Limit};
use sokoban_forge::levels::{SetFormat, StoredSet};
use sokoban_forge::longest::{self, LongLevel};
use sokoban_forge::report::{LongLevelReport, counted};
use sokoban_solver::{About, Reader};

use super::values::parse_range;

const USUAL_TIME: Duration = Duration::from_secs(10);
/// The solver's work on a stored level that has no solution with it.
const PROOF_NODES: u64 = 1_000_000;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sokoban-forge longest --boxes 3 --floor 21
  sokoban-forge longest --boxes 2-4 --floor 20-26 --time-limit 1h --output longest.sok

Exit codes: 0 done, 2 bad usage, 3 a limit came before a level for each, 130 interrupted.")]
#[command(mut_arg("time_limit", |arg| arg.help(
    "Stop after this long, as in 90 or 10m [default: 10s, or none with --tries]"
)))]
pub struct Longest {
    /// The boxes, 1 to 8, as in 3, or a range, as in 2-4
    #[arg(long, value_name = "N", value_parser = parse_range)]
    boxes: [usize; 2],
    /// The cells that are not wall, up to 40, as in 21, or a range, as in 20-26
    #[arg(long, value_name = "N", value_parser = parse_range)]
    floor: [usize; 2],
    /// Another seed gives another search
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Stop after this many annealing runs, with the same levels on every machine
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    tries: Option<u64>,
    /// Search on from the levels of this file; may be repeated
    #[arg(long, value_name = "FILE")]
    from: Vec<PathBuf>,
    /// How to write the levels
    #[arg(long, value_enum, default_value_t = SetFormat::Sok)]
    format: SetFormat,
    /// Save to this file at each gain. Its levels stay until they are beaten
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    decoding: Decoding,
    #[command(flatten)]
    limits: Limits,
}

/// The search, as its file holds it.
struct Records {
    search: longest::Longest,
    format: SetFormat,
    /// Whether the file is as this command left it. Boxoban's layout does not show who made a level.
    is_unedited: bool,
}

impl Longest {
    pub fn run(self) -> Result<Exit> {
        let began = Instant::now();
        let destination = self.overwrite.destination("longest", self.output.as_deref(), [])?;
        let is_unedited = destination.is_replaceable();
        let mut records = Records { search: self.search()?, format: self.format, is_unedited };
        let mut autosave = Autosave::new(destination);
        if let Some(file) =
            autosave.destination.filled_file().filter(|_| !self.overwrite.is_forced())
        {
            self.limits.check_room_to_read(Some(file.path()))?;
            records.merge(file.path())?;
        }

        cli::catch_interrupts();
        let time = self.limits.time().or(self.tries.is_none().then_some(USUAL_TIME));
        let stop = || cli::interrupted() || time.is_some_and(|time| began.elapsed() >= time);
        let budget = Budget::new()
            .with_nodes(self.tries.unwrap_or(u64::MAX))
            .with_threads(self.limits.threads())
            .with_memory(self.limits.spare_memory())
            .with_stop(&stop);
        let progress = Progress::spinner();
        let limit = loop {
            match records.search.advance(budget) {
                Ok(true) => autosave.note_change(),
                Ok(false) => {}
                Err(limit) => break limit,
            }
            let most = records.search.levels().map(LongLevel::moves).max().unwrap_or(0);
            progress.set_message(|| format!("longest so far: {}", counted(most, "move", "moves")));
            match autosave.save(&mut records) {
                Ok(conflict) => conflict.into_iter().for_each(cli::warn),
                // The last save meets the same fault, and reports it.
                Err(_) => break Limit::Stopped,
            }
        };
        drop(progress);
        autosave.finish(&mut records)?;
        if records.search.missing() == 0 {
            let moves = records.search.levels().map(|long| long.moves().to_string());
            cli::note(format_args!("fewest moves, proven: {}", Vec::from_iter(moves).join(", ")));
            return Ok(Exit::Done);
        }
        let flag = match limit {
            Limit::Memory => "--memory-limit",
            Limit::Nodes => "--tries",
            _ => "--time-limit",
        };
        let missing = counted(records.search.missing() as u64, "level is", "levels are");
        cli::error(format_args!("{missing} still missing; raise {flag}"));
        Ok(Exit::Limit)
    }

    fn search(&self) -> Result<longest::Longest> {
        let [boxes, floor] = [self.boxes, self.floor].map(|[least, most]| least..=most);
        let mut search = longest::Longest::new(boxes, floor)?.with_seed(self.seed);
        if self.format == SetFormat::Boxoban {
            search = search.within_boxoban();
        }
        for path in &self.from {
            self.limits.check_room_to_read(Some(path))?;
            let Input { name, text, .. } = self.decoding.read(Some(path))?;
            let mut too_large = 0_u64;
            for puzzle in Reader::new(&text).map_err(|error| error.in_file(&name))? {
                let level = puzzle.level().map_err(|error| error.in_file(&name))?;
                too_large += u64::from(!search.start_from(&level));
            }
            if too_large > 0 {
                let levels = counted(too_large, "level", "levels");
                cli::warn(format_args!("{name} has {levels} too large to search from"));
            }
        }
        Ok(search)
    }
}

impl Document for Records {
    fn can_merge(&self) -> bool {
        self.format != SetFormat::Boxoban
    }

    fn merge(&mut self, path: &Path) -> Result<()> {
        let refusal = |lost: &str| Destination::refusal(path, lost);
        let text = Decoding::default().read(Some(path)).map(|input| input.text);
        let stored = text.clone().and_then(StoredSet::read);
        let stored = stored.map_err(|_| refusal("what it holds, which is not a set"))?;
        let is_report = |line: &str| {
            let report = serde_json::from_str::<LongLevelReport>(line).ok();
            report.map(|it| serde_json::json!(it)) == serde_json::from_str(line).ok()
        };
        if stored.collection().about != About::default() {
            return Err(refusal("its notes"));
        } else if stored.format() == SetFormat::Boxoban && !self.is_unedited {
            return Err(refusal("levels that this command did not write"));
        } else if stored.format() != SetFormat::Boxoban && self.format == SetFormat::Boxoban {
            return Err(refusal("its solutions"));
        } else if stored.format() == SetFormat::Json && !text?.lines().all(is_report) {
            return Err(refusal("lines that this command did not write"));
        }
        for puzzle in &stored.collection().puzzles {
            let budget = Budget::new().with_nodes(PROOF_NODES);
            let known =
                LongLevel::read(puzzle, stored.format(), budget).map_err(|it| refusal(&it))?;
            self.search.keep(known);
        }
        Ok(())
    }

    fn write(&mut self, out: &mut dyn Write) -> io::Result<()> {
        for (index, long) in (0..).zip(self.search.levels()) {
            out.write_all(&long.text(self.format, index).expect("its size was limited"))?;
        }
        Ok(())
    }
}
