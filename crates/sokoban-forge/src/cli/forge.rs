//! The command with no name: searches for a long map.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Instant;

use anyhow::Result;
use grid_core::cli::{self, Decoding, Exit, Limits, Overwrite, Progress};
use sokoban_forge::report::{MapReport, counted};
use sokoban_forge::session::{CONTEST_MARK, MapRequest};
use sokoban_forge::{Budget, Forged, Map, Size};

use super::deadline::Deadline;
use super::map_file::{self, MapFormat};
use super::map_output::MapOutput;
use super::values::parse_map_size;

#[derive(clap::Args)]
#[command(mut_arg("time_limit", |arg| arg.help(
    "Stop after this long, as in 90, 1.5s or 10m [default: 10s, or none with --tries]"
)))]
#[command(mut_arg("force", |arg| arg.help(
    "Replace the output file even if it holds a longer map, or something else"
)))]
pub struct Forge {
    /// Width and height, 3 to 100 each [default: 20x20, or that of --from]
    #[arg(long, value_name = "WxH", value_parser = parse_map_size)]
    size: Option<Size>,
    /// Exit with 1 if the map has fewer steps than this
    #[arg(long, value_name = "STEPS", default_value_t = CONTEST_MARK)]
    at_least: u32,
    /// Another seed gives another map
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Stop after this much work: edits tried and pieces laid
    #[arg(long, value_name = "N")]
    tries: Option<u64>,
    /// Edit this map, cell by cell; the result is never shorter
    #[arg(long, value_name = "MAP")]
    from: Option<PathBuf>,
    /// Save the map to this file, at each gain
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    decoding: Decoding,
    /// The form of the result
    #[arg(long, default_value = "map")]
    format: MapFormat,
    #[command(flatten)]
    limits: Limits,
}

impl Forge {
    pub fn run(self) -> Result<Exit> {
        let began = Instant::now();
        let from = self.from.as_deref().map(|path| map_file::read(Some(path), self.decoding));
        let from = from.transpose()?;
        let request = MapRequest {
            size: self.size.map(|size| [size.width, size.height]),
            seed: self.seed,
            tries: self.tries,
            from: from.as_ref().map(Map::to_string),
        };
        let search = request.search()?;
        let mut output =
            MapOutput::open(self.output.as_deref(), search.size(), from, self.overwrite)?;
        let time = self.limits.time().or(request.usual_time());
        let deadline = Deadline::new(began, time, search.size());

        cli::catch_interrupts();
        let cannot_save = AtomicBool::new(false);
        let stop =
            || cli::interrupted() || cannot_save.load(Ordering::Relaxed) || deadline.has_come();
        let budget = Budget::new()
            .with_nodes(self.tries.unwrap_or(u64::MAX))
            .with_threads(self.limits.threads())
            .with_memory(self.limits.spare_memory())
            .with_stop(&stop);
        let (gains, gained) = mpsc::channel();
        let Forged { map, steps, tries, .. } = thread::scope(|scope| {
            let on_gain = move |map: &Map, steps| drop(gains.send((map.clone(), steps)));
            let searching = scope.spawn(|| search.run(budget, on_gain));
            // The last save meets the same fault, and reports it.
            let followed = self.follow(gained, &mut output, &deadline, stop);
            cannot_save.store(followed.is_err(), Ordering::Relaxed);
            searching.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });

        let report = MapReport::new(&map, map.size(), self.at_least);
        assert_eq!(report.steps, Some(steps), "the search and the proof agree");
        output.finish(self.format, &map, &report)?;
        cli::note(format_args!(
            "{}, {}, proven; {} in {:.2} s",
            counted(steps, "step", "steps"),
            counted(report.pushes.unwrap_or_default(), "push", "pushes"),
            counted(tries, "try", "tries"),
            began.elapsed().as_secs_f64(),
        ));
        report.error.as_ref().inspect(|fault| cli::note(format_args!("fail: {fault}")));
        Ok(if report.error.is_some() { Exit::No } else { Exit::Done })
    }

    /// Shows and saves gains until the search ends. Those that come during a save count as one.
    fn follow(
        &self,
        gained: Receiver<(Map, u32)>,
        output: &mut MapOutput,
        deadline: &Deadline,
        has_ended: impl Fn() -> bool,
    ) -> Result<()> {
        let progress = Progress::spinner();
        let mut first_scoring = Some(Instant::now());
        for gain in &gained {
            if let Some(began) = first_scoring.take() {
                deadline.allow_for(began.elapsed());
            }
            let (map, steps) = gained.try_iter().last().unwrap_or(gain);
            progress.set_message(|| format!("best so far: {}", counted(steps, "step", "steps")));
            if !has_ended() && output.wants(steps) {
                let began = Instant::now();
                output.save(self.format, &map, &MapReport::new(&map, map.size(), self.at_least))?;
                deadline.allow_for(began.elapsed());
            }
        }
        Ok(())
    }
}
