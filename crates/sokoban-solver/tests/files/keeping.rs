//! What is stored only grows, under random commands, edits, kills and second writers.
//!
//! The ledger uses none of the library's `store`, which is what it tests.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::thread::sleep;
use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use sokoban_solver::{
    BoardHash, Collection, Direction, Format, Game, Level, Opening, Puzzle, SavedGame,
};

use crate::folder::{Folder, rows};
use crate::results::random_room;

const STEPS: usize = 60;

/// `$F` is the file under test, and `$I` holds the levels: the same file, or `levels.xsb`.
const COMMANDS: [&str; 30] = [
    "solve $I -o $F --resume",
    "solve $I -o $F --resume --optimize moves",
    "solve $I -o $F --resume --optimize moves --also pushes --level 2-",
    "solve $I -o $F --resume --optimize box-lines --node-limit 2",
    "solve $I -o $F --resume --level 1 --from rl",
    "solve $I -o $F --resume --from-saved",
    "solve $I -o $F --resume --shard 2/3 --seed 5",
    "solve $I -o $F --resume --total-time 1m --also moves",
    "solve $I -o $F --level 1",
    "solve $I -o $F --format lurd",
    "solve $I -o $F --format json --optimize none",
    "solve $F --in-place",
    "solve $F --in-place --optimize moves --total-time 1m",
    "solve other.xsb -o $F",
    "solve other.xsb -o $F --resume",
    "solve missing.xsb $I -o $F",
    "improve $I -o $F --resume --optimize moves",
    "convert $F -o $F --dedupe",
    "convert $F -o $F --sort title",
    "convert $F -o $F --orientation 6",
    "convert $F -o $F --level 2,1",
    "convert $F -o $F --to slc",
    "convert $F -o $F --to boxoban",
    "convert $F other.xsb -o $F --dedupe",
    "convert missing.xsb other.xsb -o $F",
    "convert other.xsb -o $F",
    "verify $I -o $F",
    "info other.xsb -o $F",
    "analyze other.xsb -o $F",
    "other.xsb -o $F",
];

/// All that a file holds, each thing in words that no harmless change alters.
fn ledger(text: &str) -> BTreeSet<String> {
    let words = text.split(|it: char| !it.is_alphanumeric());
    let mut held: BTreeSet<_> =
        words.filter(|word| word.starts_with("Mark")).map(str::to_owned).collect();
    for puzzle in text.parse::<Collection>().unwrap_or_default().puzzles {
        let level = puzzle.level().unwrap();
        held.insert(format!("board {}", level.id()));
        for game in &puzzle.saved_games {
            let steps = game.steps().unwrap();
            let end = Opening::new(&level, steps.iter().map(|step| step.direction)).unwrap();
            let pushes = end.steps().iter().filter(|step| step.pushes).count();
            held.insert(format!("{pushes} pushes from {} to {}", level.id(), end.position().id()));
        }
    }
    held.extend(claims(text).into_iter().map(|claim| format!("{claim:?}")));
    held
}

/// The board's hash, whether moves are counted and not pushes, and the fewest; `None` is unsolvable.
type Claim = (String, bool, Option<u64>);

/// The proofs about whole levels.
fn claims(text: &str) -> Vec<Claim> {
    if text.starts_with("{\"file\"") {
        let all = rows(text).into_iter().flat_map(|row| [row["also"].clone(), row]);
        let claim = |row: serde_json::Value| {
            let (board, objective) =
                (row["board_hash"].as_str()?.to_owned(), row["objective"].as_str()?);
            match row["status"].as_str().filter(|_| row["from"].is_null())? {
                "unsolvable" => Some((board, false, None)),
                _ if row["optimal"] == true => {
                    Some((board, objective == "moves", Some(row[objective].as_u64()?)))
                }
                _ => None,
            }
        };
        return all.filter_map(claim).collect();
    }
    let claim = |words: &str| {
        let board = words.split_once(", board ")?.1[..16].to_owned();
        let count = |unit| words.split(", ").find_map(|it| it.split_once(unit)?.0.parse().ok());
        match () {
            () if words.contains("unsolvable, ") => Some((board, false, None)),
            () if words.contains("proven fewest pushes,") => {
                Some((board, false, Some(count(" push")?)))
            }
            () if words.contains("proven fewest moves,") => {
                Some((board, true, Some(count(" move")?)))
            }
            () => None,
        }
    };
    text.replace("\\n", "\n").replace("; also", "\n").lines().filter_map(claim).collect()
}

/// By a breadth-first search over steps, in which a walk may be free.
fn fewest(level: &Level, counts_moves: bool) -> Option<u64> {
    let (mut open, mut seen) =
        (VecDeque::from([(0, level.clone())]), std::collections::HashSet::new());
    while let Some((cost, position)) = open.pop_front() {
        if Game::new(&position).is_solved() {
            return Some(cost);
        }
        for way in Direction::ALL.into_iter().filter(|_| !seen.contains(&position)) {
            match Opening::new(&position, [way]) {
                Ok(next) if counts_moves || next.steps()[0].pushes => {
                    open.push_back((cost + 1, next.position().clone()))
                }
                Ok(next) => open.push_front((cost, next.position().clone())),
                Err(_) => {}
            }
        }
        seen.insert(position);
    }
    None
}

struct Trial {
    folder: Folder,
    random: Xoshiro256PlusPlus,
    file: &'static str,
    input: &'static str,
    /// Every board that there has been, turned every way, by its hash.
    boards: HashMap<String, Level>,
    marks: usize,
}

impl Trial {
    fn mark(&mut self) -> String {
        self.marks += 1;
        format!("Mark{}", self.marks)
    }

    /// A level with a title, a credit and a note. It may be a turned copy of an earlier one.
    fn puzzle(&mut self, earlier: &[Puzzle]) -> Puzzle {
        let copied = earlier.choose(&mut self.random).filter(|_| self.random.random_ratio(1, 3));
        let level: Level = copied.map_or_else(
            || random_room(&mut self.random).parse().unwrap(),
            |it| it.level().unwrap(),
        );
        let turned = (0..8).map(|orientation| level.oriented(orientation));
        self.boards.extend(turned.map(|level| (BoardHash::of(level.tiles()).to_string(), level)));
        let mut puzzle = Puzzle::new(&level.oriented(self.random.random_range(0..2)));
        (puzzle.about.title, puzzle.about.author) = (Some(self.mark()), Some(self.mark()));
        puzzle.about.notes = format!("Remark: {}", self.mark());
        puzzle
    }

    /// As a person would: a new level, a game with a note, or another order.
    fn edit(&mut self, name: &str) {
        let mut collection = self.folder.read(name).parse::<Collection>().unwrap_or_default();
        let (puzzles, new) = (&mut collection.puzzles, self.random.random_range(0..3));
        let at = self.random.random_range(0..puzzles.len().max(1));
        if puzzles.len() < 3 || new == 0 {
            puzzles.insert(at, self.puzzle(puzzles));
        } else if new == 1 {
            puzzles.swap(0, at);
        } else {
            let mut game = Game::new(&puzzles[at].level().unwrap());
            (0..12).for_each(|_| _ = game.step(*Direction::ALL.choose(&mut self.random).unwrap()));
            let mut saved: SavedGame =
                game.steps().iter().map(|step| step.letter()).collect::<String>().parse().unwrap();
            (saved.title, saved.notes) =
                (Some("Snapshot".into()), format!("Remark: {}", self.mark()));
            puzzles[at].saved_games.extend((!game.steps().is_empty()).then_some(saved));
        }
        let format = match name.rsplit('.').next() {
            Some("sok") => Format::Sok,
            Some("rle") => Format::Rle,
            Some("jsonl") => Format::Json,
            _ => Format::Xsb,
        };
        let mut text = Vec::new();
        collection.write(format, &mut text).unwrap();
        self.folder.write(name, &String::from_utf8(text).unwrap());
    }

    fn command(&mut self) -> String {
        let command = COMMANDS.choose(&mut self.random).unwrap();
        // A new run may replace the unedited results of an earlier one, as it is asked to.
        let starts_afresh = command.starts_with("solve")
            && command.contains("-o $F")
            && !command.contains("--resume");
        if starts_afresh && self.file.starts_with("results") && !command.contains("missing") {
            return self.command();
        }
        command.replace("$F", self.file).replace("$I", self.input)
    }

    fn step(&mut self) -> String {
        let (command, second) = (self.command(), self.command());
        let mut running = vec![self.folder.start(&command)];
        let kind = self.random.random_range(0..6);
        if kind == 0 {
            sleep(Duration::from_micros(self.random.random_range(0..40_000)));
            running[0].signal("KILL");
        } else if kind == 1 {
            running.push(self.folder.start(&second));
        }
        for ended in running.into_iter().map(|it| it.finish()) {
            assert!(!ended.stderr.contains("panicked"), "{command}: {}", ended.stderr);
        }
        [format!("killed {command}"), format!("{command} & {second}"), command][kind.min(2)].clone()
    }
}

fn nothing_is_lost(file: &'static str, input: &'static str) {
    let seeds = std::env::var("KEEPING_SEEDS").map_or(1, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let random = Xoshiro256PlusPlus::seed_from_u64(seed * 100 + file.len() as u64);
        let mut trial = Trial {
            folder: Folder::with(&[]),
            random,
            file,
            input,
            boards: HashMap::new(),
            marks: 0,
        };
        [input, input, input, "other.xsb"].into_iter().for_each(|name| trial.edit(name));
        trial.folder.run(&format!("solve {input} --level 1 -o {file}"));
        for number in 0..STEPS {
            if trial.random.random_ratio(1, 4) {
                trial.edit(input);
            }
            let before = trial.folder.read(file);
            let (done, after) = (trial.step(), trial.folder.read(file));
            let context =
                format!("seed {seed}, step {number}: {done}\n{before}\n--- became\n{after}");
            let (old, new) = (ledger(&before), ledger(&after));
            assert!(old.is_subset(&new), "lost {:?} at {context}", old.difference(&new));
            for (board, counts_moves, claimed) in claims(&after) {
                assert_eq!(
                    claimed,
                    fewest(&trial.boards[&board], counts_moves),
                    "{board} at {context}"
                );
            }
        }
        assert!(
            claims(&trial.folder.read(file)).len() > 3,
            "too little was proven to test anything"
        );
    }
}

#[test]
fn in_level_files() {
    ["a.sok", "ab.xsb", "abc.rle", "ab.jsonl"]
        .into_iter()
        .for_each(|file| nothing_is_lost(file, file));
}

#[test]
fn in_files_of_results() {
    ["results.txt", "results.json", "solved.sok"]
        .into_iter()
        .for_each(|file| nothing_is_lost(file, "levels.xsb"));
}
