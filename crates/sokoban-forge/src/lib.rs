//! Makes long one-box Sokoban maps and sets of hard levels.
