//! What only the real binary shows: its formats, signals, pipes and limits.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Output, Stdio};
use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;
use sokoban_solver::{Budget, Collection, Solution, difficulty};

const PROGRAM: &str = env!("CARGO_BIN_EXE_sokoban-forge");
/// Only a signal or a closed pipe should end this. The time limit is there for when they fail to.
const ENDLESS: &str = "--count 1000000000 --tries 5 --threads 2 --time-limit 50";

fn levels(flags: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.arg("levels").args(flags.split(' ')).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

fn printed(flags: &str) -> String {
    let Output { status, stdout, stderr } = levels(flags).output().unwrap();
    assert_eq!((status.code(), text(&stderr)), (Some(0), ""));
    text(&stdout).into()
}

/// Each board of a SOK file with its stored solution, which must be whole.
fn solved_levels(sok: &str) -> Vec<(String, Solution)> {
    let puzzles = sok.parse::<Collection>().unwrap().puzzles;
    let solved = puzzles.iter().map(|puzzle| {
        let (level, steps) = (puzzle.level().unwrap(), puzzle.saved_games[0].steps().unwrap());
        (level.to_string(), Solution::replay_strictly(&level, steps).unwrap())
    });
    solved.collect()
}

#[test]
fn every_format_holds_the_same_set() {
    let set = |format| printed(&format!("--count 6 --tries 20 --format {format}"));
    let (sok, json) = (solved_levels(&set("sok")), set("json"));
    assert_eq!((sok.len(), json.lines().count()), (6, 6));
    let blocks = sok.iter().enumerate().map(|(index, (board, _))| format!("; {index}\n{board}\n"));
    assert_eq!(set("boxoban"), blocks.collect::<String>());
    for (attempt, ((board, solution), line)) in sok.iter().zip(json.lines()).enumerate() {
        let metrics = solution.metrics();
        let expected = serde_json::json!({
            "board": board.lines().collect::<Vec<_>>(),
            "solution": solution.to_string(),
            "pushes": metrics.pushes,
            "moves": metrics.moves,
            "box_lines": metrics.box_lines,
            "box_changes": metrics.box_changes,
            "optimal": true,
            "moves_optimal": true,
            "id": board.parse::<sokoban_solver::Level>().unwrap().id().to_string(),
            "version": env!("CARGO_PKG_VERSION"),
            "settings": r#"{"count":6,"style":"tight","tries":20}"#,
            "attempt": attempt,
            "room": null,
            "difficulty": difficulty(&board.parse().unwrap(), Budget::new()),
        });
        assert_eq!(serde_json::from_str::<Value>(line).unwrap(), expected);
    }
}

#[test]
fn sorting_orders_the_same_set_from_easy_to_hard() {
    let flags = "--size 8x8 --boxes 3 --count 20 --tries 20";
    let mut set = solved_levels(&printed(flags));
    let sorted = solved_levels(&printed(&format!("{flags} --sort")));
    assert_ne!(set, sorted);
    set.sort_by_key(|(board, solution)| {
        (difficulty(&board.parse().unwrap(), Budget::new()), solution.metrics().pushes)
    });
    assert_eq!(set, sorted);
}

#[test]
fn what_is_finished_survives_a_signal() {
    for (signal, code) in [("INT", Some(130)), ("TERM", Some(130)), ("KILL", None)] {
        let folder = tempfile::tempdir().unwrap();
        let saved = || fs::read_to_string(folder.path().join("set.sok")).unwrap_or_default();
        let mut command = levels(&format!("{ENDLESS} --output set.sok"));
        let mut child = command.current_dir(&folder).spawn().unwrap();
        while !saved().contains("Level 3") && child.try_wait().unwrap().is_none() {
            sleep(Duration::from_millis(5));
        }
        let kill = format!("kill -s {signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let ended = child.wait_with_output().unwrap();
        assert_eq!(ended.status.code(), code);
        let made = solved_levels(&saved()).len();
        assert!(made >= 3);
        assert!(code.is_none() || text(&ended.stderr).contains(&format!("made {made} of")));
    }
}

#[test]
fn levels_stream_and_a_closed_pipe_ends_quietly() {
    let mut child = levels(ENDLESS).spawn().unwrap();
    let mut first = String::new();
    BufReader::new(child.stdout.take().unwrap().take(100)).read_line(&mut first).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((first.is_empty(), ended.status.code(), text(&ended.stderr)), (false, Some(0), ""));
}

#[test]
fn a_sorted_set_that_is_cut_short_is_still_written() {
    let ended = levels("--size 5x5 --boxes 1 --count 1000 --tries 9 --sort").output().unwrap();
    let made = solved_levels(text(&ended.stdout)).len();
    assert_eq!(ended.status.code(), Some(3));
    assert!(text(&ended.stderr).contains(&format!("made {made} of 1000 levels")));
}

#[test]
fn a_full_disk_keeps_only_whole_levels() {
    let folder = tempfile::tempdir().unwrap();
    let script = format!("trap '' XFSZ; ulimit -f 2; exec \"$0\" levels {ENDLESS} -o set.sok");
    let mut shell = Command::new("sh");
    let ended = shell.args(["-c", &script, PROGRAM]).current_dir(&folder).output().unwrap();
    assert_eq!(ended.status.code(), Some(2));
    assert!(text(&ended.stderr).contains("cannot write set.sok"));
    assert!(solved_levels(&fs::read_to_string(folder.path().join("set.sok")).unwrap()).len() > 1);
}

#[test]
fn a_killed_run_resumes_to_the_set_of_an_unbroken_one() {
    for order in ["", " --curve", " --format json"] {
        let flags = format!("--size 7x7 --boxes 2 --count 150 --tries 20 --threads 1{order}");
        let folder = tempfile::tempdir().unwrap();
        let saved = || fs::read_to_string(folder.path().join("set")).unwrap_or_default();
        let mut child = levels(&format!("{flags} -o set")).current_dir(&folder).spawn().unwrap();
        while saved().len() < 1000 && child.try_wait().unwrap().is_none() {
            sleep(Duration::from_millis(1));
        }
        child.kill().and_then(|()| child.wait()).unwrap();
        let ended = levels("--resume -o set").current_dir(&folder).output().unwrap();
        assert_eq!((ended.status.code(), text(&ended.stderr)), (Some(0), ""));
        assert_eq!(saved().trim_end(), printed(&flags).trim_end(), "{order}");
    }
}

#[test]
fn a_rerun_that_is_cut_short_leaves_the_longer_set() {
    let folder = tempfile::tempdir().unwrap();
    let run = |flags: &str| levels(flags).current_dir(&folder).output().unwrap();
    let saved = || fs::read_to_string(folder.path().join("set.sok")).unwrap();
    run("--size 7x7 --boxes 2 --count 300 --tries 5 -o set.sok");
    let whole = saved();
    let ended = run("--size 5x5 --boxes 1 --count 300 --tries 5 -o set.sok");
    assert_eq!((ended.status.code(), saved()), (Some(3), whole));
    assert!(solved_levels(text(&ended.stdout)).len() > 3);
}
