//! Where the player can walk without moving a box, and in how many steps.

use grid_core::Direction;

use super::{Board, Square, SquareSet};

const BLOCKED: u16 = u16::MAX;
const UNREACHED: u16 = u16::MAX - 1;

/// A breadth-first search of the free floor, kept for reuse.
pub(crate) struct Walk {
    steps: Vec<u16>,
    queue: Vec<Square>,
    reached: usize,
}

impl Walk {
    pub fn new(board: &Board) -> Self {
        let len = board.table_len();
        Self { steps: vec![BLOCKED; len], queue: vec![Square::WALL; len + 1], reached: 0 }
    }

    /// Forgets the last position, and walks this one.
    pub fn explore(&mut self, board: &Board, boxes: &[u64], player: Square) {
        self.steps[1..].fill(UNREACHED);
        boxes.squares().for_each(|square| self.steps[square.index()] = BLOCKED);
        let (steps, queue) = (&mut self.steps[..], &mut self.queue[..]);
        let (mut next, mut end) = (0, 1);
        (queue[next], steps[player.index()]) = (player, 0);
        while next < end {
            let square = queue[next];
            next += 1;
            let further = steps[square.index()] + 1;
            // No branches: whether a neighbour is new cannot be predicted.
            for direction in Direction::ALL {
                let beside = board.step(square, direction);
                let old = steps[beside.index()];
                queue[end] = beside;
                end += usize::from(old == UNREACHED);
                steps[beside.index()] =
                    std::hint::select_unpredictable(old == UNREACHED, further, old);
            }
        }
        self.reached = end;
    }

    #[inline]
    pub fn reaches(&self, square: Square) -> bool {
        self.steps[square.index()] < UNREACHED
    }

    /// Whether it holds neither a wall nor a box.
    #[inline]
    pub fn is_free(&self, square: Square) -> bool {
        self.steps[square.index()] != BLOCKED
    }

    #[inline]
    pub fn steps(&self, square: Square) -> Option<u16> {
        Some(self.steps[square.index()]).filter(|&steps| steps < UNREACHED)
    }

    /// The squares reached, nearest first.
    #[inline]
    pub fn region(&self) -> &[Square] {
        &self.queue[..self.reached]
    }
}
