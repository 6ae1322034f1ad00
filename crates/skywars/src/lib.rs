//! Finds the fewest blocks that join the players on a grid.
