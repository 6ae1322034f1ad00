//! Writes SOK, XSB and run-length SOK so that they read back the same, here and in other programs.

use std::io::{self, Write};

use super::heading::{
    Dialect, can_be_title, ends_like_a_title, in_quotes, split_before_moves, split_leading_comment,
};
use super::line::{Kind, classify, is_inline_solution};
use crate::format::about::{
    add_line, ends_comment, note_lines, one_line, value_of, without_markers,
};
use crate::format::saved_game::is_step;
use crate::format::{About, Collection, Format, Puzzle, SavedGame, run_length, slc};

/// The width at which other programs wrap moves.
const MOVES_PER_LINE: usize = 70;

pub(in crate::format) fn write(
    collection: &Collection,
    format: Format,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut writer = Writer { out, format, last_notes: String::new(), is_empty: true };
    let About { title, .. } = &collection.about;
    writer
        .notes(described(&collection.about, title.as_deref().map(|title| ("Collection", title))))?;
    for (index, puzzle) in collection.puzzles.iter().enumerate() {
        writer.puzzle(puzzle, index + 1)?;
    }
    Ok(())
}

struct Writer<'a> {
    out: &'a mut dyn Write,
    format: Format,
    /// The text since the last block, whose end must not pass for the next block's title.
    last_notes: String,
    is_empty: bool,
}

impl Writer<'_> {
    fn puzzle(&mut self, puzzle: &Puzzle, number: usize) -> io::Result<()> {
        let title = puzzle.about.title.as_deref().map(one_line);
        let label = puzzle.label.as_deref().map(one_line);
        let heading = label.or_else(|| title.clone()).filter(|name| self.can_head_board(name));
        let needs_key = heading != title || puzzle.about.property("Title").is_some();
        let title_line = title.as_deref().filter(|_| needs_key).map(|title| ("Title", title));
        let heading =
            heading.or_else(|| self.notes_would_head_board().then(|| format!("Level {number}")));

        self.blank_line()?;
        match (&heading, self.format) {
            (Some(heading), Format::Xsb) => writeln!(self.out, "; {heading}")?,
            (Some(heading), _) => writeln!(self.out, "{heading}\n")?,
            (None, _) => {}
        }
        self.board(puzzle)?;
        let mut notes = described(&puzzle.about, title_line);
        let may_name_board = heading.is_none() || self.format == Format::Xsb;
        if let Some((_, rest)) = split_leading_comment(&notes).filter(|_| may_name_board) {
            let comment = notes[..notes.len() - rest.len()].trim_end();
            notes = format!("{}\n{rest}", in_comment_block(comment));
        }
        self.notes(notes)?;
        puzzle.saved_games.iter().try_for_each(|game| self.saved_game(game))
    }

    fn board(&mut self, puzzle: &Puzzle) -> io::Result<()> {
        let Some(mut rows) = puzzle.board.plain_rows() else {
            return writeln!(self.out, "{}", puzzle.board.written_rows().join("\n"));
        };
        // A blank line would end the board.
        rows.iter_mut().filter(|row| row.is_empty()).for_each(|row| row.push('-'));
        match self.format {
            Format::Rle => {
                writeln!(self.out, "{}", run_length::compress(&rows.join("|").replace(' ', "-")))
            }
            _ => writeln!(self.out, "{}", rows.join("\n")),
        }
    }

    fn saved_game(&mut self, game: &SavedGame) -> io::Result<()> {
        let moves = self.moves(game);
        // The format has no way to write no moves.
        if moves.is_empty() {
            return Ok(());
        }
        let title = game.title.as_deref().map(one_line);
        let title = title
            .map(|title| if is_plain_text(&title) { title } else { format!("Saved game {title}") });
        let needs_title = ends_like_a_title(&self.last_notes)
            || !split_before_moves(&self.last_notes).1.is_empty();
        self.blank_line()?;
        if let Some(title) = title.as_deref().or(needs_title.then_some("Saved game")) {
            writeln!(self.out, "{title}")?;
        }
        self.wrapped(&moves)?;
        let notes = guarded(&game.notes, &[]);
        if !notes.is_empty() {
            self.blank_line()?;
        }
        self.notes(notes)
    }

    /// Lines break after a step, so that no count is split, and never after the last, so that every
    /// line has one.
    fn wrapped(&mut self, moves: &str) -> io::Result<()> {
        let last_step = moves.bytes().rposition(is_step).unwrap_or(0);
        let mut start = 0;
        while moves.len() - start > MOVES_PER_LINE {
            let room = &moves.as_bytes()[start..last_step.min(start + MOVES_PER_LINE)];
            let Some(end) = room.iter().copied().rposition(is_step) else { break };
            writeln!(self.out, "{}", &moves[start..=start + end])?;
            start += end + 1;
        }
        writeln!(self.out, "{}", &moves[start..])
    }

    /// Moves with a current position or a jump are kept as they were written.
    fn moves(&self, game: &SavedGame) -> String {
        let written = game.written();
        let Some(steps) = game.steps().ok().filter(|s| !s.is_empty() && !written.contains('*'))
        else {
            return written;
        };
        let letters: String = steps.iter().map(|step| step.letter()).collect();
        if self.format == Format::Rle { run_length::compress(&letters) } else { letters }
    }

    fn notes(&mut self, notes: String) -> io::Result<()> {
        self.last_notes = notes;
        if self.last_notes.is_empty() {
            return Ok(());
        }
        self.is_empty = false;
        writeln!(self.out, "{}", self.last_notes.trim_end())
    }

    fn blank_line(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.is_empty) { Ok(()) } else { writeln!(self.out) }
    }

    fn can_head_board(&self, name: &str) -> bool {
        let reads_back =
            can_be_title(name) && without_markers(name) == name && in_quotes(name).is_none();
        reads_back && (self.format == Format::Xsb || is_plain_text(name))
    }

    fn notes_would_head_board(&self) -> bool {
        let dialect = Dialect { properties_lead: true, ..Dialect::default() };
        let (_, heading) = dialect.split_before_board(&self.last_notes, true);
        !heading.is_empty() || ends_like_a_title(&self.last_notes)
    }
}

/// The title and author as properties, then the notes.
fn described(about: &About, title: Option<(&str, &str)>) -> String {
    let mut text = String::new();
    let author = about.author.as_deref().map(|author| ("Author", author));
    for (key, value) in title.into_iter().chain(author) {
        add_line(&mut text, &format!("{key}: {}", one_line(value)));
    }
    let unset = [title.is_none().then_some("Title"), author.is_none().then_some("Author")];
    let notes = guarded(&about.notes, &unset.into_iter().flatten().collect::<Vec<_>>());
    if !notes.is_empty() {
        add_line(&mut text, &notes);
    }
    text
}

/// Puts each line that would be read as more than a note in a comment block. So are lines with
/// `live_keys`.
fn guarded(notes: &str, live_keys: &[&str]) -> String {
    let mut text = String::new();
    for line in note_lines(notes) {
        let is_live = matches!(classify(line.text), Kind::Row | Kind::Damaged | Kind::Moves)
            || is_inline_solution(line.text)
            || slc::is_xml(line.text)
            || live_keys.iter().any(|key| value_of(line.text, key).is_some());
        if line.is_comment {
            add_line(&mut text, line.text);
        } else if is_live {
            add_line(&mut text, &in_comment_block(line.text));
        } else if ends_comment(line.text) {
            // It could otherwise close an earlier `Comment:`, and take in every board since.
            add_line(&mut text, &format!("Comment:\n{}", line.text));
        } else {
            add_line(&mut text, line.text);
        }
    }
    text
}

fn in_comment_block(line: &str) -> String {
    format!("Comment:\n{line}\nComment-End:")
}

fn is_plain_text(line: &str) -> bool {
    classify(line) == Kind::Text && !is_inline_solution(line) && !slc::is_xml(line)
}
