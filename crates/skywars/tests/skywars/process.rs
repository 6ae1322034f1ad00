//! What only the real binary shows: its peak of memory, and an interrupt.

use std::fs;
use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::plain::PlainMap;

/// Starts on a map that takes far more than 100 MiB to prove.
fn start(flags: &[&str]) -> Child {
    let map = PlainMap::random(1, (1000, 1000), 32, 0.2).parse().to_string();
    let mut command = Command::new(env!("CARGO_BIN_EXE_skywars"));
    command.args(flags).args(["--time-limit", "50"]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(map.as_bytes()).unwrap();
    child
}

/// The most KiB that `child` has held, once that passes `enough` or it ends.
fn watch_peak(child: &Child, enough: u64) -> u64 {
    let read = || {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
        status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
    };
    let mut peak = 0;
    while let Some(now) = read().filter(|_| peak <= enough) {
        peak = now;
        sleep(Duration::from_millis(2));
    }
    peak
}

#[test]
fn the_memory_limit_holds_for_the_whole_process() {
    const MOST_KIB: u64 = 110 << 10;
    let child = start(&["--memory-limit", "100MiB"]);
    let peak = watch_peak(&child, MOST_KIB);
    let ended = child.wait_with_output().unwrap();
    assert!((1..=MOST_KIB).contains(&peak), "{peak} KiB");
    assert_eq!((ended.status.code(), ended.stdout.len()), (Some(3), 0));
}

#[test]
fn an_interrupt_prints_the_best_placement() {
    let child = start(&["--format", "json"]);
    // Only the search takes this much, so by then signals are caught.
    watch_peak(&child, 20 << 10);
    let kill = format!("kill -s INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    let ended = child.wait_with_output().unwrap();
    let result: serde_json::Value = serde_json::from_slice(&ended.stdout).unwrap();
    assert_eq!((ended.status.code(), &result["optimal"]), (Some(130), &false.into()));
    assert!(
        (1..result["blocks"].as_u64().unwrap()).contains(&result["lower_bound"].as_u64().unwrap())
    );
}
