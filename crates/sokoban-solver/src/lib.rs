//! Solves, proves and shortens Sokoban levels.
