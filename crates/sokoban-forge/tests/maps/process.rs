//! What only the real binary shows: signals, limits, and the file that a run saves to.

use std::fs;
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use sokoban_forge::Map;
use tempfile::tempdir;

use crate::steps;

const PROGRAM: &str = env!("CARGO_BIN_EXE_sokoban-forge");
const RECORD: &str = include_str!("../../../../fixtures/sokoban-forge/records/20x20.txt");
/// Something else should end this run. The time limit is there for when it fails to.
const ENDLESS: &str = "--threads 2 --time-limit 50 --output map.txt";
const SOONER: Duration = Duration::from_secs(40);

struct Run(Child, Instant);

struct Ended {
    code: Option<i32>,
    stdout: String,
    stderr: String,
    time: Duration,
}

impl Run {
    fn start(folder: &Path, flags: &str) -> Self {
        Self::in_shell(folder, &format!("exec \"$0\" {flags}"))
    }

    /// `$0` is the forge.
    fn in_shell(folder: &Path, script: &str) -> Self {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, PROGRAM]).current_dir(folder).stdin(Stdio::null());
        let began = Instant::now();
        Self(shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap(), began)
    }

    /// Asks `holds` again and again, until it does or the run ends.
    fn until(mut self, mut holds: impl FnMut() -> bool) -> Self {
        while !holds() && self.0.try_wait().unwrap().is_none() {
            sleep(Duration::from_millis(5));
        }
        self
    }

    fn signal(self, name: &str) -> Ended {
        let kill = format!("kill -s {name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self.finish()
    }

    fn finish(self) -> Ended {
        let Output { status, stdout, stderr } = self.0.wait_with_output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ended { code: status.code(), stdout, stderr, time: self.1.elapsed() }
    }
}

fn steps_in(text: &str) -> Option<u32> {
    steps(&text.parse::<Map>().unwrap())
}

/// The steps of `map.txt`. If it is there at all, it must be a whole map.
fn saved(folder: &Path) -> Option<u32> {
    steps_in(&fs::read_to_string(folder.join("map.txt")).ok()?)
}

#[test]
fn the_best_map_survives_a_signal() {
    for (signal, code) in [("INT", Some(130)), ("TERM", Some(130)), ("KILL", None)] {
        let folder = tempdir().unwrap();
        let folder = folder.path();
        let ended =
            Run::start(folder, ENDLESS).until(|| saved(folder) > Some(1_000)).signal(signal);
        let kept = saved(folder).unwrap();
        assert!(ended.code == code && ended.time < SOONER && kept > 1_000, "{}", ended.stderr);
        assert!(code.is_none() || ended.stderr.starts_with(&format!("{kept} steps")));
    }
}

#[test]
fn an_interrupt_prints_the_map_when_there_is_no_file() {
    let folder = tempdir().unwrap();
    let run = Run::start(folder.path(), "--threads 1 --time-limit 50");
    let status = format!("/proc/{}/status", run.0.id());
    // The search has the second thread, which starts once signals are caught.
    let ended = run.until(|| status_field(&status, "Threads:") >= 2).signal("INT");
    assert!(ended.code == Some(130) && ended.time < SOONER, "{}", ended.stderr);
    assert!(ended.stderr.starts_with(&format!("{} steps", steps_in(&ended.stdout).unwrap())));
}

#[test]
fn a_longer_map_that_another_run_saves_meanwhile_is_kept() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("start.txt"), "P*O\n...\n...\n").unwrap();
    // A save that is under way may still replace the first copy.
    let stays = || {
        fs::write(folder.join("map.txt"), RECORD).unwrap();
        sleep(Duration::from_millis(100));
        saved(folder) == steps_in(RECORD)
    };
    let run = Run::start(folder, &format!("{ENDLESS} --from start.txt --size 20x20"));
    let ended = run.until(|| saved(folder).is_some()).until(stays).signal("INT");
    assert!(saved(folder) == steps_in(RECORD) && steps_in(&ended.stdout) < saved(folder));
    assert!(ended.stderr.contains("keeps its longer map"), "{}", ended.stderr);
}

#[test]
fn the_time_limit_ends_a_run_before_its_tries_do() {
    let folder = tempdir().unwrap();
    for flags in ["--time-limit 0", "--time-limit 0.3", "--time-limit 0.3 --size 100x100"] {
        let flags = format!("{flags} --tries 1000000000 --at-least 1");
        let ended = Run::start(folder.path(), &flags).finish();
        assert!(ended.code == Some(0) && ended.time < SOONER, "{}", ended.stderr);
        assert!(steps_in(&ended.stdout).is_some());
    }
}

#[test]
fn the_memory_limit_narrows_the_search() {
    const LIMIT_KIB: u64 = 16 << 10;
    let folder = tempdir().unwrap();
    let flags = "--size 100x9 --memory-limit 16MiB --threads 8 --tries 150000";
    let run = Run::start(folder.path(), flags);
    let (status, mut peak) = (format!("/proc/{}/status", run.0.id()), 0);
    let watch = || {
        peak = peak.max(status_field(&status, "VmHWM:"));
        false
    };
    let ended = run.until(watch).finish();
    assert!((1..=LIMIT_KIB * 11 / 10).contains(&peak), "{peak} KiB");
    assert!(steps_in(&ended.stdout) > Some(5_000), "{}", ended.stderr);
}

/// A number in a process's status file, or 0 once the process has gone.
fn status_field(path: &str, name: &str) -> u64 {
    let status = fs::read_to_string(path).unwrap_or_default();
    let value = status.lines().find_map(|line| line.strip_prefix(name));
    value.map_or(0, |value| value.trim().trim_end_matches(" kB").parse().unwrap())
}

#[test]
fn a_full_disk_leaves_the_old_file_and_prints_the_map() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("map.txt"), "P*O\n...\n...\n").unwrap();
    let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {ENDLESS} --size 3x3");
    let ended = Run::in_shell(folder, &script).finish();
    assert!(ended.code == Some(2) && ended.time < SOONER, "{}", ended.stderr);
    assert!(ended.stderr.contains("cannot write map.txt"), "{}", ended.stderr);
    assert_eq!((saved(folder), fs::read_dir(folder).unwrap().count()), (Some(1), 1));
    assert!(steps_in(&ended.stdout) > Some(1));
}

#[test]
fn an_unwritable_path_is_found_before_the_search() {
    let ended = Run::start(tempdir().unwrap().path(), "--time-limit 50 --output no/map").finish();
    assert!(ended.code == Some(2) && ended.time < SOONER && ended.stdout.is_empty());
}
