//! A breadth-first search by moves, back from the goals, which finds the start farthest from them.
//!
//! It prunes nothing, so the distance is exactly the fewest moves. All cells that the player reaches
//! at the same time among the same boxes are one word, and take a step together.

/// A search gives up after so many placings of the boxes. Floor that open makes no long level.
const MOST_PLACINGS: usize = 1 << 15;
const SLOTS: usize = 2 * MOST_PLACINGS;
/// With room for the two layers.
pub(super) const BYTES: usize = 4 * SLOTS * size_of::<Placing>();

/// Floor in one word, in rows of any width.
#[derive(Clone, Copy)]
pub(super) struct Floor {
    cells: u64,
    width: u32,
    /// The cells with floor to their right.
    joined: u64,
}

/// Boxes, and some cells of the player.
#[derive(Clone, Copy, Default)]
pub(super) struct Placing {
    pub boxes: u64,
    pub player: u64,
}

/// It keeps its tables from search to search.
pub(super) struct Farthest {
    /// Open addressing by the boxes, with all cells that the player has reached among them.
    seen: Vec<Placing>,
    /// The slots of `seen` that are in use.
    taken: Vec<u32>,
    /// Slots, each with the cells that the player reaches on this move, or on the next.
    layer: Vec<(u32, u64)>,
    next: Vec<(u32, u64)>,
    /// The entries of all layers of all its searches.
    pub work: u64,
}

impl Floor {
    pub fn new(cells: u64, width: usize) -> Self {
        let first_column = (0..64).step_by(width).fold(0, |column, cell| column | 1 << cell);
        Self { cells, width: width as u32, joined: cells & (cells & !first_column) >> 1 }
    }

    /// `cells` after a step left, up, down or right, so that `3 - way` is the way back.
    #[inline(always)]
    fn step(self, cells: u64, way: usize) -> u64 {
        match way {
            0 => cells >> 1 & self.joined,
            1 => cells >> self.width & self.cells,
            2 => cells << self.width & self.cells,
            _ => (cells & self.joined) << 1,
        }
    }
}

impl Farthest {
    pub fn new() -> Self {
        let seen = vec![Placing::default(); SLOTS];
        Self { seen, taken: Vec::new(), layer: Vec::new(), next: Vec::new(), work: 0 }
    }

    /// The start that takes the most moves to solve, and those moves. Some floor must be free.
    pub fn start(&mut self, floor: Floor, goals: u64) -> Option<(Placing, u32)> {
        for slot in self.taken.drain(..) {
            self.seen[slot as usize] = Placing::default();
        }
        self.next.clear();
        self.reach(goals, floor.cells & !goals);
        let mut moves = 0;
        loop {
            std::mem::swap(&mut self.layer, &mut self.next);
            self.next.clear();
            self.work += self.layer.len() as u64;
            for index in 0..self.layer.len() {
                self.expand(floor, self.layer[index]);
                if self.taken.len() > MOST_PLACINGS {
                    return None;
                }
            }
            if self.next.is_empty() {
                let (slot, cells) = self.layer[0];
                let player = 1 << cells.trailing_zeros();
                return Some((Placing { player, ..self.seen[slot as usize] }, moves));
            }
            moves += 1;
        }
    }

    #[inline(always)]
    fn expand(&mut self, floor: Floor, (slot, player): (u32, u64)) {
        let Placing { boxes, player: visited } = self.seen[slot as usize];
        let ahead = [0, 1, 2, 3].map(|way| floor.step(player, way));
        let walked = (ahead[0] | ahead[1] | ahead[2] | ahead[3]) & !(boxes | visited);
        if walked != 0 {
            self.seen[slot as usize].player |= walked;
            self.next.push((slot, walked));
        }
        for (way, ahead) in ahead.into_iter().enumerate() {
            let mut pulling = floor.step(boxes, way) & floor.step(ahead & !boxes, 3 - way);
            while pulling != 0 {
                let cell = 1 << pulling.trailing_zeros();
                pulling ^= cell;
                self.reach(boxes ^ floor.step(cell, 3 - way) ^ cell, floor.step(cell, way));
            }
        }
    }

    #[inline(always)]
    fn reach(&mut self, boxes: u64, player: u64) {
        let mut slot = (boxes.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOTS.ilog2())) as usize;
        while self.seen[slot].boxes != boxes {
            if self.seen[slot].boxes == 0 {
                self.seen[slot].boxes = boxes;
                self.taken.push(slot as u32);
                break;
            }
            slot = (slot + 1) % SLOTS;
        }
        if self.seen[slot].player & player == 0 {
            self.seen[slot].player |= player;
            self.next.push((slot as u32, player));
        }
    }
}
