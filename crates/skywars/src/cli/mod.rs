//! Reads a map, solves it within the limits, and writes the result.

mod args;
mod picture;

use std::io::Write;
use std::time::Instant;

use grid_core::cli::{self, Destination, Exit, Input, Output, Progress};
use skywars::report::{LimitMet, Placement};
use skywars::session::Request;
use skywars::{Budget, Map};

use args::{Args, Command, Format};
use picture::PictureFormat;

/// Three players on so many cells take a few megabytes, which any machine has.
const SMALL_MAP: usize = 1 << 20;

pub fn run() -> anyhow::Result<Exit> {
    let started = Instant::now();
    let args: Args = cli::parse_arguments();
    match args.command {
        Some(Command::Completions { shell }) => return cli::print_completions::<Args>(shell),
        Some(Command::Schema) => return cli::print_schema::<(Request,), (Placement,)>(),
        None => {}
    }
    let picture_format = args.output.as_deref().map_or(Ok(None), PictureFormat::of)?;
    let mut output =
        args.overwrite.destination("skywars", args.output.as_deref(), [args.file.as_deref()])?;
    let map = read_map(&args)?;

    let is_late = || args.limits.time().is_some_and(|limit| started.elapsed() >= limit);
    let stop = || cli::interrupted() || is_late();
    // Three players need one thread, and counting the cores would slow a small map down.
    let threads = if map.players().len() > 3 { args.limits.threads() } else { 1 };
    let mut budget = Budget::new().with_threads(threads);
    if map.players().len() > 3 || map.size().area() > SMALL_MAP || args.limits.is_memory_set() {
        budget = budget.with_memory(args.limits.spare_memory());
    }
    let budget = budget.with_stop(&stop);
    if !args.show && args.format == Format::Text && picture_format.is_none() {
        return judge(&map, &budget, output);
    }

    let request = Request { show: args.show };
    let drawn = picture_format.map_or(0, |format| format.bytes_to_draw(&map));
    args.limits.check_room(request.least_bytes(&map) + drawn, "placing blocks on this map")?;
    let budget = budget.with_memory(budget.memory().saturating_sub(drawn));

    cli::catch_interrupts();
    let progress = Progress::spinner();
    let mut placement = request.answer(&map, budget, |best| {
        progress.set_message(|| Placement::from(best.clone()).to_string());
    });
    placement.limit = placement.limit.map(or_interrupted);
    drop(progress);
    let text = |out: &mut dyn Write| match args.format {
        Format::Json => {
            serde_json::to_writer(&mut *out, &placement)?;
            writeln!(out)
        }
        Format::Text => {
            writeln!(out, "{}{placement}", placement.map.as_deref().unwrap_or_default())
        }
    };
    let written = output.write_with(|out| match picture_format {
        Some(PictureFormat::Svg) => picture::draw(&map, &placement).write_svg(out),
        Some(PictureFormat::Png) => picture::draw(&map, &placement).write_png(out),
        None => text(out),
    });
    // A file is refused only once there is content to compare, and the search may have been long.
    if picture_format.is_some() || written.is_err() && output.file().is_some() {
        Output::open(None)?.write_with(text)?;
    }
    written?;
    placement.limit.inspect(|&limit| cli::warn(in_words(limit)));
    Ok(Exit::Done)
}

fn read_map(args: &Args) -> anyhow::Result<Map> {
    let Input { name, text, .. } =
        args.decoding.read_within(args.file.as_deref(), Some(&args.limits))?;
    args.limits.check_room(Map::bytes_to_parse(&text), &name)?;
    Ok(text.parse::<Map>().map_err(|error| error.in_file(name))?)
}

/// The judge's form: a proven number, or none.
fn judge(map: &Map, budget: &Budget, mut output: Destination) -> anyhow::Result<Exit> {
    if map.players().len() > 3 {
        cli::catch_interrupts();
    }
    match skywars::fewest_blocks(map, budget) {
        Ok(blocks) => output.write(format!("{blocks}\n")).map(|()| Exit::Done),
        Err(limit) => {
            let limit = in_words(LimitMet::new(limit, !cli::interrupted()));
            cli::error(format_args!("{limit}; --show prints the best placement found"));
            Ok(Exit::Limit)
        }
    }
}

fn in_words(limit: LimitMet) -> &'static str {
    match limit {
        LimitMet::OutOfTime => "the time limit came before the proof",
        LimitMet::OutOfMemory => "the memory limit came before the proof",
        LimitMet::OutOfNodes => "the limit on work came before the proof",
        LimitMet::Interrupted => "interrupted before the proof",
    }
}

/// To a search, an interrupt looks like its time limit.
fn or_interrupted(limit: LimitMet) -> LimitMet {
    if limit == LimitMet::OutOfTime && cli::interrupted() { LimitMet::Interrupted } else { limit }
}
