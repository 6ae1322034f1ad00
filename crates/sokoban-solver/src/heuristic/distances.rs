//! How far a lone box is from each target, counting the detours that get the player behind it.

use std::sync::Arc;

use grid_core::{ByDirection, Cell, CellSet, Words};

use crate::board::{Board, BoxMove, Layout, Problem, SearchDirection, Sides, Spot};
use crate::work::{Held, Work};

const SPOTS_PER_UNIT: usize = 8;
/// A huge board's table takes seconds, so it counts toward a limit on nodes.
const SPOTS_PER_NODE: usize = 4_096;

/// The pushes or pulls from every [`Spot`] to every target.
pub(crate) struct Distances {
    targets: usize,
    /// A row for each spot.
    table: Vec<u16>,
    is_live: Vec<bool>,
    _held: Held,
}

impl Distances {
    /// The distance to a target that cannot be reached.
    pub const NEVER: u16 = u16::MAX;

    /// What an estimate that need not be a bound takes for `steps`, so that one box out of its
    /// target's reach does not outweigh all else.
    #[inline]
    pub fn capped(steps: u16) -> i32 {
        const FAR: i32 = 200;
        FAR.min(steps.into())
    }

    /// To the targets of `problem`, in the order of their cells.
    pub async fn of<W: Words>(problem: &Problem<W>, work: &Work) -> Self {
        let targets: Vec<Cell> = problem.targets.iter().collect();
        let lone_box = LoneBox::new(&problem.board, problem.search);
        Self::new(lone_box, &targets, problem.finish, work).await
    }

    /// `finish` is where the player must be able to end, if that matters.
    pub async fn new(
        mut lone_box: LoneBox,
        targets: &[Cell],
        finish: Option<Cell>,
        work: &Work,
    ) -> Self {
        let sides = lone_box.sides.clone();
        let (spots, width) = (sides.table_len(), targets.len());
        let held = work.reserve((spots * width).saturating_mul(size_of::<u16>())).await;
        let (mut table, mut is_live) = (vec![0; spots * width], vec![false; spots]);
        for (number, &target) in targets.iter().enumerate() {
            let column = match finish {
                Some(player) => lone_box.steps_to(&mut [sides.spot(target, player)].into_iter()),
                None => lone_box.steps_to(&mut sides.spots(target)),
            };
            for (spot, &steps) in column.iter().enumerate() {
                table[spot * width + number] = steps;
                is_live[spot] |= steps != Self::NEVER;
            }
            work.count((spots / SPOTS_PER_NODE) as u64, 0);
            work.spend((spots / SPOTS_PER_UNIT) as u64);
            work.checkpoint().await;
        }
        Self { targets: width, table, is_live, _held: held }
    }

    /// The distance to each target.
    #[inline]
    pub fn from(&self, spot: Spot) -> &[u16] {
        &self.table[spot.index() * self.targets..][..self.targets]
    }

    /// Whether any target can be reached.
    #[inline]
    pub fn is_live(&self, spot: Spot) -> bool {
        self.is_live[spot.index()]
    }
}

/// The moves of a box that is alone on the board, as a graph of spots.
pub(crate) struct LoneBox {
    sides: Arc<Sides>,
    /// For each spot, where a move in each direction comes to it from. The wall's spot is none.
    sources: Vec<ByDirection<Spot>>,
    steps: Vec<u16>,
    queue: Vec<Spot>,
}

impl LoneBox {
    pub fn new<W: Words>(board: &Board<W>, search: SearchDirection) -> Self {
        Self::avoiding(&board.layout, &board.sides, search, board.empty().view())
    }

    /// Neither the box nor the player who moves it may use `walls`.
    pub fn avoiding(
        layout: &Layout,
        sides: &Arc<Sides>,
        search: SearchDirection,
        walls: CellSet<&[u64]>,
    ) -> Self {
        let mut sources = vec![ByDirection::default(); sides.table_len()];
        for step in layout.floor().iter().flat_map(|&from| search.box_moves(layout, from)) {
            let BoxMove { from, stand, needs, .. } = step;
            if !(walls.contains(from) || walls.contains(stand) || walls.contains(needs)) {
                let (from, to) = sides.of_move(search, step);
                sources[to.index()][step.direction] = from;
            }
        }
        Self { sides: sides.clone(), steps: vec![0; sources.len()], sources, queue: Vec::new() }
    }

    /// For each cell, the steps to the nearest of `targets` from its best spot.
    pub fn nearest(mut self, layout: &Layout, targets: CellSet<&[u64]>) -> Vec<u16> {
        let sides = self.sides.clone();
        let steps = self.steps_to(&mut targets.iter().flat_map(|target| sides.spots(target)));
        let mut nearest = vec![Distances::NEVER; layout.table_len()];
        for &cell in layout.floor() {
            let own = sides.spots(cell).map(|spot| steps[spot.index()]);
            nearest[cell.index()] = own.fold(Distances::NEVER, u16::min);
        }
        nearest
    }

    /// For each spot, the steps to the nearest of `ends`, by breadth-first search from those.
    fn steps_to(&mut self, ends: &mut dyn Iterator<Item = Spot>) -> &[u16] {
        let Self { sources, steps, queue, .. } = self;
        steps.fill(Distances::NEVER);
        queue.clear();
        queue.extend(ends);
        queue.iter().chain([&Spot::default()]).for_each(|spot| steps[spot.index()] = 0);
        let mut next = 0;
        while let Some(&spot) = queue.get(next) {
            next += 1;
            let further = (steps[spot.index()] + 1).min(Distances::NEVER - 1);
            for source in sources[spot.index()].0 {
                if steps[source.index()] == Distances::NEVER {
                    steps[source.index()] = further;
                    queue.push(source);
                }
            }
        }
        steps[Spot::default().index()] = Distances::NEVER;
        steps
    }
}
