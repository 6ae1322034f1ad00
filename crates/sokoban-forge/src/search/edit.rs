//! The annealer's random edits.

use grid_core::{Position, Size};
use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use crate::score::{Cell, Maze, Start};

const MOST_FLIPS: usize = 4;
/// Out of 32 edits, how many move the player, and how many move both the box and the player.
const PLAYER_MOVES: u32 = 1;
const BOX_MOVES: u32 = 1;
/// Out of 32 edits of walls, how many are made near each end of the box's track. The rooms in
/// between are tight, while the first and last can take many shapes.
const NEAR_EACH_END: u32 = 6;
const NEAR: usize = 3;

/// An edit that has been made to a maze, and can be taken back.
pub struct Edit {
    flips: [Cell; MOST_FLIPS],
    count: usize,
    pub start: Start,
    /// Whether the floor has as many parts, less loops, as before. Cutting the loop or opening a
    /// short cut changes that; shifting a corridor or crossing two over does not.
    pub keeps_topology: bool,
}

impl Edit {
    /// Moves the start, or flips a few cells that lie together.
    #[inline]
    pub fn make(maze: &mut Maze, start: Start, target: Cell, random: &mut Random) -> Self {
        let mut edit = Self { flips: Default::default(), count: 0, start, keeps_topology: true };
        let size = maze.size();
        let near =
            |cell, reach, random: &mut Random| near(maze.position(cell), reach, size, random);
        let kind = random.random_range(0..32);
        if kind < PLAYER_MOVES {
            let player = match random.random() {
                true => near(start.the_box, NEAR, random),
                false => anywhere(size, random),
            };
            edit.start.player = maze.cell(player);
        } else if kind < PLAYER_MOVES + BOX_MOVES {
            edit.start.the_box = maze.cell(near(start.the_box, NEAR, random));
            edit.start.player = maze.cell(near(edit.start.the_box, 1, random));
        } else {
            let first = match random.random_range(0..32) / NEAR_EACH_END {
                0 => near(start.the_box, NEAR, random),
                1 => near(target, NEAR, random),
                _ => anywhere(size, random),
            };
            edit.flip_from(first, maze, random);
        }
        edit
    }

    #[inline]
    fn flip_from(&mut self, mut at: Position, maze: &mut Maze, random: &mut Random) {
        let mut change = 0;
        for _ in 0..random.random_range(1..=MOST_FLIPS as u32) {
            let cell = maze.cell(at);
            if !self.flipped().contains(&cell) {
                change += euler_change(maze, cell);
                maze.flip(cell);
                self.flips[self.count] = cell;
                self.count += 1;
            }
            at = near(at, 1, maze.size(), random);
        }
        self.keeps_topology = change == 0;
    }

    /// Whether the player and the box stand on two floor cells.
    pub fn is_legal(&self, maze: &Maze) -> bool {
        let Start { player, the_box } = self.start;
        player != the_box && maze.is_floor(player) && maze.is_floor(the_box)
    }

    /// Whether a cell in or beside the edit now leads nowhere.
    #[inline]
    pub fn leaves_dead_end(&self, maze: &Maze) -> bool {
        let is_dead_end = |cell| maze.floor_beside(cell).count() < 2;
        self.flipped().iter().any(|&cell| match maze.is_floor(cell) {
            true => is_dead_end(cell),
            false => maze.floor_beside(cell).any(is_dead_end),
        })
    }

    #[inline]
    pub fn undo(&self, maze: &mut Maze) {
        self.flipped().iter().for_each(|&cell| maze.flip(cell));
    }

    fn flipped(&self) -> &[Cell] {
        &self.flips[..self.count]
    }
}

/// What flipping `cell` adds to the floor's Euler number: cells − joins + 2x2 squares.
#[inline]
fn euler_change(maze: &Maze, cell: Cell) -> i32 {
    let steps = maze.steps().0;
    let mut as_floor = 1;
    for (way, step) in steps.into_iter().enumerate() {
        let turn = steps[(way + 1) % 4];
        let [join, other, corner] =
            [step, turn, step + turn].map(|to| maze.is_floor(cell.step(to)));
        as_floor += i32::from(join & other & corner) - i32::from(join);
    }
    if maze.is_floor(cell) { -as_floor } else { as_floor }
}

#[inline]
fn anywhere(size: Size, random: &mut Random) -> Position {
    let mut below = |side: usize| random.random_range(0..side as u32) as usize;
    Position::new(below(size.height), below(size.width))
}

#[inline]
fn near(at: Position, reach: usize, size: Size, random: &mut Random) -> Position {
    let mut shift = |from: usize, side: usize| {
        let to = from + random.random_range(0..=2 * reach as u32) as usize;
        to.saturating_sub(reach).min(side - 1)
    };
    Position::new(shift(at.row, size.height), shift(at.column, size.width))
}
