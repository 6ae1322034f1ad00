//! Telling a file's format by its content.

use std::{fmt, vec};

use grid_core::text::TextError;

use super::{About, Format, Puzzle, foreign, json, pasted, slc, sok};

/// A longer text is not read a second time to see whether its first fault is only a quote.
const LONGEST_PASTE: usize = 1 << 20;

/// Reads the puzzles of a text one at a time, so that a huge collection need not be held whole.
///
/// ```
/// let text = "#####\n#@$.#\n#####\n\n#####\n#@$. \n#####\n";
/// let levels: Vec<_> = sokoban_solver::Reader::new(text)?.map(|puzzle| puzzle.level()).collect();
/// assert!(levels[0].is_ok());
/// assert_eq!(levels[1].as_ref().unwrap_err().line(), Some(6));
/// # Ok::<(), sokoban_solver::TextError>(())
/// ```
#[derive(Clone)]
pub struct Reader<'a> {
    about: About,
    other_game: Option<&'static str>,
    is_pasted: bool,
    text: &'a str,
    puzzles: Puzzles<'a>,
}

#[derive(Clone)]
enum Puzzles<'a> {
    Sok(sok::Puzzles<'a>),
    Pasted(vec::IntoIter<Puzzle>),
    Slc(Box<slc::Puzzles<'a>>),
    Json(json::Puzzles<'a>),
}

impl<'a> Reader<'a> {
    /// Starts on a text whose lines end in LF or CRLF.
    ///
    /// # Errors
    /// If it has no board at all, or is XML that is not well formed.
    pub fn new(text: &'a str) -> Result<Self, TextError> {
        let (about, puzzles) = if slc::is_xml(text) {
            let (about, puzzles) = slc::read(text)?;
            (about, Puzzles::Slc(Box::new(puzzles)))
        } else if let Some((about, puzzles)) = json::read(text) {
            (about, Puzzles::Json(puzzles))
        } else {
            foreign::refuse_other_inputs(text)?;
            let read = read_plain(text).ok_or_else(|| foreign::no_level(text))?;
            // Where its boards cannot be picked out of it, that is the fault to mend.
            let is_misread =
                |_: &_| matches!(&read.1, Puzzles::Pasted(it) if it.as_slice()[0].level().is_err());
            json::fault(text).filter(is_misread).map_or(Ok(read), Err)?
        };
        let other_game = about.property("Game").and_then(foreign::other_game);
        let is_pasted = matches!(puzzles, Puzzles::Pasted(_)) || pasted::has_fenced_board(text);
        Ok(Self { about, other_game, is_pasted, text, puzzles })
    }

    /// What the file says about itself.
    pub fn about(&self) -> &About {
        &self.about
    }

    /// Whether the boards stand in quotes, behind comment marks or in a Markdown fence. Writing
    /// them out does not give such a text back.
    pub fn is_pasted(&self) -> bool {
        self.is_pasted
    }

    /// The format in which it can be written again with solutions, and be the file that it was.
    pub fn own_format(&self) -> Option<Format> {
        let Puzzles::Sok(puzzles) = &self.puzzles else {
            let is_json = matches!(self.puzzles, Puzzles::Json(_));
            return (is_json && json::is_line_by_line(self.text)).then_some(Format::Json);
        };
        let first = puzzles.clone().next().filter(|_| !self.is_pasted)?;
        let above =
            self.text.lines().take(first.board.first_line() - 1).filter(|it| !it.trim().is_empty());
        Some(match above.last() {
            _ if first.board.written_rows().iter().any(|row| row.contains('|')) => Format::Rle,
            Some(heading) if heading.starts_with(';') => Format::Xsb,
            _ => Format::Sok,
        })
    }

    /// [`Format::Slc`], [`Format::Json`], or [`Format::Sok`] for every dialect of plain text.
    pub fn format(&self) -> Format {
        match self.puzzles {
            Puzzles::Sok(_) | Puzzles::Pasted(_) => Format::Sok,
            Puzzles::Slc(_) => Format::Slc,
            Puzzles::Json(_) => Format::Json,
        }
    }
}

/// Quotes and comment marks come off only where the text does not read well with them, since a
/// level file may have boards in its comments.
fn read_plain(text: &str) -> Option<(About, Puzzles<'_>)> {
    let Some((about, puzzles)) = sok::read(text).filter(|_| !pasted::has_forum_board(text)) else {
        let (about, puzzles) = read_pasted(text)?;
        return Some((about, Puzzles::Pasted(puzzles.into_iter())));
    };
    let is_comment = pasted::starts_with_block_comment(text);
    if text.len() <= LONGEST_PASTE
        && (is_comment || pasted::has_quotes(text))
        && let Some(first) = puzzles.clone().next()
        && (is_comment || first.level().is_err())
        && let Some((about, pasted)) = read_pasted(text)
        && pasted[0].level().is_ok()
        && pasted[0].board.first_line().abs_diff(first.board.first_line()) <= 1
    {
        return Some((about, Puzzles::Pasted(pasted.into_iter())));
    }
    Some((about, Puzzles::Sok(puzzles)))
}

fn read_pasted(text: &str) -> Option<(About, Vec<Puzzle>)> {
    let pasted::Unwrapped { text, margins } = pasted::unwrap(text);
    let (about, puzzles) = sok::read(&text)?;
    let mut puzzles: Vec<_> = puzzles.collect();
    puzzles.iter_mut().for_each(|puzzle| puzzle.board.place_after(&margins));
    Some((about, puzzles))
}

impl Iterator for Reader<'_> {
    type Item = Puzzle;

    fn next(&mut self) -> Option<Puzzle> {
        let mut puzzle = match &mut self.puzzles {
            Puzzles::Sok(puzzles) => puzzles.next(),
            Puzzles::Pasted(puzzles) => puzzles.next(),
            Puzzles::Slc(puzzles) => puzzles.next(),
            Puzzles::Json(puzzles) => puzzles.next(),
        }?;
        if let Some(game) =
            puzzle.about.property("Game").map_or(self.other_game, foreign::other_game)
        {
            puzzle.board = puzzle.board.refused(foreign::not_sokoban(game));
        }
        Some(puzzle)
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("about", &self.about).finish_non_exhaustive()
    }
}
