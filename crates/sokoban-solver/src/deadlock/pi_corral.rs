//! Fenced-off floor that has to be opened, and can only be opened by pushes available now.
//!
//! ```text
//! #####
//! #   #    The fence can only go inward (I), and the player can make each such push (P).
//! #$$##    Whatever else a solution does first could as well wait until after that push.
//! # @ #
//! ```
//!
//! Trying only those pushes reorders a solution: it keeps the fewest pushes, not the fewest moves.
//! A corral that has no such push at all is a deadlock, for every objective.

use grid_core::Direction;

use crate::analysis::{Board, Push, Square, SquareSet, Walk};

/// Finds PI-corrals, and holds the scratch space for it.
pub(crate) struct PiCorrals {
    /// The number of the last corral that took in each square.
    marks: Vec<u64>,
    number: u64,
    members: Vec<Square>,
    pushes: Vec<Push>,
    fewest: Vec<Push>,
}

impl PiCorrals {
    pub fn new(board: &Board) -> Self {
        let marks = vec![0; board.table_len()];
        Self { marks, number: 0, members: Vec::new(), pushes: Vec::new(), fewest: Vec::new() }
    }

    /// The pushes into the corral that has the fewest, if there is a corral.
    ///
    /// `is_live` says where a box may go, and `is_unfinished` which squares differ from the end.
    pub fn find(
        &mut self,
        board: &Board,
        boxes: &[u64],
        walk: &Walk,
        is_live: impl Fn(Square) -> bool,
        is_unfinished: impl Fn(Square) -> bool,
    ) -> Option<&[Push]> {
        let (earlier, mut found) = (self.number, false);
        for square in boxes.squares() {
            for direction in Direction::ALL {
                let seed = board.step(square, direction);
                if walk.is_free(seed)
                    && !walk.reaches(seed)
                    && self.marks[seed.index()] <= earlier
                    && self.close(board, walk, seed, &is_live)
                    && self.members.iter().any(|&member| is_unfinished(member))
                    && (!found || self.pushes.len() < self.fewest.len())
                {
                    found = true;
                    std::mem::swap(&mut self.pushes, &mut self.fewest);
                }
            }
        }
        found.then_some(&self.fewest)
    }

    /// Grows a corral from `seed` until each push of its boxes is either available and inward, or
    /// impossible before one of them has moved. False if a box can be pushed along the outside.
    fn close(
        &mut self,
        board: &Board,
        walk: &Walk,
        seed: Square,
        is_live: &impl Fn(Square) -> bool,
    ) -> bool {
        self.number += 1;
        self.members.clear();
        self.pushes.clear();
        self.take_in(seed);
        let (mut spread, mut examined) = (0, 0);
        loop {
            while let Some(&square) = self.members.get(spread) {
                spread += 1;
                if walk.is_free(square) {
                    Direction::ALL.iter().for_each(|&way| self.take_in(board.step(square, way)));
                }
            }
            let Some(&from) = self.members.get(examined) else { return true };
            examined += 1;
            if walk.is_free(from) {
                continue;
            }
            for direction in Direction::ALL {
                let (to, stand) =
                    (board.step(from, direction), board.step(from, direction.opposite()));
                let is_fence = !walk.is_free(to) && self.marks[to.index()] == self.number;
                if stand == Square::WALL || !is_live(to) || is_fence {
                    continue;
                }
                if !walk.reaches(stand) {
                    self.take_in(stand);
                } else if walk.reaches(to) {
                    return false;
                } else {
                    self.take_in(to);
                    self.pushes.extend(walk.is_free(to).then_some(Push { from, direction }));
                }
            }
        }
    }

    #[inline]
    fn take_in(&mut self, square: Square) {
        if square != Square::WALL && self.marks[square.index()] != self.number {
            self.marks[square.index()] = self.number;
            self.members.push(square);
        }
    }
}
