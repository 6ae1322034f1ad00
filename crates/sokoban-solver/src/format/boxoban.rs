//! Boxoban's layout: numbered boards of one size, with wall in place of all that is outside.

use std::borrow::Borrow;
use std::io::{self, Write};

use grid_core::{Grid, Size};

use super::{About, Puzzle};
use crate::level::Level;

impl Level {
    /// The one size that Boxoban's loaders read.
    pub const BOXOBAN_SIZE: Size = Size::new(10, 10);

    /// As the level of a Boxoban file that has this `index`, from 0. `None` if it is too large.
    pub fn to_boxoban(&self, index: u64) -> Option<String> {
        let (inside, size) = (self.inside(), Self::BOXOBAN_SIZE);
        let cells = || self.size().positions().filter(|&cell| inside[cell]);
        let (top, left) = (cells().map(|it| it.row).min()?, cells().map(|it| it.column).min()?);
        // A level that fits stays where it is.
        let fits = self.size().width <= size.width && self.size().height <= size.height;
        let (top, left) =
            if fits { (0, 0) } else { (top.saturating_sub(1), left.saturating_sub(1)) };
        let mut symbols = Grid::filled(size, '#');
        for cell in cells() {
            let at = grid_core::Position::new(cell.row - top, cell.column - left);
            (at.row + 1 < size.height && at.column + 1 < size.width).then_some(())?;
            symbols[at] = self.tiles()[cell].symbol();
        }
        let rows = symbols.rows().flat_map(|row| row.iter().copied().chain(['\n']));
        Some(format!("; {index}\n{}\n", rows.collect::<String>()))
    }
}

/// Gives a sentence if anything was left out.
pub(super) fn write(
    about: &About,
    puzzles: impl Iterator<Item = (usize, impl Borrow<Puzzle>)>,
    out: &mut dyn Write,
) -> io::Result<Vec<String>> {
    let mut has_more = *about != About::default();
    for (number, puzzle) in puzzles {
        let Puzzle { about, saved_games, .. } = puzzle.borrow();
        let refusal = |cause: String| {
            io::Error::other(format!("level {number} cannot be a Boxoban level: {cause}"))
        };
        let level = puzzle.borrow().level().map_err(|fault| refusal(fault.message().into()))?;
        let text = level
            .to_boxoban(number as u64 - 1)
            .ok_or_else(|| refusal("it is larger than 10x10".into()))?;
        if text.contains(['*', '+']) {
            return Err(refusal("its loaders read no box or player on a goal".into()));
        }
        out.write_all(text.as_bytes())?;
        let has_title = about.title.as_deref().is_some_and(|title| !super::is_plain_title(title));
        has_more |= has_title
            || about.author.is_some()
            || !about.notes.is_empty()
            || !saved_games.is_empty();
    }
    Ok(Vec::from_iter(
        has_more
            .then(|| "Boxoban holds only boards: titles, notes and solutions are left out".into()),
    ))
}
