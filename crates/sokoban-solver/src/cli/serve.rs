//! `serve`: a JSON request a line on standard input, and a JSON answer a line on standard output.

use std::io::{self, BufRead, Read, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use grid_core::cli::{Exit, Limits, parse_time};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use sokoban_solver::{Reader, SavedGame};

use super::batch::Batch;
use super::solve::aim::Aim;
use super::solve::question::{Question, opening_of};
use super::solve::record::Record;

/// In bytes. The largest board takes a sixteenth of it.
const LONGEST_REQUEST: usize = 1 << 20;
/// The memory for a request and its answer.
const RESERVED: usize = 4 * LONGEST_REQUEST;

#[derive(clap::Args)]
#[command(mut_arg("time_limit", |arg| {
    arg.default_value("60s").help("The time for a request that has no time_limit")
}))]
#[command(mut_arg("threads", |arg| {
    arg.default_value("1").help("Use this many threads for each request")
}))]
pub struct Serve {
    /// What to have fewest of, for a request that does not say
    #[arg(long, value_name = "OBJECTIVE", default_value = "pushes")]
    optimize: Aim,
    #[command(flatten)]
    limits: Limits,
    /// Stop each search after this much work; on one thread it repeats exactly
    #[arg(long, value_name = "N")]
    node_limit: Option<u64>,
    /// Settles the searches' random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Tidy the metrics that the objective leaves open, as `solve` does; it is slower
    #[arg(long)]
    tidy: bool,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with a `board`")]
struct Request {
    board: String,
    moves: Option<String>,
    optimize: Option<Aim>,
    time_limit: Option<Value>,
}

/// Read apart from the rest, so that a bad request still gets its tag back, byte for byte.
#[derive(Deserialize)]
struct Tagged<'a> {
    #[serde(borrow)]
    tag: Option<&'a RawValue>,
}

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    record: Record,
    tag: Option<&'a RawValue>,
}

impl Serve {
    pub fn run(self) -> Result<Exit> {
        let batch = Batch::reserving(RESERVED, &self.limits, |_| 1);
        let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
        let (mut line, mut number) = (Vec::new(), 0);
        while read_line(&mut input, &mut line).context("cannot read standard input")? {
            let request = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&line).trim_ascii();
            if request.is_empty() {
                continue;
            }
            number += 1;
            let (file, objective) = ("<stdin>".into(), self.optimize);
            let mut record = Record { file, level: number, objective, ..Record::default() };
            if let Err(error) = self.answer(request, &mut record, &batch) {
                record.error = Some(format!("{error:#}"));
            }
            let tag = serde_json::from_slice::<Tagged>(request).ok().and_then(|it| it.tag);
            let mut answer = serde_json::to_vec(&Answer { record, tag })?;
            answer.push(b'\n');
            output.write_all(&answer).and_then(|()| output.flush())?;
        }
        Ok(Exit::Done)
    }

    fn answer(&self, line: &[u8], record: &mut Record, batch: &Batch) -> Result<()> {
        let began = Instant::now();
        ensure!(line.len() <= LONGEST_REQUEST, "the request is longer than the limit of 1 MiB");
        let request: Request = serde_json::from_slice(line).context("bad request")?;
        record.objective = request.optimize.unwrap_or(self.optimize);
        let time = request.time_limit.as_ref().map(time_of).transpose()?.or(self.limits.time());

        let in_board =
            |error: sokoban_solver::TextError| anyhow::anyhow!("board: {}", error.summary());
        let mut puzzles = Reader::new(&request.board).map_err(in_board)?;
        let (Some(puzzle), None) = (puzzles.next(), puzzles.next()) else {
            bail!("board: a request must have one level");
        };
        let level = puzzle.level().map_err(in_board)?;
        record.title = puzzle.about.title;
        let game = request.moves.as_deref().unwrap_or_default().parse::<SavedGame>();
        let opening = game.and_then(|game| opening_of(&level, &game, batch.memory_each()));
        let opening = opening.map_err(|error| anyhow::anyhow!("moves: {}", error.summary()))?;

        let question =
            Question { seed: self.seed, tidies: self.tidy, ..Question::new(&level, opening) };
        question.describe(record);
        batch.with_deadline(time.map(|time| began + time), |budget| {
            question.answer(record, budget.with_nodes(self.node_limit.unwrap_or(u64::MAX)), |_| {});
        });
        record.seconds = began.elapsed().as_micros() as f64 / 1e6;
        Ok(())
    }
}

/// A number of seconds, or a string as `--time-limit` takes.
fn time_of(value: &Value) -> Result<Duration> {
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    parse_time(&text).map_err(anyhow::Error::msg).context("time_limit")
}

/// Keeps only enough of a long line to show that it is too long. False at the end of the input.
fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    // Room for what is trimmed off a request.
    const SLACK: u64 = 16;
    line.clear();
    let length = input.take(LONGEST_REQUEST as u64 + SLACK).read_until(b'\n', line)?;
    if length > LONGEST_REQUEST && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok(length > 0)
}
