//! A result among a level's notes and solutions, as SOK holds it.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use sokoban_solver::{About, Level, Puzzle, SavedGame};

use super::aim::Aim;
use super::record::{Record, Status, metrics_on};

/// The key of the note that holds a level's latest result.
pub const RESULT_KEY: &str = "Search";
const SOLVER_KEY: &str = "Solver";
const PROOF_KEY: &str = "Optimality";
const SOLVER: &str = env!("CARGO_PKG_NAME");
/// Games of one length are told apart by so many steps, before they are compared whole.
const HASHED_STEPS: usize = 4096;

/// The result in a puzzle's notes, with the stored solution that it speaks of, as far as it can be
/// believed.
pub fn stored_result(puzzle: &Puzzle, level: &Level) -> Option<Record> {
    let record = Record::from_words(puzzle.about.property(RESULT_KEY)?)?;
    // SOK cannot store the empty solution of a level that starts solved.
    if record.status != Status::Solved || record.moves == Some(0) {
        return record.checked_on(level);
    }
    let games = puzzle.saved_games.iter().filter_map(|game| game.iter_steps().ok());
    let games = games.filter(|steps| Some(steps.len() as u32) == record.moves);
    let checked = games.filter_map(|steps| {
        let mut record = record.clone();
        record.set_lurd(steps.map(|step| step.letter()).collect());
        record.checked_on(level)
    });
    let mut checked: Vec<_> = checked.collect();
    // The note does not spell its opening, so a proof after one must have only one solution to fit.
    if record.from.is_some() && checked.len() > 1 {
        checked.iter_mut().for_each(|record| record.board_hash = None);
    }
    checked.into_iter().max_by_key(|record| (record.board_hash.is_some(), record.standing()))
}

/// Adds a result's solutions, and makes `words` the note unless that has a better answer.
pub fn store_result(puzzle: &mut Puzzle, record: &Record, words: &str) {
    let Ok(level) = puzzle.level() else { return };
    let stays = stored_result(puzzle, &level).is_some_and(|stored| {
        let is_comparable =
            stored.answers_same_question(record) || stored.status == Status::Unsolvable;
        let is_about_more = stored.from.is_none() && record.from.is_some();
        stored.board_hash.is_some()
            && (is_about_more || is_comparable && stored.standing() > record.standing())
    });
    if !stays {
        puzzle.about.set_property(RESULT_KEY, words);
    }
    puzzle.saved_games.iter_mut().for_each(|game| withdraw_stale_proof(game, &level, record));
    record.and_also().for_each(|record| store_solution(puzzle, record));
}

fn store_solution(puzzle: &mut Puzzle, record: &Record) {
    let (Some(mut game), Some(moves), Some(pushes)) = (record.game(), record.moves, record.pushes)
    else {
        return;
    };
    let games = &mut puzzle.saved_games;
    let is_same = |stored: &SavedGame| !stored.is_snapshot() && stored.has_same_moves(&game);
    let index = games.iter().position(is_same).unwrap_or_else(|| {
        game.title = Some(format!("Solution {moves}/{pushes}"));
        game.notes = format!("{SOLVER_KEY}: {SOLVER}");
        games.reserve_exact(1);
        games.push(game);
        games.len() - 1
    });
    if let Some(hash) = record.board_hash.filter(|_| record.is_proven()) {
        edit_own_notes(&mut games[index], |notes| {
            if notes.property(PROOF_KEY).is_none_or(|claim| !claim.contains(", board ")) {
                let claim = format!("{}, board {hash}", record.question_in_words());
                notes.set_property(PROOF_KEY, &claim);
            }
        });
    }
}

/// Takes a claim off one of our solutions if it was for another board. One from format version 1
/// names no board, and goes if `record` or a replay refutes it.
fn withdraw_stale_proof(game: &mut SavedGame, level: &Level, record: &Record) {
    let Some(claim) = notes_of(game).property(PROOF_KEY).map(str::to_owned) else { return };
    let is_stale = match claim.split_once(", board ") {
        Some((_, hash)) => hash.parse().ok() != record.board_hash,
        None => Aim::from_words(&claim).is_some_and(|aim| {
            let found = record.game().and_then(|game| metrics_on(level, &game));
            metrics_on(level, game)
                .is_none_or(|old| found.is_some_and(|new| aim.rank(new)[0] < aim.rank(old)[0]))
        }),
    };
    if is_stale {
        edit_own_notes(game, |notes| notes.remove_property(PROOF_KEY));
    }
}

fn edit_own_notes(game: &mut SavedGame, edit: impl FnOnce(&mut About)) {
    let mut notes = notes_of(game);
    if notes.property(SOLVER_KEY) == Some(SOLVER) {
        edit(&mut notes);
        game.notes = notes.notes;
    }
}

fn notes_of(game: &SavedGame) -> About {
    let mut about = About::default();
    about.notes.clone_from(&game.notes);
    about
}

/// Adds those of `games` whose moves the puzzle does not have.
pub fn add_games(puzzle: &mut Puzzle, games: Vec<SavedGame>) {
    if games.is_empty() {
        return;
    }
    let key = |game: &SavedGame| {
        let steps = game.iter_steps().ok()?;
        let length = steps.len();
        let start: Vec<_> = steps.take(HASHED_STEPS).map(|step| step.direction).collect();
        Some((length, game.position(), FxBuildHasher.hash_one(start)))
    };
    let held = &mut puzzle.saved_games;
    let mut alike = FxHashMap::<_, Vec<usize>>::default();
    held.iter()
        .enumerate()
        .for_each(|(index, game)| alike.entry(key(game)).or_default().push(index));
    for game in games {
        let alike = alike.entry(key(&game)).or_default();
        if !alike.iter().any(|&index| held[index].has_same_moves(&game)) {
            alike.push(held.len());
            held.push(game);
        }
    }
}
