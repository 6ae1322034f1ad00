//! No edit, kill or second run may leave a wrong proof in an output, or take a solution out of it.

use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use sokoban_solver::{Collection, Format, Level, PushCount, Puzzle, count_pushes_8x8};

use crate::folder::{EASY, Folder, HARD, PROGRAM, rows, wait_until};

/// The last is the input itself.
const OUTPUTS: [&str; 4] = ["out.txt", "out.json", "out.sok", "levels.xsb"];
const OTHER: &str = "######\n#. $@#\n######\n";
/// It takes 6 pushes, and 2 without the wall beside the box. The 6 then still solve it.
const WALLED: &str = "#######\n#@ ####\n# $#. #\n#  #  #\n#     #\n#     #\n#######\n";

/// What an output says of one level.
#[derive(Debug, PartialEq)]
struct Claim {
    number: usize,
    pushes: Option<u32>,
    is_proven: bool,
}

fn claims(folder: &Folder, output: &str) -> Vec<Claim> {
    let text = folder.read(output);
    let in_words = |number, words: &str| {
        let pushes =
            words.strip_prefix("solved, ").and_then(|it| it.split(' ').next()?.parse().ok());
        Claim { number, pushes, is_proven: words.contains("proven") }
    };
    let mut claims = match output {
        "out.json" => Vec::from_iter(rows(&text).iter().map(|row| Claim {
            number: row["level"].as_u64().unwrap() as usize,
            pushes: row["pushes"].as_u64().map(|pushes| pushes as u32),
            is_proven: row["optimal"] == true,
        })),
        "out.txt" => Vec::from_iter(text.lines().map(|line| {
            let (name, words) = line.split_once(": ").unwrap();
            in_words(name.split(' ').nth(1).unwrap().parse().unwrap_or(0), words)
        })),
        _ => {
            let puzzles = text.parse::<Collection>().unwrap_or_default().puzzles;
            let noted =
                |(number, it): (_, Puzzle)| Some(in_words(number, it.about.property("Search")?));
            (1..).zip(puzzles).filter_map(noted).collect()
        }
    };
    // Those are about boards that the input no longer has.
    claims.retain(|claim| claim.number > 0);
    claims
}

/// A room with one box and a few walls. Small edits to it often leave the old solution valid.
pub fn random_room(random: &mut impl Rng) -> String {
    let mut cells = *b"########@    ## $   ##     ##   . ##     ########";
    for _ in 0..random.random_range(0..5) {
        let cell = &mut cells[random.random_range(0..49)];
        *cell = if *cell == b' ' { b'#' } else { *cell };
    }
    cells.chunks(7).map(|row| String::from_utf8_lossy(row) + "\n").collect()
}

/// Inserts, removes, moves or redraws a level. A redrawn one keeps its notes and solutions.
fn edit(folder: &Folder, random: &mut impl Rng) {
    let mut collection: Collection = folder.read("levels.xsb").parse().unwrap();
    let puzzles = &mut collection.puzzles;
    let (at, other) =
        (random.random_range(0..puzzles.len()), random.random_range(0..puzzles.len()));
    let mut new = Puzzle::new(&random_room(random).parse().unwrap());
    match random.random_range(0..5) {
        0 => puzzles.insert(at, new),
        1 if puzzles.len() > 3 => drop(puzzles.remove(at)),
        2 => puzzles.swap(at, other),
        _ => {
            let old = puzzles[at].clone();
            (new.about, new.saved_games) = (old.about, old.saved_games);
            puzzles[at] = new;
        }
    }
    let mut text = Vec::new();
    collection.write(Format::Xsb, &mut text).unwrap();
    folder.write("levels.xsb", &String::from_utf8(text).unwrap());
}

fn levels(folder: &Folder) -> Vec<Level> {
    let collection: Collection = folder.read("levels.xsb").parse().unwrap();
    collection.puzzles.iter().map(|puzzle| puzzle.level().unwrap()).collect()
}

#[test]
fn random_edits_kills_and_resumes_leave_no_wrong_proof_and_lose_no_solution() {
    for (seed, output) in (1..).zip(OUTPUTS) {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let rooms: Vec<_> = (0..6).map(|_| random_room(&mut random)).collect();
        let folder = Folder::with(&rooms.iter().map(String::as_str).collect::<Vec<_>>());
        let solve = format!("solve levels.xsb --threads 2 --output {output} --resume");
        for round in 0..25 {
            folder.run(&solve);
            let before = levels(&folder);
            edit(&folder, &mut random);
            let now = levels(&folder);
            for _ in 0..random.random_range(0..3) {
                let flags = ["", " --level 2", " --node-limit 3"].choose(&mut random).unwrap();
                let killed = folder.start(&format!("{solve}{flags}"));
                sleep(Duration::from_micros(random.random_range(0..30_000)));
                drop(killed);
            }
            // With no work allowed, only what was kept can be there.
            folder.run(&format!("{solve} --node-limit 0"));
            let claims = claims(&folder, output);
            for (number, level) in (1..).zip(&now) {
                let context =
                    || format!("{output}, round {round}, level {number}:\n{}", folder.read(output));
                let fewest = match count_pushes_8x8(level) {
                    PushCount::Fewest(pushes) => Some(pushes),
                    _ => None,
                };
                let claims: Vec<_> = claims.iter().filter(|claim| claim.number == number).collect();
                let [claim] = claims[..] else { panic!("not one result in {}", context()) };
                assert!(
                    !claim.is_proven || claim.pushes == fewest,
                    "a wrong proof in {}",
                    context()
                );
                let is_old =
                    before.contains(level) && now.iter().filter(|it| *it == level).count() == 1;
                let was_redrawn_here =
                    output == "levels.xsb" && before.get(number - 1) != Some(level);
                if is_old && fewest.is_some() && !was_redrawn_here {
                    assert!(claim.is_proven, "a lost result in {}", context());
                }
            }
            assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 2 - usize::from(seed == 4));
        }
    }
}

#[test]
fn a_proof_does_not_outlive_its_board() {
    for output in OUTPUTS {
        let folder = Folder::with(&[WALLED]);
        folder.run(&format!("solve levels.xsb --output {output}"));
        assert_eq!(
            claims(&folder, output),
            [Claim { number: 1, pushes: Some(6), is_proven: true }]
        );
        folder.write("levels.xsb", &folder.read("levels.xsb").replace("$#.", "$ ."));
        folder.run(&format!("solve levels.xsb --output {output} --resume"));
        // SOK keeps the old board, with its own proof.
        assert_eq!(
            claims(&folder, output)[0],
            Claim { number: 1, pushes: Some(2), is_proven: true }
        );
        let proofs = folder.read(output).matches("Optimality").count();
        assert!(output == "out.sok" || proofs <= 1 && claims(&folder, output).len() == 1);
    }
}

#[test]
fn a_titled_level_that_is_edited_and_moved_has_one_result() {
    for output in ["out.txt", "out.json"] {
        let folder = Folder::with(&[&format!("; Walled\n{WALLED}")]);
        folder.run(&format!("solve levels.xsb --output {output}"));
        folder.write(
            "levels.xsb",
            &format!("; New\n{EASY}\n; Walled\n{}", WALLED.replace("$#", "$ ")),
        );
        folder.run(&format!("solve levels.xsb --output {output} --resume"));
        let expected = [1, 2].map(|number| Claim { number, pushes: Some(2), is_proven: true });
        assert_eq!(claims(&folder, output), expected);
    }
}

#[test]
fn inserting_a_level_costs_nothing() {
    for output in OUTPUTS {
        let folder = Folder::with(&[EASY, WALLED]);
        folder.run(&format!("solve levels.xsb --output {output}"));
        folder.write("levels.xsb", &format!("{OTHER}\n{}", folder.read("levels.xsb")));
        let ended = folder.run(&format!("solve levels.xsb --output {output} --resume"));
        assert!(ended.stderr.contains("; 2 kept"), "{output}: {}", ended.stderr);
        let found = claims(&folder, output).into_iter().map(|claim| (claim.number, claim.pushes));
        assert_eq!(Vec::from_iter(found), [(1, Some(2)), (2, Some(2)), (3, Some(6))], "{output}");
    }
}

#[test]
fn two_runs_on_one_output_keep_each_others_results() {
    for output in OUTPUTS {
        let folder = Folder::with(&[EASY, HARD, OTHER]);
        let solve = format!("solve levels.xsb --optimize moves --threads 1 --output {output}");
        let mut first = folder.start(&format!("{solve} --level 1-2"));
        wait_until(|| folder.read(output).contains("RR"));
        folder.run(&format!("{solve} --level 3"));
        first.signal("INT");
        first.finish();
        let saved = folder.read(output);
        assert!(saved.contains("RR") && saved.contains("LL"), "{saved}");
        let proven = claims(&folder, output).into_iter().filter(|claim| claim.is_proven);
        assert_eq!(proven.count(), 2, "{saved}");
    }
}

#[test]
fn a_level_added_during_a_run_stays() {
    let folder = Folder::with(&[EASY, HARD]);
    let solve = "solve levels.xsb --optimize moves --threads 1 --output levels.xsb";
    let mut running = folder.start(solve);
    wait_until(|| folder.read("levels.xsb").contains("RR"));
    running.signal("STOP");
    folder.write("levels.xsb", &[OTHER, EASY, HARD].join("\n"));
    running.signal("CONT");
    running.signal("INT");
    running.finish();
    assert_eq!(levels(&folder).len(), 3);
    assert_eq!(
        claims(&folder, "levels.xsb")[0],
        Claim { number: 2, pushes: Some(2), is_proven: true }
    );
}

#[test]
fn an_output_that_became_something_else_is_left_alone() {
    let folder = Folder::with(&[EASY, HARD]);
    let mut running = folder.start("solve levels.xsb --optimize moves --threads 1 -o out.json");
    wait_until(|| folder.read("out.json").contains("RR"));
    running.signal("STOP");
    folder.write("out.json", "a shopping list\n");
    running.signal("CONT");
    running.signal("INT");
    assert_eq!(rows(&running.finish().stdout)[0]["solution"], "RR");
    assert_eq!(folder.read("out.json"), "a shopping list\n");
}

#[test]
fn shards_add_up_to_one_run() {
    let folder = Folder::with(&[EASY, WALLED, OTHER, EASY, "5#|#$@.#|5#\n"]);
    let solve = "solve levels.xsb --threads 1 --format json";
    let timeless = |json: &str| {
        let mut rows = rows(json);
        rows.iter_mut().for_each(|row| drop(row["seconds"].take()));
        rows
    };
    let whole = timeless(&folder.run(solve).stdout);
    for count in [1, 2, 3, 7] {
        let shards = || (1..=count).map(|number| format!("{solve} --shard {number}/{count}"));
        let joined: String = shards().map(|shard| folder.run(&shard).stdout).collect();
        assert_eq!(timeless(&joined), whole, "{count} shards");

        let shared = format!("{count}.json");
        let running = shards().map(|shard| folder.start(&format!("{shard} -o {shared} --resume")));
        running.collect::<Vec<_>>().into_iter().for_each(|run| drop(run.finish()));
        assert_eq!(timeless(&folder.read(&shared)), whole, "{count} shards at once");
    }
}

#[test]
#[ignore = "needs GNU parallel"]
fn shards_add_up_under_gnu_parallel() {
    let folder = Folder::with(&[EASY, WALLED, OTHER, EASY, WALLED]);
    let solve = "solve levels.xsb --threads 1 --format lurd";
    let script = format!("seq 3 | parallel --keep-order \"$0\" {solve} --shard {{}}/3");
    let parts = folder.spawn(Command::new("sh").args(["-c", &script, PROGRAM])).finish();
    assert_eq!((parts.code, parts.stdout.lines().count()), (Some(0), 5), "{}", parts.stderr);
    assert_eq!(parts.stdout, folder.run(solve).stdout);
}

#[test]
fn a_kill_keeps_the_running_levels_best_solution() {
    for output in OUTPUTS {
        let folder = Folder::with(&[HARD]);
        let solve = format!("solve levels.xsb --optimize moves --threads 1 --output {output}");
        let mut running = folder.start(&format!("{solve} --time-limit 1h"));
        wait_until(|| folder.read(output).contains("solved"));
        running.signal("KILL");
        running.finish();
        let resumed = folder.run(&format!("{solve} --resume --node-limit 0"));
        assert!(resumed.stderr.contains("1 solved"), "{output}: {}", resumed.stderr);
    }
}

#[test]
fn a_seed_repeats_its_search_and_another_differs() {
    let folder = Folder::with(&[include_str!("../../src/reference/levels.sok")]);
    let search = |seed| {
        let flags = format!("--level 9 --optimize none --threads 1 --format json --seed {seed}");
        let row = rows(&folder.run(&format!("solve levels.xsb {flags}")).stdout).remove(0);
        (row["nodes"].clone(), row["solution"].clone())
    };
    assert_eq!(search(1), search(1));
    assert!((2..6).any(|seed| search(seed) != search(1)));
}
