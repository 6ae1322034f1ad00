//! How many steps the player takes to each cell, without moving a box.

use grid_core::{Cell, CellSet, Direction};

use super::box_move::BoxMove;
use super::layout::{Layout, WALL};

const BLOCKED: u16 = u16::MAX;
const UNREACHED: u16 = u16::MAX - 1;

/// A breadth-first search of the free floor, kept for reuse.
pub(crate) struct Walk {
    steps: Vec<u16>,
    /// The boxes and then the cells reached: the first `marked` are not [`UNREACHED`].
    queue: Vec<Cell>,
    marked: usize,
}

impl Walk {
    pub fn new(layout: &Layout) -> Self {
        let mut steps = vec![UNREACHED; layout.table_len()];
        steps[WALL.index()] = BLOCKED;
        Self { steps, queue: vec![WALL; layout.floor().len() + 2], marked: 0 }
    }

    /// Forgets the last position, and walks all of this one.
    pub fn explore(&mut self, layout: &Layout, boxes: CellSet<&[u64]>, player: Cell) {
        self.explore_near(layout, boxes, player, WALL, 0);
    }

    #[inline]
    pub fn steps(&self, cell: Cell) -> Option<u16> {
        Some(self.steps[cell.index()]).filter(|&steps| steps < UNREACHED)
    }

    /// The cells that the last search walked to, among so many `boxes`.
    pub fn reached(&self, boxes: usize) -> &[Cell] {
        &self.queue[boxes..self.marked]
    }

    /// The cells that the last search looked at, which is its work.
    pub fn len(&self) -> usize {
        self.marked
    }

    /// The length of a shortest walk.
    pub fn distance(
        &mut self,
        layout: &Layout,
        boxes: CellSet<&[u64]>,
        from: Cell,
        to: Cell,
    ) -> Option<u16> {
        self.explore_near(layout, boxes, from, to, 0);
        self.steps(to)
    }

    /// A shortest walk, which turns only where it must.
    pub fn path(
        &mut self,
        layout: &Layout,
        boxes: CellSet<&[u64]>,
        mut from: Cell,
        to: Cell,
    ) -> Option<Vec<Direction>> {
        if from == to {
            self.forget();
            return Some(Vec::new());
        }
        self.explore_near(layout, boxes, to, from, 0);
        let mut path = Vec::new();
        for left in (0..self.steps(from)?).rev() {
            let mut choices = path.last().copied().into_iter().chain(Direction::ALL);
            let onward = choices.find(|&way| self.steps(layout.step(from, way)) == Some(left))?;
            path.push(onward);
            from = layout.step(from, onward);
        }
        Some(path)
    }

    /// Makes `push`, and returns the player's steps to it and the push itself.
    pub fn play(
        &mut self,
        layout: &Layout,
        boxes: &mut CellSet<Box<[u64]>>,
        player: &mut Cell,
        push: BoxMove,
    ) -> Option<impl Iterator<Item = Direction> + use<>> {
        let path = self.path(layout, boxes.view(), *player, push.stand)?;
        boxes.remove(push.from);
        boxes.insert(push.to);
        *player = push.after;
        Some(path.into_iter().chain([push.direction]))
    }

    fn forget(&mut self) {
        self.queue[..self.marked].iter().for_each(|cell| self.steps[cell.index()] = UNREACHED);
        self.marked = 0;
    }

    /// Like [`Self::explore`], but only `beyond` steps farther than it is to `target`.
    pub fn explore_near(
        &mut self,
        layout: &Layout,
        boxes: CellSet<&[u64]>,
        start: Cell,
        target: Cell,
        beyond: u16,
    ) {
        self.forget();
        let (steps, queue, mut next) = (&mut self.steps[..], &mut self.queue[..], 0);
        for cell in boxes {
            (queue[next], steps[cell.index()]) = (cell, BLOCKED);
            next += 1;
        }
        (queue[next], steps[start.index()]) = (start, 0);
        let mut end = next + 1;
        while next < end {
            let cell = queue[next];
            if steps[cell.index()] >= steps[target.index()].saturating_add(beyond) {
                break;
            }
            next += 1;
            let further = steps[cell.index()] + 1;
            // No branches: whether a neighbour is new cannot be predicted.
            for direction in Direction::ALL {
                let beside = layout.step(cell, direction);
                let old = steps[beside.index()];
                queue[end] = beside;
                end += usize::from(old == UNREACHED);
                steps[beside.index()] =
                    std::hint::select_unpredictable(old == UNREACHED, further, old);
            }
        }
        self.marked = end;
    }
}
