//! The game through a pseudo-terminal, with a terminal emulator to read its screen.

use std::fs;
use std::io::{Read, Write};
use std::process::Child;
use std::thread;
use std::time::{Duration, Instant};

use pty_process::blocking::{Command, Pty};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::{LocalModes, tcgetattr};
use sokoban_solver::{Collection, Direction, Puzzle, Solution};
use tempfile::TempDir;

use crate::{LEVELS, PROGRAM};

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const CTRL_C: &str = "\x03";
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

struct Player {
    pty: Pty,
    emulator: vt100::Parser,
    game: KilledAtTheEnd,
    folder: TempDir,
}

/// A failed test must not leave a game running.
struct KilledAtTheEnd(Child);

impl Player {
    fn start(levels: &str, arguments: &[&str], no_color: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("levels.sok"), levels).unwrap();
        Self::start_in(folder, arguments, no_color)
    }

    fn start_in(folder: TempDir, arguments: &[&str], no_color: &str) -> Self {
        Self::run(folder, &[&["levels.sok"], arguments].concat(), no_color)
    }

    fn run(folder: TempDir, arguments: &[&str], no_color: &str) -> Self {
        let (pty, pts) = pty_process::blocking::open().unwrap();
        pty.resize(pty_process::Size::new(24, 80)).unwrap();
        let command = Command::new(PROGRAM).arg("play").args(arguments);
        let command = command.env("TERM", "xterm").env("NO_COLOR", no_color).current_dir(&folder);
        let game = KilledAtTheEnd(command.spawn(pts).unwrap());
        let mut player = Self { pty, emulator: vt100::Parser::new(24, 80, 0), game, folder };
        player.press("", "q quit");
        player
    }

    /// Types `keys`, and waits until the screen has `expected`.
    #[track_caller]
    fn press(&mut self, keys: &str, expected: &str) {
        self.pty.write_all(keys.as_bytes()).unwrap();
        while !self.screen().contains(expected) {
            assert!(self.read(), "{expected:?} never came:\n{}", self.screen());
        }
    }

    /// False once the game has ended, or has stopped painting.
    fn read(&mut self) -> bool {
        let patience = Timespec::try_from(PATIENCE).unwrap();
        let ready = poll(&mut [PollFd::new(&self.pty, PollFlags::IN)], Some(&patience)) == Ok(1);
        let mut bytes = [0; 4096];
        let count = if ready { self.pty.read(&mut bytes).unwrap_or(0) } else { 0 };
        self.emulator.process(&bytes[..count]);
        count > 0
    }

    fn screen(&self) -> String {
        self.emulator.screen().contents()
    }

    /// Waits for the end, checks that the terminal is as it was, and gives the exit code.
    fn end(&mut self) -> Option<i32> {
        while self.read() {}
        let screen = self.emulator.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        let modes = tcgetattr(&self.pty).unwrap().local_modes;
        assert!(modes.contains(LocalModes::ICANON | LocalModes::ECHO));
        self.game.exit_code()
    }

    fn stored_solutions(&self, file: &str) -> Vec<usize> {
        let collection = Collection::read(self.folder.path().join(file)).unwrap();
        collection.puzzles.iter().map(|puzzle| puzzle.saved_games.len()).collect()
    }
}

impl KilledAtTheEnd {
    fn exit_code(&mut self) -> Option<i32> {
        let start = Instant::now();
        while self.0.try_wait().unwrap().is_none() {
            assert!(start.elapsed() < PATIENCE, "the game did not end");
            thread::sleep(Duration::from_millis(20));
        }
        self.0.wait().unwrap().code()
    }
}

impl Drop for KilledAtTheEnd {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn without_a_file_the_graded_levels_are_played() {
    let graded: Collection = include_str!("../../src/cli/play/graded.sok").parse().unwrap();
    let solution = |puzzle: &Puzzle| {
        Solution::replay_strictly(&puzzle.level().unwrap(), puzzle.saved_games[0].steps().unwrap())
    };
    let solutions: Vec<_> = graded.puzzles.iter().map(|it| solution(it).unwrap()).collect();
    assert_eq!(solutions.len(), 100);

    let mut player = Player::run(tempfile::tempdir().unwrap(), &[], "");
    let keys = solutions[0].steps().iter().map(|step| match step.direction {
        Direction::Left => 'a',
        Direction::Up => 'w',
        Direction::Right => 'd',
        Direction::Down => 's',
    });
    player.press(&keys.collect::<String>(), "Solved!");
}

#[test]
fn a_game_with_undo_redo_and_saving() {
    let mut player = Player::start(LEVELS, &[], "");
    player.press(&format!("{UP}{RIGHT}{RIGHT}"), "2 moves, 1 push, 0/1 on goals");
    player.press("", "##    @@[]()  ##");
    player.press("u", "##  @@[]  ()  ##");
    player.press("r", "0 moves");
    player.press("yy", "2 moves");
    player.press("n", "level 2");
    player.press("p", "2 moves");
    player.press(RIGHT, "Solved!");
    player.press("s", "saved to solutions.sok");
    player.press(&format!("n{RIGHT}{RIGHT}{DOWN}"), "3 moves");
    player.press(&format!("r{DOWN}{UP}{RIGHT}{RIGHT}"), "Solved!");
    player.press("q", "& more): DuRR");
    assert_eq!(player.end(), Some(0));
    assert_eq!(player.stored_solutions("solutions.sok"), [1]);
}

#[test]
fn saving_into_the_level_file_keeps_what_it_had() {
    let mut player = Player::start(LEVELS, &["--output", "levels.sok"], "");
    player.press(&RIGHT.repeat(3), "saved to levels.sok");
    assert_eq!(player.stored_solutions("levels.sok"), [1, 1]);
}

#[test]
fn an_unfinished_game_is_kept_and_taken_up_again() {
    let flags = ["--output", "mine.sok"];
    let mut player = Player::start(LEVELS, &flags, "");
    player.press("nswdu", "2 moves, 1 push");
    player.pty.write_all(b"q").unwrap();
    assert_eq!(player.end(), Some(0));
    assert!(fs::read_to_string(player.folder.path().join("mine.sok")).unwrap().contains("Du*R"));

    let mut player = Player::start_in(player.folder, &flags, "");
    player.press("", "Took up the saved game after 2 moves");
    player.press("yd", "Solved, and saved");
    assert_eq!(player.stored_solutions("mine.sok"), [1]);
}

#[test]
fn a_saved_game_with_a_note_is_not_overwritten() {
    let edited = "6#|#@$-.#|#4-#|6#\n\nSnapshot (sokoban-solver play)\nR\nTry the top next.\n";
    let mut player = Player::start(edited, &["-o", "levels.sok"], "");
    player.press(DOWN, "2 moves");
    player.pty.write_all(b"q").unwrap();
    assert_eq!(player.end(), Some(0));
    let games =
        &Collection::read(player.folder.path().join("levels.sok")).unwrap().puzzles[0].saved_games;
    let games: Vec<_> = games.iter().map(|game| (game.written(), game.notes.as_str())).collect();
    assert_eq!(games, [("R".into(), "Try the top next."), ("Rd".into(), "")]);
}

#[test]
fn a_stored_or_a_found_solution_is_replayed_and_the_game_is_kept() {
    let mut player = Player::start(LEVELS, &[], "");
    player.press("dv", "Replay: move 3 of 3");
    player.press("a", "Replay: move 2 of 3");
    player.press("v", "1 move, 0 pushes");
    player.press("nv", "Replay: move 4 of 4");
    player.press("q", "level 1 (Corridor), unfinished: r");
    assert_eq!(player.end(), Some(0));
}

#[test]
fn no_level_is_called_solved_for_another() {
    let mut player = Player::start(LEVELS, &[], "");
    player.press("ddd", "Solved!");
    player.press("nk", "Your games are saved");
    assert!(!player.screen().contains("Solved"));
}

#[test]
fn saving_in_place_keeps_the_encoding() {
    let folder = tempfile::tempdir().unwrap();
    let (path, level) = (folder.path().join("levels.sok"), b"5#|#@$.#|5#\r\nTitle: \xD0\xA1\r\n");
    fs::write(&path, level).unwrap();
    let mut player = Player::start_in(folder, &["-o", "levels.sok", "--encoding", "gbk"], "");
    player.press("d", "Solved, and saved");
    assert!(fs::read(path).unwrap().windows(11).any(|bytes| bytes == b"Title: \xD0\xA1\r\n"));
}

#[test]
fn a_losing_push_brings_a_warning_and_a_hint_marks_a_box() {
    let mut player = Player::start("######\n#@   #\n# $ .#\n#    #\n######\n", &[], "");
    player.press(&format!("{RIGHT}{DOWN}"), "Unsolvable from here: the box at row 4, column 3");
    player.press("uh", "Hint: push the marked box right.");
    player.press("", "##  >>  ()##");
}

#[test]
fn the_keys_work_while_a_hint_is_sought() {
    // A hall of 500 boxes, far from their goals. The board is also too large for the screen.
    let rows = [" $".repeat(25), " ".repeat(50)].map(|row| format!("#{row} #\n")).concat();
    let goals = format!("#{} #\n", ".".repeat(50));
    let (wall, first) = ("#".repeat(53), format!("#@{}#", " ".repeat(50)));
    let level = format!("{wall}\n{first}\n{}{}{wall}\n", rows.repeat(20), goals.repeat(10));
    let mut player = Player::start(&level, &["--time-limit", "1h", "--memory-limit", "1GiB"], "");
    player.press("h", "Looking for a hint");
    player.press(&DOWN.repeat(30), "30 moves");
    player.press("", "@@");
    player.pty.write_all(b"q").unwrap();
    assert_eq!(player.end(), Some(0));
}

#[test]
fn the_terminal_is_restored_after_ctrl_c_or_a_signal() {
    let mut player = Player::start(LEVELS, &[], "");
    player.pty.write_all(CTRL_C.as_bytes()).unwrap();
    assert_eq!(player.end(), Some(130));
    // Under `nohup` a child would ignore SIGHUP. One that is caught here has its default there.
    signal_hook::flag::register(signal_hook::consts::SIGHUP, Default::default()).unwrap();
    for signal in [Signal::TERM, Signal::HUP, Signal::INT] {
        let mut player = Player::start(LEVELS, &[], "");
        kill_process(Pid::from_child(&player.game.0), signal).unwrap();
        assert_eq!(player.end(), Some(130));
    }
}

#[test]
fn the_game_ends_when_its_terminal_is_closed() {
    let Player { pty, mut game, .. } = Player::start(LEVELS, &[], "");
    drop(pty);
    assert!(matches!(game.exit_code(), Some(2 | 130)));
}

#[test]
fn no_color_is_honoured() {
    for (no_color, expected) in [("", vt100::Color::Idx(60)), ("1", vt100::Color::Default)] {
        let player = Player::start(LEVELS, &[], no_color);
        assert_eq!(player.emulator.screen().cell(3, 0).unwrap().bgcolor(), expected);
    }
}
