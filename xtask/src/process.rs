//! Runs a program to its end or to a time limit, and measures it from outside.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use wait4::Wait4;

/// What a process printed, and what it cost.
#[derive(Debug)]
pub struct Finished {
    /// Its exit code, unless a signal ended it.
    pub code: Option<i32>,
    /// Whether it was killed at the time limit.
    pub timed_out: bool,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
    /// The time from its start to its end.
    pub wall: Duration,
    /// The processor time of all its threads, in user and kernel mode.
    pub cpu: Duration,
    /// Its peak resident memory. Linux counts this from the size of the parent, a few MiB.
    pub peak_bytes: u64,
}

/// Runs `command` with the file `stdin` as its standard input, and kills it after `limit`.
pub fn run(command: &mut Command, stdin: Option<&Path>, limit: Duration) -> Result<Finished> {
    let input = match stdin {
        Some(path) => File::open(path).with_context(|| format!("cannot open {path:?}"))?.into(),
        None => Stdio::null(),
    };
    // Files, unlike pipes, need no reader beside the program that is being timed.
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(input).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);

    let (pid_sender, pid_receiver) = mpsc::channel();
    let watchdog = thread::spawn(move || {
        let Ok(pid) = pid_receiver.recv() else { return false };
        let timed_out = pid_receiver.recv_timeout(limit) == Err(RecvTimeoutError::Timeout);
        if timed_out {
            kill(pid);
        }
        timed_out
    });
    let start = Instant::now();
    let mut child =
        command.spawn().with_context(|| format!("cannot start {:?}", command.get_program()))?;
    pid_sender.send(child.id())?;
    let ended = child.wait4()?;
    let wall = start.elapsed();
    drop(pid_sender);

    Ok(Finished {
        code: ended.status.code(),
        timed_out: watchdog.join().expect("the watchdog does not panic"),
        stdout: read_back(stdout)?,
        stderr: read_back(stderr)?,
        wall,
        cpu: ended.rusage.utime + ended.rusage.stime,
        peak_bytes: ended.rusage.maxrss,
    })
}

/// `Child::kill` is of no use here, because the waiting thread holds the child.
fn kill(pid: u32) {
    let pid = pid.to_string();
    // It fails only if the process has just ended by itself.
    let _ = if cfg!(windows) {
        Command::new("taskkill").args(["/F", "/PID", &pid]).output()
    } else {
        Command::new("sh").args(["-c", "kill -KILL $0", &pid]).output()
    };
}

fn read_back(mut file: File) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
