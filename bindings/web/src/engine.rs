//! The requests that every build answers.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, from_slice, json};
use sokoban_solver::session::Clock;

use crate::forge;
use crate::reply::{Answer, Host, OnGain, Refusal};
use crate::search::{Searcher, analyze};

/// What an instance keeps between requests.
pub struct Engine {
    searcher: Searcher,
    memory: usize,
}

#[derive(Deserialize)]
struct Memory {
    mebibytes: usize,
}

#[derive(Deserialize)]
struct Slice {
    milliseconds: f64,
}

impl Default for Engine {
    fn default() -> Self {
        Self { searcher: Searcher::default(), memory: 256 << 20 }
    }
}

impl Engine {
    pub fn host<'a>(&self, clock: Clock<'a>, progress: OnGain<'a>) -> Host<'a> {
        Host { clock, progress, memory: self.memory }
    }

    /// Drops what a panic may have left half changed.
    #[cfg(not(target_family = "wasm"))]
    pub fn forget(&mut self) {
        self.searcher = Searcher::default();
    }

    pub fn answer(&mut self, name: &str, fields: &[u8], host: Host) -> Answer {
        match name {
            "limitMemory" => {
                self.memory = from_slice::<Memory>(fields)?.mebibytes.saturating_mul(1 << 20);
                Ok(Value::Null)
            }
            "solve" => Ok(json!(self.searcher.solve(fields, host).report)),
            "hint" => Ok(json!(self.searcher.solve(fields, host))),
            "start" => {
                self.searcher.start(fields, host);
                Ok(Value::Null)
            }
            "run" => {
                let seconds = from_slice::<Slice>(fields)?.milliseconds / 1000.0;
                Ok(json!(self.searcher.run(Duration::try_from_secs_f64(seconds)?, host)?))
            }
            "analyze" => Ok(json!(analyze(from_slice(fields)?, host)?)),
            "forgeLevels" => forge::levels(from_slice(fields)?, host),
            "forgeMap" => forge::map(from_slice(fields)?, host),
            _ => Err(Refusal::new(format!("there is no request named {name:?}"))),
        }
    }
}
