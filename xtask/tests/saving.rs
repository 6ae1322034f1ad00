//! Saving, with signals, kills and second writers. Unlike the crates' own tests of these, they use
//! nothing of Linux, and `cargo xtask verify --programs` runs them on the build for another system.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Stdio};
use std::sync::LazyLock;
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;
use xtask::workspace::Programs;

const EASY: &str = "######\n#@$ .#\n######\n";
/// Its fewest moves are far beyond proof.
const HARD: &str = include_str!("../../fixtures/sokoban-solver/cases/too-hard-to-prove.xsb");
const ENDLESS_SOLVE: &str = "sokoban-solver solve levels.xsb --optimize moves --threads 1 \
    --time-limit 1h --output out.json";
const SMALL_LEVELS: &str = "sokoban-forge levels --size 7x7 --boxes 2 --tries 20 --threads 1";
/// Only a hang takes this long, even under an emulator on a busy machine.
const PATIENCE: Duration = Duration::from_secs(120);

static PROGRAMS: LazyLock<Programs> =
    LazyLock::new(|| Programs::given().unwrap().unwrap_or_else(|| Programs::for_tests().unwrap()));

#[cfg(unix)]
#[test]
fn ctrl_c_saves_what_was_found() {
    let folder = Folder::with(&[EASY, HARD, EASY]);
    let solver = folder.start(ENDLESS_SOLVE);
    wait_until(|| folder.read("out.json").contains("RR"));
    assert_eq!(solver.interrupt(), Some(130));
    assert_eq!(folder.read("out.json").lines().count(), 2);

    let forge = folder.start(&format!("{SMALL_LEVELS} --count 1000000 --output set.sok"));
    wait_until(|| folder.read("set.sok").contains("Level 3"));
    assert_eq!(forge.interrupt(), Some(130));
    folder.succeed("sokoban-solver verify set.sok");
}

#[test]
fn a_killed_run_resumes_past_the_lock_that_it_left() {
    let folder = Folder::with(&[EASY, HARD, EASY]);
    let solver = folder.start(ENDLESS_SOLVE);
    wait_until(|| folder.read("out.json").contains("RR"));
    drop(solver);
    let lock = folder.path(".saving.out.json.lock");
    fs::create_dir_all(&lock).and_then(|()| fs::write(lock.join("half"), "{")).unwrap();

    folder.succeed(&format!("{ENDLESS_SOLVE} --resume --level 3"));
    assert_eq!(folder.read("out.json").matches(r#""solution":"RR""#).count(), 2);
    assert!(!lock.exists());
}

#[test]
fn writers_of_one_file_lose_nothing() {
    const WRITERS: usize = 6;
    let corridor = |pushes: usize| {
        let wall = "#".repeat(pushes + 4);
        format!("{wall}\n#@${}.#\n{wall}\n", " ".repeat(pushes - 1))
    };
    let levels: Vec<_> = (1..=10 * WRITERS).map(corridor).collect();
    for output in ["--output out.json", "--output out.sok"] {
        let folder = Folder::with(&levels.iter().map(String::as_str).collect::<Vec<_>>());
        let solve = format!("sokoban-solver solve levels.xsb --threads 1 {output} --resume");
        let start = |part| folder.start(&format!("{solve} --shard {part}/{WRITERS}"));
        let writers: Vec<_> = (1..=WRITERS).map(start).collect();
        for writer in writers {
            assert_eq!(writer.finish(), Some(0));
        }
        let saved = folder.read(output.trim_start_matches("--output "));
        for pushes in 1..=levels.len() {
            let solution = "R".repeat(pushes);
            assert!(saved.split(['"', '\n']).any(|word| word == solution), "{pushes}:\n{saved}");
        }
    }
}

#[test]
fn an_edit_during_a_run_is_kept() {
    let folder = Folder::with(&[EASY, HARD]);
    let solver = folder.start(&ENDLESS_SOLVE.replace("out.json", "levels.xsb"));
    wait_until(|| folder.read("levels.xsb").contains("RR"));
    // A run takes an editor's save in, unless that falls between its last look and its rename.
    let lock = folder.path(".saving.levels.xsb.lock");
    wait_until(|| fs::create_dir(&lock).is_ok());
    let edited = folder.read("levels.xsb") + "\nMine\n\n######\n#. $@#\n######\n";
    fs::write(folder.path("levels.xsb"), &edited).unwrap();
    let _ = fs::remove_dir(&lock);
    wait_until(|| ![&edited, ""].contains(&folder.read("levels.xsb").as_str()));
    drop(solver);
    let saved = folder.read("levels.xsb");
    assert!(saved.contains("Mine") && saved.contains("#. $@#") && saved.contains("RR"), "{saved}");
}

/// A set in order of difficulty is written anew as it grows, and any other is added to.
#[test]
fn a_killed_set_resumes_to_that_of_an_unbroken_run() {
    for order in ["", "--curve"] {
        let folder = Folder::with(&[]);
        let levels = format!("{SMALL_LEVELS} --count 100 {order}");
        folder.succeed(&format!("{levels} --output whole.sok"));
        let forge = folder.start(&format!("{levels} --output set.sok"));
        wait_until(|| folder.read("set.sok").contains("Level 3"));
        drop(forge);
        folder.succeed("sokoban-forge levels --resume --output set.sok");
        assert_eq!(folder.read("set.sok").trim_end(), folder.read("whole.sok").trim_end());
    }
}

/// A folder with `levels.xsb` in it.
struct Folder(TempDir);

impl Folder {
    fn with(levels: &[&str]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::write(folder.path("levels.xsb"), levels.join("\n")).unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    fn start(&self, line: &str) -> Running {
        let mut words = line.split_whitespace();
        let mut command = PROGRAMS.command(words.next().unwrap()).unwrap();
        command.args(words).current_dir(&self.0).stdin(Stdio::null()).stdout(Stdio::null());
        Running(command.stderr(Stdio::piped()).spawn().unwrap())
    }

    #[track_caller]
    fn succeed(&self, line: &str) {
        assert_eq!(self.start(line).finish(), Some(0), "{line}");
    }
}

/// Killed when dropped.
struct Running(Child);

impl Running {
    #[cfg(unix)]
    fn interrupt(self) -> Option<i32> {
        let kill = format!("kill -s INT {}", self.0.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self.finish()
    }

    /// Gives the exit code, and shows the messages if the test fails.
    fn finish(mut self) -> Option<i32> {
        wait_until(|| self.0.try_wait().unwrap().is_some());
        eprint!("{}", std::io::read_to_string(self.0.stderr.take().unwrap()).unwrap());
        self.0.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        drop((self.0.kill(), self.0.wait()));
    }
}

#[track_caller]
fn wait_until(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "waited in vain");
        sleep(Duration::from_millis(5));
    }
}
