//! Sorting and turning the levels of collections, and moving them to another file.

use super::about::add_line;
use super::{About, Collection, Puzzle};

/// What [`Collection::sort`] goes by, from the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SortKey {
    /// The board's width times its height.
    Size,
    /// The number of boxes.
    Boxes,
    /// The title, in any letter case, and with `Level 9` before `Level 10`.
    Title,
}

impl Collection {
    /// Puts the puzzles in order. Equal ones keep theirs, and those without a value go last.
    pub fn sort(&mut self, key: SortKey) {
        match key {
            SortKey::Size => self.sort_by(|puzzle| Some(puzzle.tiles().ok()?.size().area())),
            SortKey::Boxes => self.sort_by(|puzzle| {
                Some(puzzle.tiles().ok()?.cells().iter().filter(|tile| tile.has_box()).count())
            }),
            SortKey::Title => self.sort_by(|puzzle| puzzle.about.title.as_deref().map(natural_key)),
        }
    }

    fn sort_by<K: Ord>(&mut self, key: impl Fn(&Puzzle) -> Option<K>) {
        // `Ok` sorts before `Err`.
        self.puzzles.sort_by_cached_key(|puzzle| key(puzzle).ok_or(()));
    }
}

/// The title in lower case, with each number after a count of its digits so that it sorts by value.
fn natural_key(title: &str) -> Vec<u8> {
    let mut key = Vec::new();
    let title = title.to_lowercase();
    for run in title.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        let is_number = run[0].is_ascii_digit();
        let zeros = run.iter().take_while(|&&byte| byte == b'0').count();
        if is_number {
            key.extend([b'0', u8::try_from(run.len() - zeros).unwrap_or(u8::MAX)]);
        }
        key.extend(&run[zeros..]);
    }
    key
}

impl About {
    /// The notes for a file that merges several, given with their names. They are comments, since
    /// what one file says of its levels is not true of the others.
    pub fn merged<'a>(files: impl IntoIterator<Item = (&'a str, &'a Self)>) -> Self {
        let mut merged = Self::default();
        let mut seen = rustc_hash::FxHashSet::default();
        for (name, about) in files {
            if about.has_other_notes() && seen.insert(&about.notes) {
                add_line(&mut merged.notes, &format!(":: From {}", super::about::one_line(name)));
                for line in about.notes.lines() {
                    let mark = if line.starts_with("::") { "" } else { ":: " };
                    add_line(&mut merged.notes, &format!("{mark}{line}"));
                }
            }
        }
        merged
    }
}

impl Puzzle {
    /// Takes from its `file` what it needs to stand in another: the author, the copyright, the
    /// addresses and the game, and the file's title as `Set`. What it says itself stays.
    pub fn inherit(&mut self, file: &About) {
        let about = &mut self.about;
        // The file's name and addresses may not be those of a level that has its own credit.
        let is_credited = about.credit().is_some_and(|credit| Some(credit) != file.credit());
        if !is_credited && about.author.is_none() {
            about.author.clone_from(&file.author);
        }
        for key in About::INHERITED {
            let applies = !is_credited || ["Set", "Game"].contains(&key);
            let title = file.title.as_deref().filter(|_| key == "Set");
            if let Some(value) = title.or(file.property(key)).filter(|_| applies)
                && about.property(key).is_none()
            {
                about.set_property(key, value);
            }
        }
    }

    /// Turns the board and its moves, as [`Grid::oriented`](grid_core::Grid::oriented) numbers the
    /// eight ways. An invalid level stays as it is.
    #[must_use]
    pub fn oriented(mut self, orientation: u8) -> Self {
        if let Ok(level) = self.level() {
            self.board.redraw(&level.tiles().oriented(orientation));
            let games = self.saved_games.into_iter().map(|game| game.oriented(orientation));
            self.saved_games = games.collect();
        }
        self
    }
}
