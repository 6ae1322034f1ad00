//! The cheapest walks between pushes. They are the shortest, unless player lines count first.

use grid_core::{ByDirection, Cell, CellSet, Direction};

use super::scale::{WalkEnd, WalkLength};
use crate::board::{Layout, Push, SearchDirection, WALL, Walk};
use crate::level::{Level, Solution};
use crate::outcome::Objective;
use crate::work::Work;

/// The weight of the measure of a walk that counts first, where the other's is 1.
const FIRST: u64 = 1 << 32;
const UNREACHED: ByDirection<u64> = ByDirection([u64::MAX; 4]);
const CELLS_PER_UNIT: usize = 24;
const TURNING_CELLS_PER_UNIT: usize = 4;

/// Measures the walks from one walk end at a time.
pub(super) struct Walker<'a> {
    layout: &'a Layout,
    walk: Walk,
    /// Takes the place of `walk` where lines count.
    turning: Option<TurningWalk>,
    is_anywhere: bool,
}

impl<'a> Walker<'a> {
    pub fn new(layout: &'a Layout, objective: Objective) -> Self {
        let counts_lines = objective == Objective::PlayerLines;
        let turning = counts_lines.then(|| TurningWalk::new(layout, objective));
        Self { layout, walk: Walk::new(layout), turning, is_anywhere: false }
    }

    /// Walks from `last`, at least to `until`, or everywhere if that is a wall. Unless lines count,
    /// it goes so many steps `beyond`. Returns its units of work.
    #[inline]
    pub fn explore(
        &mut self,
        boxes: CellSet<&[u64]>,
        last: WalkEnd,
        until: Cell,
        beyond: u16,
    ) -> u64 {
        let layout = self.layout;
        self.is_anywhere = last.player == WALL;
        let units = match &mut self.turning {
            _ if self.is_anywhere => 0,
            Some(turning) => {
                turning.explore(layout, boxes, last, if beyond == 0 { until } else { WALL })
                    / TURNING_CELLS_PER_UNIT
            }
            None => {
                self.walk.explore_near(layout, boxes, last.player, until, beyond);
                self.walk.len() / CELLS_PER_UNIT
            }
        };
        units as u64
    }

    /// A quick test, which fails only for a cell that it has not reached.
    #[inline]
    pub fn reaches(&self, cell: Cell) -> bool {
        self.walk.steps(cell).is_some() || self.is_anywhere || self.turning.is_some()
    }

    /// The walk to a `next` walk end on free floor, if it has been reached.
    #[inline]
    pub fn to(&self, next: WalkEnd) -> Option<WalkLength> {
        match &self.turning {
            _ if self.is_anywhere => Some(WalkLength { steps: 0, lines: 1 }),
            Some(turning) => turning.to(next),
            None => Some(WalkLength { steps: self.walk.steps(next.player)?.into(), lines: 0 }),
        }
    }

    /// Like [`Self::to`], for a walk end that may be anywhere.
    pub fn to_end(&self, end: WalkEnd) -> Option<WalkLength> {
        if end.player == WALL { Some(WalkLength::default()) } else { self.to(end) }
    }
}

/// A search over the player's cell and heading, by steps and lines in the objective's order.
struct TurningWalk {
    step: u64,
    turn: u64,
    /// The least price of standing on a cell, with a line in each direction paid for.
    prices: Vec<ByDirection<u64>>,
    /// A cell comes again whenever one of its prices falls.
    queue: Vec<Cell>,
}

impl TurningWalk {
    fn new(layout: &Layout, objective: Objective) -> Self {
        let (step, turn) =
            if objective == Objective::PlayerLines { (1, FIRST) } else { (FIRST, 1) };
        Self { step, turn, prices: vec![UNREACHED; layout.table_len()], queue: Vec::new() }
    }

    /// Returns how many cells it looked at.
    fn explore(
        &mut self,
        layout: &Layout,
        boxes: CellSet<&[u64]>,
        last: WalkEnd,
        until: Cell,
    ) -> usize {
        let Self { step, turn, prices, queue } = self;
        queue.drain(..).for_each(|cell| prices[cell.index()] = UNREACHED);
        prices[last.player.index()] =
            ByDirection::from_fn(|way| if last.direction == Some(way) { 0 } else { *turn });
        queue.push(last.player);
        let mut next = 0;
        while let Some(&cell) = queue.get(next) {
            next += 1;
            let enough = prices[until.index()].0.into_iter().fold(0, u64::max);
            for way in Direction::ALL {
                let (beside, price) = (layout.step(cell, way), prices[cell.index()][way] + *step);
                let known = &mut prices[beside.index()];
                if price < known[way].min(enough) && beside != WALL && !boxes.contains(beside) {
                    known.0 = known.0.map(|other| other.min(price + *turn));
                    known[way] = price;
                    queue.push(beside);
                }
            }
        }
        queue.len()
    }

    #[inline]
    fn to(&self, next: WalkEnd) -> Option<WalkLength> {
        let way = next.direction.unwrap_or_else(|| self.best_heading(next.player));
        let price = Some(self.prices[next.player.index()][way]).filter(|&it| it != u64::MAX)?;
        let (first, second) = ((price / FIRST) as u32, price as u32);
        let (steps, lines) = if self.step == FIRST { (first, second) } else { (second, first) };
        Some(WalkLength { steps, lines })
    }

    /// Appends the steps from `start` to where he faces `way` on `cell`, which has been reached.
    fn trace(
        &self,
        layout: &Layout,
        start: Cell,
        mut cell: Cell,
        mut way: Direction,
        steps: &mut Vec<Direction>,
    ) {
        let first = steps.len();
        while cell != start {
            let behind = |way: Direction| layout.step(cell, way.opposite());
            let price = |cell: Cell| self.prices[cell.index()][way];
            if price(behind(way)) != price(cell) - self.step {
                way = self.best_heading(cell);
            }
            steps.push(way);
            cell = behind(way);
        }
        steps[first..].reverse();
    }

    fn best_heading(&self, cell: Cell) -> Direction {
        let prices = &self.prices[cell.index()];
        Direction::ALL.into_iter().min_by_key(|&way| prices[way]).expect("there are four")
    }
}

/// Joins `pushes` by the best walks for `objective`, and replays the result by the plain rules.
///
/// # Panics
/// If they do not solve the level, which is a fault in the search that found them.
pub(crate) async fn walked(
    level: &Level,
    layout: &Layout,
    objective: Objective,
    pushes: &[Push],
    work: &Work,
) -> Solution {
    let mut boxes = layout.set(layout.starts.iter().copied());
    let (mut walk, mut last) = (TurningWalk::new(layout, objective), WalkEnd::idle(layout.player));
    let mut steps = Vec::new();
    for push in SearchDirection::Forward.moves_of(layout, pushes) {
        if (last.player, last.direction) != (push.stand, Some(push.direction)) {
            let cells = walk.explore(layout, boxes.view(), last, push.stand);
            assert!(walk.to(WalkEnd::before(push)).is_some(), "the player can walk to each push");
            walk.trace(layout, last.player, push.stand, push.direction, &mut steps);
            work.spend((cells / TURNING_CELLS_PER_UNIT) as u64);
        }
        steps.push(push.direction);
        boxes.remove(push.from);
        boxes.insert(push.to);
        last = WalkEnd::after(push);
        work.spend(1);
        work.checkpoint().await;
    }
    Solution::replay(level, steps).expect("a search's pushes solve its level")
}
