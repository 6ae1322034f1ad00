//! `serve`: a JSON request a line on standard input, and a JSON answer a line on standard output.

use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, Result};
use grid_core::cli::{self, Exit};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use sokoban_solver::report::Report;
use sokoban_solver::session::{Batch, Session};

use super::search_flags::SearchFlags;

/// In bytes. The largest board takes a sixteenth of it.
const LONGEST_REQUEST: usize = 1 << 20;
/// The memory for a request and its answer.
const RESERVED: usize = 4 * LONGEST_REQUEST;

#[derive(clap::Args)]
#[command(mut_arg("threads", |arg| {
    arg.default_value("1").help("Use this many threads for each request")
}))]
pub struct Serve {
    #[command(flatten)]
    defaults: SearchFlags,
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
    report: Report,
    tag: Option<&'a RawValue>,
}

impl Serve {
    pub fn run(self) -> Result<Exit> {
        let mut session = Session::new(self.defaults.settings()?);
        let batch = Batch::new(self.defaults.limits.budget(RESERVED), &cli::clock, |_| 1);
        let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
        let (mut line, mut number) = (Vec::new(), 0);
        while read_line(&mut input, &mut line).context("cannot read standard input")? {
            let request = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&line).trim_ascii();
            if request.is_empty() {
                continue;
            }
            number += 1;
            let mut report = match session.read(request) {
                _ if request.len() > LONGEST_REQUEST => {
                    session.refusal("the request is longer than the limit of 1 MiB".into())
                }
                Ok(request) => {
                    batch.with_budget(None, |it| session.answer(&request, it, &cli::clock))
                }
                Err(refusal) => *refusal,
            };
            (report.file, report.level) = ("<stdin>".into(), number);
            let tag = serde_json::from_slice::<Tagged>(request).ok().and_then(|it| it.tag);
            let mut answer = serde_json::to_vec(&Answer { report, tag })?;
            answer.push(b'\n');
            output.write_all(&answer).and_then(|()| output.flush())?;
        }
        Ok(Exit::Done)
    }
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
