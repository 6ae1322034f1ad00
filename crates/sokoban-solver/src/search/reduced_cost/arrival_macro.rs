//! A macro that takes one box to one arrival of a packing plan, with no detour.

use grid_core::{ByDirection, Cell, CellSet, Words};

use super::packing_plan::Phase;
use super::prices::Prices;
use crate::board::{BoxMove, SearchDirection};

/// The search recurses once for each step. A box that is farther away comes nearer by single moves.
const LONGEST: u16 = 300;

/// A depth-first search for that macro.
pub(super) struct ArrivalMacro<'a, W: Words> {
    prices: &'a Prices<'a, W>,
    search: SearchDirection,
    now: &'a Phase<W>,
    /// The phase that the arrival begins.
    next: &'a Phase<W>,
    /// The arrival's place among the targets of `now`.
    column: usize,
    others: CellSet<W>,
    tried: ByDirection<CellSet<W>>,
    /// Last first.
    moves: Vec<BoxMove>,
}

impl<'a, W: Words> ArrivalMacro<'a, W> {
    pub fn new(
        prices: &'a Prices<'a, W>,
        search: SearchDirection,
        now: &'a Phase<W>,
        next: &'a Phase<W>,
        column: usize,
    ) -> Self {
        let (others, tried) =
            (prices.board.empty(), ByDirection::from_fn(|_| prices.board.empty()));
        Self { prices, search, now, next, column, others, tried, moves: Vec::new() }
    }

    /// The moves that bring the box on `from`, for a `player` who walks `region`.
    pub fn run(
        mut self,
        boxes: &CellSet<W>,
        from: Cell,
        player: Cell,
        region: &CellSet<W>,
    ) -> Option<Vec<BoxMove>> {
        self.others = boxes.without(from);
        self.bring(from, player, Some(region)).then(|| self.moves.into_iter().rev().collect())
    }

    /// `region` is the player's, if it is known.
    fn bring(&mut self, from: Cell, player: Cell, region: Option<&CellSet<W>>) -> bool {
        let Self { prices, search, now, column, .. } = *self;
        if from == now.targets[column] {
            return self.next.region.contains(player);
        }
        let distance = |spot| now.distances.from(spot)[column];
        for step in prices.moves[search].from(from) {
            let (here, there) = prices.board.sides.of_move(search, step.step);
            if distance(there) >= distance(here).min(LONGEST)
                || self.others.contains(step.needs)
                || self.others.contains(step.stand)
                || self.tried[step.direction].contains(from)
                || !region.map_or_else(
                    || self.can_walk(from, player, step.stand),
                    |cells| cells.contains(step.stand),
                )
            {
                continue;
            }
            self.tried[step.direction].insert(from);
            if self.bring(step.to, step.after, None) {
                self.moves.push(step.step);
                return true;
            }
        }
        false
    }

    #[inline(never)]
    fn can_walk(&self, box_at: Cell, player: Cell, stand: Cell) -> bool {
        let Prices { board, work, .. } = self.prices;
        work.spend(board.pace() - 1);
        player == stand || board.connects(&self.others.with(box_at), player, stand)
    }
}
