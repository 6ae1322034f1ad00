//! Exit codes, and the frame of every `main`.

use std::process::ExitCode;
use std::{io, thread};

use crate::jobs;

/// How a run ended. Where several apply the greatest wins, so combine them with `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Exit {
    /// 0: done.
    #[default]
    Done,
    /// 1: the answer is no.
    No,
    /// 3: a limit came before any answer.
    Limit,
    /// 2: bad input or usage.
    BadInput,
    /// 130: interrupted, after what was found has been written.
    Interrupted,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(match exit {
            Exit::Done => 0,
            Exit::No => 1,
            Exit::BadInput => 2,
            Exit::Limit => 3,
            Exit::Interrupted => 130,
        })
    }
}

/// Runs a program. An error is printed and gives [`Exit::BadInput`], a closed pipe ends quietly,
/// and a caught interrupt gives [`Exit::Interrupted`] whatever else happened.
pub fn run(program: impl FnOnce() -> anyhow::Result<Exit>) -> ExitCode {
    if super::memory::address_space().is_some() {
        super::allocator::use_one_arena();
    }
    let exit = program().unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return Exit::Done;
        }
        super::error(format_args!("{error:#}"));
        Exit::BadInput
    });
    if super::interrupted() { Exit::Interrupted } else { exit }.into()
}

/// Runs `program` with the 8 MiB of stack that Linux and macOS give a main thread. Windows gives 1.
pub fn with_large_stack<T: Send>(program: impl FnOnce() -> T + Send) -> T {
    if !cfg!(windows) {
        return program();
    }
    thread::scope(|scope| {
        let thread = jobs::thread().spawn_scoped(scope, program);
        jobs::join(thread.expect("a new process can start a thread"))
    })
}

/// Whether the cause of `error` is that the reader of the output has gone, as `head` does.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
