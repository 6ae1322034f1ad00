//! What would be lost if one collection took the place of another.
//!
//! Nothing is lost by turning a level, moving it, merging it into a copy or writing it in another
//! format. So each thing is known by a hash of what all of those leave the same.

use std::borrow::Borrow;
use std::hash::{DefaultHasher, Hash, Hasher};

use grid_core::Direction;
use grid_core::text::printable;
use rustc_hash::FxHashSet;

use crate::format::{About, Collection, Puzzle, SavedGame, is_plain_title};
use crate::level::{Game, Level};
use crate::report::{counted, level_name};

/// So much of a note names it.
const EXCERPT: usize = 60;

/// The first thing that `old` holds and `new` does not, in words.
pub fn lost(old: &Collection, new: &Collection) -> Option<String> {
    Contents::new(&new.about, &new.puzzles).lack(&old.about, &old.puzzles)
}

/// All that a collection holds, in little memory.
#[derive(Debug, Default)]
pub struct Contents(FxHashSet<u64>);

impl Contents {
    /// Of a file that says `about` of itself.
    pub fn new(about: &About, puzzles: impl IntoIterator<Item: Borrow<Puzzle>>) -> Self {
        let mut held = FxHashSet::default();
        for text in texts_of(about).flat_map(forms_of) {
            held.extend([hash((FILE, text)), hash((ANYWHERE, text))]);
        }
        for puzzle in puzzles {
            let puzzle = puzzle.borrow();
            let (board, level) = board_of(puzzle);
            held.insert(board);
            let games = puzzle.saved_games.iter();
            held.extend(games.map(|game| hash((board, hash_of(game, level.as_ref())))));
            for text in texts_of_puzzle(puzzle).flat_map(forms_of) {
                held.extend([hash((board, text)), hash((ANYWHERE, text))]);
            }
        }
        Self(held)
    }

    /// The first thing in another file that these lack, in words, with a count of the rest.
    pub fn lack(
        &self,
        about: &About,
        puzzles: impl IntoIterator<Item: Borrow<Puzzle>>,
    ) -> Option<String> {
        let has = |owner: u64, text: &str| {
            [text, value_of(text)].iter().any(|&form| self.0.contains(&hash((owner, form))))
        };
        let quoted = |text: &str| {
            format!("\"{}\"", String::from_iter(printable(text).chars().take(EXCERPT)))
        };
        let (mut first, mut count) = (None, 0_usize);
        let mut lose = |words: &dyn Fn() -> String| {
            first.get_or_insert_with(words);
            count += 1;
        };
        for (number, puzzle) in (1..).zip(puzzles) {
            let puzzle = puzzle.borrow();
            let (board, level) = board_of(puzzle);
            let name = || level_name(number, puzzle.about.title.as_deref());
            if !self.0.contains(&board) {
                lose(&name);
                continue;
            }
            for game in &puzzle.saved_games {
                if !self.0.contains(&hash((board, hash_of(game, level.as_ref())))) {
                    let title = game.title.as_deref().unwrap_or("moves");
                    lose(&|| format!("the {} of {}", quoted(title), name()));
                }
            }
            for text in texts_of_puzzle(puzzle).filter(|&it| !has(board, it) && !has(FILE, it)) {
                lose(&|| format!("{} of {}", quoted(text), name()));
            }
        }
        for text in texts_of(about).filter(|&text| !has(ANYWHERE, text)) {
            lose(&|| format!("{} of the file's notes", quoted(text)));
        }
        let more = (count > 1)
            .then(|| format!(" and {}", counted(count - 1, "other thing", "other things")));
        Some(first? + &more.unwrap_or_default())
    }
}

// Whose a text is, where that is not a board.
const FILE: u64 = 0;
const ANYWHERE: u64 = 1;

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn board_of(puzzle: &Puzzle) -> (u64, Option<Level>) {
    match puzzle.level() {
        Ok(level) => (hash(level.id()), Some(level)),
        Err(_) => (hash(puzzle.rows()), None),
    }
}

fn texts_of(about: &About) -> impl Iterator<Item = &str> {
    let title = about.title.as_deref().filter(|title| !is_plain_title(title));
    cleaned(title.into_iter().chain(about.author.as_deref()).chain(about.notes.lines()))
}

fn texts_of_puzzle(puzzle: &Puzzle) -> impl Iterator<Item = &str> {
    let games = puzzle.saved_games.iter().flat_map(|game| {
        game.title
            .as_deref()
            .filter(|_| !game.has_plain_title())
            .into_iter()
            .chain(game.notes.lines())
    });
    let label = puzzle.label.as_deref().filter(|label| !is_plain_title(label));
    texts_of(&puzzle.about).chain(cleaned(label.into_iter().chain(games)))
}

/// Without the marks that a writer may add to a line, and without lines that are only such marks.
fn cleaned<'a>(lines: impl Iterator<Item = &'a str>) -> impl Iterator<Item = &'a str> {
    let lines = lines.map(|line| line.trim_start_matches([';', ':', '>', ' ', '\t']).trim_end());
    lines.filter(|line| !value_of(line).is_empty() && !line.eq_ignore_ascii_case("Comment-End"))
}

/// What follows the key of a `Key: value` line, which each format names in its own way.
fn value_of(line: &str) -> &str {
    line.split_once(':').map_or(line, |(_, value)| value.trim_start())
}

/// A line, and what it may have been before a writer or a merge added a word to it.
fn forms_of(line: &str) -> impl Iterator<Item = &str> {
    let in_brackets = line.strip_suffix(')').and_then(|it| it.split_once(" (")).map(|(_, it)| it);
    let before_brackets = line.rsplit_once(" (").map(|(it, _)| it);
    let before_board = line.rsplit_once(", board ").map(|(it, _)| it);
    [Some(line), Some(value_of(line)), in_brackets, before_brackets, before_board]
        .into_iter()
        .flatten()
}

/// Of the steps from the first push on, with each direction named by when its axis first came.
fn hash_of(game: &SavedGame, level: Option<&Level>) -> u64 {
    let (mut hasher, mut firsts) = (DefaultHasher::new(), Vec::<Direction>::new());
    let mut add = |way: Direction| {
        let known = firsts.iter().position(|&first| first == way || first == way.opposite());
        let axis = known.unwrap_or_else(|| {
            firsts.push(way);
            firsts.len() - 1
        });
        (axis, firsts[axis] == way).hash(&mut hasher);
    };
    let mut walk = 0;
    match (game.iter_steps(), level) {
        (Ok(steps), Some(level)) => {
            let mut now = Game::new(level);
            let is_walk = |way: &Direction| now.advance(*way).is_ok_and(|step| !step.pushes);
            walk = steps.len();
            for way in steps.map(|step| step.direction).skip_while(is_walk) {
                add(way);
                walk -= 1;
            }
        }
        _ => {
            let moves = game.written();
            let letters = moves.trim_start_matches(|it: char| !it.is_uppercase()).to_lowercase();
            let ways = letters.chars().filter_map(|letter| "lurd".find(letter));
            ways.for_each(|way| add(Direction::ALL[way]));
        }
    }
    game.position().map(|position| position.saturating_sub(walk)).hash(&mut hasher);
    hasher.finish()
}
