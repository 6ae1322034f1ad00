//! Cells, grids and text reading for grid puzzles.
