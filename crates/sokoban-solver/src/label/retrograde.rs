//! Retrograde analysis: a breadth-first search by single steps, back from every solved state.
//!
//! It prunes nothing, so a state that it never reaches has no solution. Each placement of the boxes
//! has a row with a distance for every cell of the player, so that only a pull needs a hash.

use grid_core::{Budget, ByDirection, Cell, CellSet, Direction, Grid, Limit, Position};

use super::answer::{Distance, Label, Measure};
use super::distances::Distances;
use crate::level::Level;
use crate::table::Index;

/// The work between two looks at the budget.
const CHECK_INTERVAL: u64 = 1 << 10;
/// So many cells of a new row are as much work as a state.
const CELLS_PER_STATE: usize = 16;
/// Stands for every wall. The floor is numbered from 1, in reading order.
const WALL: Cell = Cell(0);

type Boxes = CellSet<Box<[u64]>>;
/// A row, and the player's cell.
type State = (u32, Cell);

/// The distances of one room's states, as far as the search has come.
pub(super) struct Retrograde {
    measure: Measure,
    cells: Grid<Cell>,
    neighbours: Vec<ByDirection<Cell>>,
    /// The words of a set of cells.
    words: usize,
    /// The words of each row's boxes.
    placements: Vec<u64>,
    index: Index,
    rows: Distances,
    /// States at `distance`, unless they have turned out to be nearer.
    ring: Vec<State>,
    next_ring: Vec<State>,
    distance: u32,
    work: u64,
}

impl Retrograde {
    /// For the room that `position` is in.
    pub fn new(position: &Level, measure: Measure) -> Self {
        let (size, inside) = (position.size(), position.inside());
        let floor: Vec<Position> = size.positions().filter(|&at| inside[at]).collect();
        let mut cells = Grid::filled(size, WALL);
        floor.iter().zip(1..).for_each(|(&at, number)| cells[at] = Cell(number));
        let around =
            |&at| ByDirection::from_fn(|way| size.step(at, way).map_or(WALL, |next| cells[next]));
        let neighbours: Vec<_> =
            [ByDirection([WALL; 4])].into_iter().chain(floor.iter().map(around)).collect();
        let mut table = Self {
            measure,
            words: neighbours.len().div_ceil(64),
            cells,
            neighbours,
            placements: Vec::new(),
            index: Index::new(),
            rows: Distances::new(),
            ring: Vec::new(),
            next_ring: Vec::new(),
            distance: 0,
            work: 0,
        };
        let goals = table.set(position.goals());
        let solved = table.row(&goals);
        let free = floor.iter().map(|&at| table.cells[at]).filter(|&cell| !goals.contains(cell));
        table.ring = free.map(|player| (solved, player)).collect();
        table
    }

    /// The work done so far.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Tells `label` what is known of its `position`, which is in this room.
    pub fn fill(&self, position: &Level, label: &mut Label) {
        let (mut boxes, player) = (self.no_cells(), self.cells[position.player()]);
        let tiles = position.tiles().cells().iter().zip(self.cells.cells());
        boxes.extend(tiles.filter(|&(tile, &cell)| tile.has_box() && cell != WALL).map(|it| *it.1));
        let row = self.find(&boxes);
        label.learn_all(|step| {
            let Some(direction) = step else { return self.distance(row, player) };
            let to = self.step(player, direction);
            if boxes.contains(to) {
                self.distance(self.find(&boxes.moved(to, self.step(to, direction))), to)
            } else {
                self.distance(row, to)
            }
        });
    }

    fn distance(&self, row: Option<u32>, player: Cell) -> Distance {
        match row.and_then(|row| self.rows.get(self.slot((row, player)))) {
            Some(distance) => Distance::Exact(distance),
            None if self.is_complete() => Distance::Unsolvable,
            None => Distance::Unknown,
        }
    }

    fn is_complete(&self) -> bool {
        self.ring.is_empty() && self.next_ring.is_empty()
    }

    /// Goes on until it has reached every state that has a solution, or has done the budget's nodes
    /// in all.
    pub fn search(&mut self, budget: Budget) -> Result<(), Limit> {
        let (mut boxes, mut next_check) = (self.no_cells(), 0);
        while !self.is_complete() {
            if self.work >= next_check {
                budget.check(self.work, self.bytes())?;
                next_check = self.work + CHECK_INTERVAL;
            }
            match self.ring.pop() {
                Some(state) if self.rows.get(self.slot(state)).is_none() => {
                    self.rows.set(self.slot(state), self.distance);
                    self.expand(state, &mut boxes);
                }
                Some(_) => {}
                None => self.start_next_ring(budget)?,
            }
        }
        Ok(())
    }

    fn start_next_ring(&mut self, budget: Budget) -> Result<(), Limit> {
        if self.bytes() + self.rows.bytes_to_allow(self.distance + 1) > budget.memory() {
            return Err(Limit::Memory);
        }
        self.distance += 1;
        self.rows.allow(self.distance);
        std::mem::swap(&mut self.ring, &mut self.next_ring);
        Ok(())
    }

    /// Queues the new states that lead here in one step. `boxes` is scratch space.
    #[inline]
    fn expand(&mut self, (row, player): State, boxes: &mut Boxes) {
        self.work += 1;
        let around = self.neighbours[player.index()];
        for direction in Direction::ALL {
            let (from, pushed) = (around[direction], around[direction.opposite()]);
            if from == WALL || self.boxes(row).contains(from) {
                continue;
            }
            if self.rows.get(self.slot((row, from))).is_none() {
                match self.measure {
                    Measure::Moves => self.next_ring.push((row, from)),
                    Measure::Pushes => self.ring.push((row, from)),
                }
            }
            if self.boxes(row).contains(pushed) {
                boxes.0.copy_from_slice(self.boxes(row).words());
                boxes.remove(pushed);
                boxes.insert(player);
                let earlier = (self.row(boxes), from);
                if self.rows.get(self.slot(earlier)).is_none() {
                    self.next_ring.push(earlier);
                }
            }
        }
    }

    fn no_cells(&self) -> Boxes {
        CellSet(vec![0; self.words].into())
    }

    /// Those of `positions` that are in the room.
    fn set(&self, positions: impl Iterator<Item = Position>) -> Boxes {
        let mut set = self.no_cells();
        set.extend(positions.map(|at| self.cells[at]).filter(|&cell| cell != WALL));
        set
    }

    fn step(&self, from: Cell, direction: Direction) -> Cell {
        self.neighbours[from.index()][direction]
    }

    #[inline]
    fn slot(&self, (row, player): State) -> usize {
        row as usize * self.neighbours.len() + player.index()
    }

    #[inline]
    fn boxes(&self, row: u32) -> CellSet<&[u64]> {
        CellSet(&self.placements[row as usize * self.words..][..self.words])
    }

    #[inline]
    fn find(&self, boxes: &Boxes) -> Option<u32> {
        self.index.candidates(boxes.salted_hash(0)).find(|&row| self.boxes(row) == boxes.view())
    }

    /// The row of `boxes`, which is added if it is new.
    #[inline]
    fn row(&mut self, boxes: &Boxes) -> u32 {
        self.find(boxes).unwrap_or_else(|| {
            let (row, width) = (self.placements.len() / self.words, self.neighbours.len());
            self.placements.extend_from_slice(boxes.words());
            self.rows.grow_to((row + 1) * width);
            self.index.insert(boxes.salted_hash(0), row as u32);
            self.work += (width / CELLS_PER_STATE) as u64;
            row as u32
        })
    }

    /// Gives back the spare space, so that [`bytes`](Self::bytes) is all that a kept table holds.
    pub fn shrink_to_fit(&mut self) {
        self.placements.shrink_to_fit();
        self.rows.shrink_to_fit();
        self.ring.shrink_to_fit();
        self.next_ring.shrink_to_fit();
    }

    pub fn bytes(&self) -> usize {
        let queued = (self.ring.capacity() + self.next_ring.capacity()) * size_of::<State>();
        let room = size_of_val(self.cells.cells()) + size_of_val(&self.neighbours[..]);
        let table = self.rows.bytes() + size_of_val(&self.placements[..]) + self.index.bytes();
        size_of::<Self>() + room + table + queued
    }
}
