//! The union of two copies of a level.

use std::collections::hash_map::Entry;
use std::hash::{DefaultHasher, Hasher};

use rustc_hash::{FxHashMap, FxHashSet};

use super::copies::Fit;
use crate::format::{About, Collection, Puzzle, SavedGame, add_line, is_plain_title, note_units};

/// The note that keeps the title of another copy.
pub(super) const OTHER_TITLE_KEY: &str = "Other title";
/// Games of one length are told apart by so many steps, before they are compared whole.
const HASHED_STEPS: usize = 4096;

/// A puzzle that [`Collection::dedupe`] took out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Duplicate {
    /// Its index before any was taken out.
    pub index: usize,
    /// Likewise the index of the copy that was kept.
    pub original: usize,
    /// Its title, author and notes.
    pub about: About,
}

impl Collection {
    /// Keeps the first of the levels that have one [`id`](crate::Level::id), and
    /// [merges](Puzzle::merge) the others into it. Invalid levels all stay.
    ///
    /// ```
    /// use sokoban_solver::Collection;
    ///
    /// let mut collection: Collection = "5#|#@$.#|5#\n\n5#|#.$@#|5#\nSolution: L".parse()?;
    /// assert_eq!(collection.dedupe()[0].index, 1);
    /// assert_eq!(collection.puzzles[0].saved_games[0].written(), "R");
    /// # Ok::<(), sokoban_solver::TextError>(())
    /// ```
    pub fn dedupe(&mut self) -> Vec<Duplicate> {
        // Keyed by the board that the id is a hash of, so that no level is lost to a collision.
        let mut originals = FxHashMap::default();
        // A level may have thousands of copies.
        let mut unions = FxHashMap::<_, Union>::default();
        let (mut kept, mut duplicates) = (Vec::<Puzzle>::new(), Vec::new());
        for (index, copy) in std::mem::take(&mut self.puzzles).into_iter().enumerate() {
            let key = copy.level().map(|level| level.playfield().canonical());
            match key.map(|key| originals.entry(key)) {
                Ok(Entry::Occupied(entry)) => {
                    let (original, place): (usize, usize) = *entry.get();
                    duplicates.push(Duplicate { index, original, about: copy.about.clone() });
                    // The file's author would lose the credit to the copy's.
                    if copy.about.author.is_some() && kept[place].about.author.is_none() {
                        kept[place].about.author.clone_from(&self.about.author);
                    }
                    unions.entry(place).or_default().add(&mut kept[place], copy);
                    continue;
                }
                Ok(Entry::Vacant(entry)) => drop(entry.insert((index, kept.len()))),
                Err(_) => {}
            }
            kept.push(copy);
        }
        self.puzzles = kept;
        duplicates
    }
}

impl Puzzle {
    /// Takes in all that a `copy` of its level has and it lacks: credits and other notes, and games,
    /// turned to fit. A second title or author becomes a note.
    pub fn merge(&mut self, copy: Self) {
        Union::default().add(self, copy);
    }

    /// Adds a game, or only its title and notes if it has those moves.
    pub fn add_game(&mut self, game: SavedGame) {
        Union::default().add_game(&mut self.saved_games, game);
    }
}

/// Indexes of what one puzzle holds, which are filled as they are needed.
#[derive(Default)]
struct Union {
    notes: FxHashSet<String>,
    games: FxHashMap<u64, Vec<usize>>,
}

impl Union {
    fn add(&mut self, puzzle: &mut Puzzle, mut copy: Puzzle) {
        let games = std::mem::take(&mut copy.saved_games);
        if !games.is_empty() {
            let levels = copy.level().ok().zip(puzzle.level().ok());
            let fit = levels.as_ref().and_then(|(copy, level)| Fit::new(copy, level));
            for game in games {
                let game = if let Some(fit) = &fit { fit.game(game) } else { game };
                self.add_game(&mut puzzle.saved_games, game);
            }
        }
        let (About { title, author, notes }, mut lines) = (copy.about, String::new());
        for name in title.into_iter().chain(copy.label) {
            let own = &mut puzzle.about.title;
            if own.as_deref().is_none_or(|own| is_plain_title(own) && !is_plain_title(&name)) {
                puzzle.label = puzzle.label.take().or(own.replace(name));
            } else if !is_plain_title(&name)
                && ![&*own, &puzzle.label].contains(&&Some(name.clone()))
            {
                add_line(&mut lines, &format!("{OTHER_TITLE_KEY}: {name}"));
            }
        }
        match (&mut puzzle.about.author, author) {
            (own @ None, author) => *own = author,
            (Some(own), Some(author)) if *own != author => {
                add_line(&mut lines, &format!("Author: {author}"))
            }
            _ => {}
        }
        add_line(&mut lines, &notes);
        add_notes(&mut puzzle.about.notes, &lines, &mut self.notes);
    }

    fn add_game(&mut self, games: &mut Vec<SavedGame>, game: SavedGame) {
        if self.games.is_empty() {
            for (index, game) in games.iter().enumerate() {
                self.games.entry(hash_of(game)).or_default().push(index);
            }
        }
        let alike = self.games.entry(hash_of(&game)).or_default();
        let is_same = |old: &SavedGame| {
            (old.title == game.title || old.has_plain_title() || game.has_plain_title())
                && (old.is_snapshot(), old.position()) == (game.is_snapshot(), game.position())
                && old.has_same_moves(&game)
        };
        let same = alike.iter().copied().filter(|&index| is_same(&games[index]));
        match same.max_by_key(|&index| games[index].title == game.title) {
            Some(index) => {
                let old = &mut games[index];
                add_notes(&mut old.notes, &game.notes, &mut FxHashSet::default());
                if !game.has_plain_title() {
                    old.title = game.title;
                }
            }
            None => {
                alike.push(games.len());
                games.push(game);
            }
        }
    }
}

/// `held` is empty, or else has what `notes` has.
fn add_notes(notes: &mut String, more: &str, held: &mut FxHashSet<String>) {
    for unit in note_units(more) {
        if held.is_empty() {
            held.extend(note_units(notes));
        }
        if held.insert(unit.clone()) {
            add_line(notes, &unit);
        }
    }
}

/// Equal for games that [have the same moves](SavedGame::has_same_moves).
fn hash_of(game: &SavedGame) -> u64 {
    let mut hasher = DefaultHasher::new();
    match game.iter_steps() {
        Ok(steps) => {
            hasher.write_usize(steps.len());
            steps.take(HASHED_STEPS).for_each(|step| hasher.write_u8(step.direction as u8));
        }
        Err(_) => hasher.write(game.written().as_bytes()),
    }
    hasher.finish()
}
