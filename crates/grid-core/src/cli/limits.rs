//! The flags that every search takes.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use bytesize::ByteSize;

use super::{allocator, interrupted, memory};
use crate::Budget;
use crate::text::{MAX_FILE_BYTES, parse_time};

/// Under `ulimit -v` there is one thread for this much, so that their stacks take an eighth.
const ADDRESS_SPACE_A_THREAD: usize = 64 << 20;

/// Memory that no search counts: the pages of code that has not run yet.
const UNCOUNTED: usize = 1 << 20;

// A command gives the time limit its default with
// `#[command(mut_arg("time_limit", |arg| arg.default_value("60s")))]`.
/// Limits on a search.
#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Limits {
    /// Stop a search after this long, as in 90, 1.5s or 10m
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time_limit: Option<Duration>,

    /// Use at most this much memory, as in 500MB or 2GiB [default: half of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory_limit: Option<usize>,

    /// Use this many threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Limits {
    /// For a front that has no flags. `None` is the default.
    pub fn new(memory_limit: Option<usize>, threads: Option<u16>) -> Self {
        Self { time_limit: None, memory_limit, threads }
    }

    /// The threads and the [spare memory](Self::spare_memory), less some `reserved` bytes, until
    /// an interrupt.
    pub fn budget(&self, reserved: usize) -> Budget<'static> {
        let memory = self.spare_memory().saturating_sub(UNCOUNTED + reserved);
        Budget::new().with_memory(memory).with_threads(self.threads()).with_stop(&interrupted)
    }

    /// The time limit, if there is one.
    pub fn time(&self) -> Option<Duration> {
        self.time_limit
    }

    /// The [`memory_limit`] on the whole process. The first call fits the allocator to it.
    pub fn memory(&self) -> usize {
        let limit = memory_limit(self.memory_limit);
        allocator::fit_to(limit);
        limit
    }

    /// Checks that `bytes` more would fit in [`memory`](Self::memory).
    ///
    /// # Errors
    ///
    /// If not, a refusal that starts with `what`, as in "levels.sok".
    pub fn check_room(&self, bytes: usize, what: impl Display) -> anyhow::Result<()> {
        // So little is not worth asking the system about, and a search reports its own lack.
        const NEGLIGIBLE: usize = 1 << 20;
        if bytes <= NEGLIGIBLE {
            return Ok(());
        }
        let (needed, limit) = (memory::resident().saturating_add(bytes), self.memory());
        anyhow::ensure!(
            needed <= limit,
            "{what} needs about {} MiB, and the memory limit is {}",
            needed.div_ceil(1 << 20),
            ByteSize(limit as u64)
        );
        Ok(())
    }

    /// Checks that the text of a file would fit, before it is read. A pipe has no size, and passes.
    ///
    /// # Errors
    ///
    /// As [`check_room`](Self::check_room).
    pub fn check_room_to_read(&self, path: Option<&Path>) -> anyhow::Result<()> {
        let named = path.filter(|&path| path != "-");
        let Ok(file) = named.unwrap_or(Path::new("/dev/stdin")).metadata() else { return Ok(()) };
        // A larger file is refused by its reader. Decoding may hold the bytes beside the text.
        let bytes = if file.len() > MAX_FILE_BYTES { 0 } else { 2 * file.len() as usize };
        self.check_room(bytes, named.unwrap_or(Path::new("<stdin>")).display())
    }

    /// What [`memory`](Self::memory) leaves for searching, after all that the process holds now.
    pub fn spare_memory(&self) -> usize {
        // The default leaves half of the machine free, so it is not worth asking the system more.
        self.memory().saturating_sub(if self.is_memory_set() { memory::resident() } else { 0 })
    }

    /// Whether a flag or `ulimit` limits the memory. If not, a job of a few megabytes can save the
    /// time that [`memory`](Self::memory) takes.
    pub fn is_memory_set(&self) -> bool {
        self.memory_limit.is_some() || memory::address_space().is_some()
    }

    /// How many threads may search, at least 1. The default is read from the system's files, so
    /// ask once.
    pub fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let asked = self.threads.map_or_else(cores, usize::from);
        memory::address_space()
            .map_or(asked, |space| asked.min(space / ADDRESS_SPACE_A_THREAD).max(1))
    }
}

/// The bytes `asked` for, or else half of the machine's or its container's. It is at most half of
/// any `ulimit -v`, since a process maps more than it fills.
pub fn memory_limit(asked: Option<usize>) -> usize {
    let asked = asked.unwrap_or_else(|| memory::offered() / 2);
    memory::address_space().map_or(asked, |space| asked.min(space / 2))
}

/// Reads a size such as `500MB` or `2GiB`, in bytes.
///
/// # Errors
///
/// A message for the user, if `text` is not a size or has no unit.
pub fn parse_size(text: &str) -> Result<usize, String> {
    let text = text.trim();
    if text.parse::<f64>().is_ok() {
        return Err(format!("a size needs a unit, as in {text}MiB"));
    }
    let size: ByteSize = text.parse().map_err(|_| "expected a size such as 500MB or 2GiB")?;
    Ok(usize::try_from(size.as_u64()).unwrap_or(usize::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes() {
        assert_eq!(parse_size("64MiB"), Ok(64 << 20));
        assert_eq!(parse_size("1.5 GB"), Ok(1_500_000_000));
        for text in ["", "64", "-1MB", "lots"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }
}
