//! Puts puzzles together from blocks and the text between them.

use super::blocks::{Block, Blocks, Content};
use super::heading::{Dialect, in_quotes, split_before_moves, split_leading_comment};
use super::line::unquoted;
use crate::format::about::{
    NoteLine, add_line, is_known_property, non_empty, note_lines, trim_end, value_of,
    without_markers,
};
use crate::format::board::BoardText;
use crate::format::{About, Puzzle, SavedGame};

/// The file's own notes and its puzzles, or `None` if it has no board.
pub(in crate::format) fn read(text: &str) -> Option<(About, Puzzles<'_>)> {
    let mut blocks = Blocks::new(text);
    let (header, board) = blocks.next();
    let board = board?;
    let dialect = Dialect::of(text, header, board.text);
    let (notes, heading) = dialect.split_before_board(header, true);
    let puzzles = Puzzles { blocks, dialect, upcoming: Some((heading, board)) };
    let mut about = About::default();
    let has_name = note_lines(notes).any(|line| value_of(line.text, "Collection").is_some());
    let title_key = if has_name { "Collection" } else { "Title" };
    puzzles.lines(notes).for_each(|line| take_note(&mut about, line, title_key));
    trim_end(&mut about.notes);
    Some((about, puzzles))
}

#[derive(Clone)]
pub(in crate::format) struct Puzzles<'a> {
    blocks: Blocks<'a>,
    dialect: Dialect,
    /// The next board, and its heading.
    upcoming: Option<(&'a str, Block<'a>)>,
}

impl Iterator for Puzzles<'_> {
    type Item = Puzzle;

    fn next(&mut self) -> Option<Puzzle> {
        let (heading, board) = self.upcoming.take()?;
        let mut puzzle = Puzzle::with_board(BoardText::from_lines(board.text, board.first_line));
        let quoted_name = self.read_heading(heading, &mut puzzle);

        let (mut gap, mut block) = self.blocks.next();
        if self.dialect.comments_follow
            && heading.is_empty()
            && let Some((comment, rest)) = split_leading_comment(gap)
        {
            (puzzle.label, gap) = (non_empty(without_markers(comment)), rest);
        }
        // Notes follow what they describe: the board, or the last block of moves with a place of
        // its own.
        let mut described: Option<usize> = None;
        loop {
            let (notes, heading) = match block.map(|block| block.content) {
                Some(Content::Board) => self.dialect.split_before_board(gap, false),
                Some(Content::Moves) => split_before_moves(gap),
                Some(Content::InlineMoves(_)) | None => (gap, ""),
            };
            for line in self.lines(notes) {
                match described {
                    Some(game) => add_line(&mut puzzle.saved_games[game].notes, line.text),
                    None => take_note(&mut puzzle.about, line, "Title"),
                }
            }
            let Some(moves) = block.filter(|block| block.content != Content::Board) else {
                self.upcoming = block.map(|board| (heading, board));
                return Some(finished(puzzle, quoted_name));
            };
            let label = if let Content::InlineMoves(length) = moves.content { length } else { 0 };
            let mut game = SavedGame::from_lines(moves.text, moves.first_line, label);
            if moves.content == Content::Moves {
                game.title = non_empty(without_markers(heading));
                described = Some(puzzle.saved_games.len());
            }
            puzzle.saved_games.push(game);
            (gap, block) = self.blocks.next();
        }
    }
}

impl Puzzles<'_> {
    /// Takes the label and any notes from a heading, and returns its name in quotes.
    fn read_heading<'t>(&self, heading: &'t str, puzzle: &mut Puzzle) -> Option<&'t str> {
        let mut quoted_name = None;
        for (index, line) in self.lines(heading).enumerate() {
            if let Some(name) = in_quotes(line.text).filter(|_| quoted_name.is_none()) {
                quoted_name = Some(name);
            } else if index == 0 && !is_known_property(line.text) {
                puzzle.label = non_empty(without_markers(line.text));
            } else {
                take_note(&mut puzzle.about, line, "Title");
            }
        }
        quoted_name
    }

    fn lines<'t>(&self, notes: &'t str) -> impl Iterator<Item = NoteLine<'t>> + use<'t> {
        let is_quoted = self.dialect.is_quoted;
        note_lines(notes).map(move |line| match is_quoted {
            true => NoteLine { text: unquoted(line.text).trim_start(), ..line },
            false => line,
        })
    }
}

/// The first title and the first author are taken out of the notes.
fn take_note(about: &mut About, line: NoteLine<'_>, title_key: &str) {
    for (field, key) in [(&mut about.title, title_key), (&mut about.author, "Author")] {
        if let Some(value) =
            value_of(line.text, key).filter(|_| field.is_none() && !line.is_comment)
        {
            *field = non_empty(value);
            return;
        }
    }
    add_line(&mut about.notes, line.text);
}

/// `Title:` wins over a name in quotes, and that over the label.
fn finished(mut puzzle: Puzzle, quoted_name: Option<&str>) -> Puzzle {
    let About { title, notes, .. } = &mut puzzle.about;
    match (&title, quoted_name) {
        (None, Some(name)) => *title = non_empty(name),
        (None, None) => *title = puzzle.label.take(),
        (Some(title), Some(name)) if title != name => add_line(notes, &format!("'{name}'")),
        _ => {}
    }
    puzzle.label.take_if(|label| Some(&*label) == title.as_ref());
    trim_end(notes);
    puzzle.saved_games.iter_mut().for_each(|game| trim_end(&mut game.notes));
    puzzle
}
