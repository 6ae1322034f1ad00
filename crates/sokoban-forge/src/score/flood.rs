//! Breadth-first floods that share one table and never clear it.

use super::maze::{Cell, Maze, Table};

const WALL: u32 = u32::MAX;

/// Walking distances from one cell.
///
/// A cell's mark is its distance plus `base`. Each flood raises `base` above every old mark, so
/// a smaller mark means "not reached", and one comparison covers walls too.
#[derive(Default)]
pub struct Flood {
    marks: Table<u32>,
    base: u32,
    /// The cells reached, nearest first.
    queue: Vec<Cell>,
    reached: usize,
    steps: [i16; 4],
}

impl Flood {
    /// Forgets every flood so far, and takes the walls of `maze`.
    #[inline]
    pub fn load(&mut self, maze: &Maze) {
        self.marks.load(maze, 0, WALL);
        self.queue.resize(maze.floor().len(), Cell(0));
        (self.base, self.reached, self.steps) = (0, 0, maze.steps().0);
    }

    #[inline]
    pub fn is_wall(&self, cell: Cell) -> bool {
        self.marks[cell] == WALL
    }

    /// Floods from `from`, never entering the `closed` floor cells, until nothing is left or
    /// `enough` holds. Cells that have a distance by then have the right one.
    #[inline]
    pub fn run<const N: usize>(
        &mut self,
        from: Cell,
        closed: [Cell; N],
        mut enough: impl FnMut(Cell) -> bool,
    ) {
        // At most eight floods a box cell, each as long as the maze: under 2^32 for any map.
        self.base += self.reached as u32 + 1;
        let Self { marks, queue, base, steps, .. } = self;
        let (queue, base, steps) = (queue.as_mut_slice(), *base, *steps);
        closed.into_iter().for_each(|cell| marks[cell] = WALL);
        (marks[from], queue[0]) = (base, from);
        let (mut next, mut reached) = (0, 1);
        while next < reached && !enough(queue[next]) {
            let cell = queue[next];
            let mark = marks[cell] + 1;
            for step in steps {
                let beside = cell.step(step);
                if marks[beside] < base {
                    (marks[beside], queue[reached]) = (mark, beside);
                    reached += 1;
                }
            }
            next += 1;
        }
        closed.into_iter().for_each(|cell| marks[cell] = 0);
        self.reached = reached;
    }

    /// The steps to `cell` in the last flood, if that reached it.
    #[inline]
    pub fn distance(&self, cell: Cell) -> Option<u32> {
        let mark = self.marks[cell];
        (self.base..WALL).contains(&mark).then(|| mark - self.base)
    }

    /// The cells that the last flood reached, nearest first.
    #[inline]
    pub fn reached(&self) -> &[Cell] {
        &self.queue[..self.reached]
    }
}
