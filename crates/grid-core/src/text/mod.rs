//! Reading text as people save it, and saying exactly where it is wrong.
//!
//! [`decode`] turns bytes into a string whose lines all end in `\n`, so that a
//! puzzle's parser sees one encoding and one line end. [`Decoded`] also keeps the file's [`Form`],
//! to write it again as it was.
//!
//! ```
//! use grid_core::text::{self, TextError};
//!
//! let text = text::decode(b"\xEF\xBB\xBF..\r\n.x\r\n".to_vec())?;
//! assert_eq!(text, "..\n.x\n");
//!
//! let error = TextError::at_offset(&text, 4, "'x' is not a square").in_file("map.txt");
//! assert_eq!(error.summary(), "map.txt:2:2: 'x' is not a square");
//! # Ok::<(), TextError>(())
//! ```

mod decode;
mod encoding;
mod error;
mod form;
mod legend;
mod read;
mod time;

use std::borrow::Cow;

pub use decode::{Decoded, decode};
pub use encoding::Encoding;
pub use error::TextError;
pub use form::Form;
pub use legend::Legend;
pub use read::{MAX_FILE_BYTES, read_file};
pub use time::parse_time;

/// Replaces whatever a terminal would obey rather than show with U+FFFD, and tabs and line ends
/// with spaces. The number of characters stays the same.
pub fn printable(text: &str) -> Cow<'_, str> {
    fn shown_as(character: char) -> char {
        match character {
            '\t' | '\n' => ' ',
            // These reverse the direction of the rest of the line.
            '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
            _ if character.is_control() => char::REPLACEMENT_CHARACTER,
            _ => character,
        }
    }

    if text.chars().all(|character| shown_as(character) == character) {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(text.chars().map(shown_as).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::printable;

    #[test]
    fn escape_sequences_do_not_reach_the_terminal() {
        assert_eq!(printable("a\x1b[2J\tb\u{9b}é"), "a\u{FFFD}[2J b\u{FFFD}é");
    }
}
