//! The formats that can be written.

/// A way to write a [`Collection`](super::Collection).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Sokoban YASC's format, with a title line before each board.
    #[default]
    Sok,
    /// Like SOK, with each title as a `;` comment.
    Xsb,
    /// XML, which holds no solutions and no notes on levels.
    Slc,
    /// SOK with run lengths, and each board on one line.
    Rle,
    /// An object a line, with the fields that `sokoban-forge levels` writes and some more.
    Json,
    /// Numbered boards of 10x10, and nothing else.
    Boxoban,
}
