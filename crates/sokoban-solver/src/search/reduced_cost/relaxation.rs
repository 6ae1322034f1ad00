//! Relaxed subproblems: easier games that every solution also wins, in which boxes vanish.
//!
//! Decompose a level at the edge of a zone around its goals. Going forward, a box vanishes when
//! it first enters the zone. Going backward from the solved board, when it is first pulled out.
//! No push pays in both games, so their least reduced costs add up to a lower bound.

use grid_core::{Cell, CellSet, Words};

use super::prices::{INFINITE, MoveTable, PricedMove, Prices, ReducedCost};
use crate::board::{Board, Problem, SearchDirection};
use crate::work::Work;

/// A longer way out is not looked for, which costs only time. The search for one recurses.
const LONGEST_WAY_OUT: u32 = 300;

/// A game that is won when all boxes that are left are at rest. A box more never makes it cheaper.
pub(crate) struct Relaxation<'a, W: Words> {
    pub(super) search: SearchDirection,
    pub(super) board: &'a Board<W>,
    pub(super) problem: &'a Problem<W>,
    pub(super) work: &'a Work,
    /// A box vanishes on reaching one of these cells.
    pub(super) exits: CellSet<W>,
    /// A box may end on one of these.
    pub(super) rests: CellSet<W>,
    pub(super) moves: MoveTable,
    /// By spot: what a lone box has to pay. That is taken out of the moves' reduced costs, so that
    /// a lone box always has a free way out.
    pub(super) lone: Vec<ReducedCost>,
}

impl<'a, W: Words> Relaxation<'a, W> {
    pub(super) async fn new(
        prices: &Prices<'a, W>,
        search: SearchDirection,
        zone: &CellSet<W>,
    ) -> Self {
        let (board, work, targets) =
            (prices.board, prices.work, &prices.tables.problems[search].targets);
        let exits =
            if search == SearchDirection::Forward { zone.clone() } else { &board.floor - zone };
        let rests = targets - &exits;
        let mut all = prices.moves[search].all().to_vec();
        all.retain(|step| !exits.contains(step.from));
        for step in all.iter_mut().filter(|step| exits.contains(step.to)) {
            step.leaves = true;
            // The push into the zone is the forward game's to pay for.
            if search == SearchDirection::Backward {
                step.reduced_cost = 0;
            }
        }
        let mut lone = vec![INFINITE; board.sides.table_len()];
        (&exits | &rests)
            .iter()
            .flat_map(|cell| board.sides.spots(cell))
            .for_each(|spot| lone[spot.index()] = 0);
        let through = |step: &PricedMove, lone: &[ReducedCost]| {
            let (from, to) = board.sides.of_move(search, step.step);
            (from.index(), step.reduced_cost + lone[to.index()])
        };
        // Bellman and Ford's method, sweeping to and fro.
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for step in all.iter().chain(all.iter().rev()) {
                let (from, reduced_cost) = through(step, &lone);
                changed |= reduced_cost < lone[from];
                lone[from] = reduced_cost.min(lone[from]);
            }
            work.spend(all.len() as u64 / 8);
            work.checkpoint().await;
        }
        all.retain_mut(|step| {
            let (from, reduced_cost) = through(step, &lone);
            step.reduced_cost = reduced_cost - lone[from];
            reduced_cost < INFINITE
        });
        Self {
            search,
            problem: &prices.tables.problems[search],
            board,
            work,
            exits,
            rests,
            moves: MoveTable::new(&board.layout, all, work),
            lone,
        }
    }

    /// Whether `boxes` are at rest, and going backward the player's `region` holds his start.
    #[inline]
    pub(super) fn is_won(&self, boxes: &CellSet<W>, region: &CellSet<W>) -> bool {
        boxes.is_subset(&self.rests) && self.problem.finish.is_none_or(|cell| region.contains(cell))
    }

    /// The moves of `boxes` for a player who walks `region`.
    pub(super) fn legal_moves(
        &self,
        boxes: &CellSet<W>,
        region: &CellSet<W>,
    ) -> impl Iterator<Item = PricedMove> {
        let all = boxes.iter().flat_map(|from| self.moves.from(from)).copied();
        all.filter(|step| region.contains(step.stand) && !boxes.contains(step.needs))
    }

    /// What the boxes would pay if each were alone.
    pub(super) fn lone_cost(&self, boxes: &CellSet<W>, player: Cell) -> ReducedCost {
        let costs = boxes.iter().map(|cell| self.lone[self.board.sides.spot(cell, player).index()]);
        costs.fold(0, |sum, cost| INFINITE.min(sum + cost))
    }

    /// Takes away those of the `candidates` that can vanish for free while the other boxes stand
    /// still, and widens the player's `region`. Their cells are added to `cleared`.
    #[inline]
    pub(super) async fn clear(
        &self,
        boxes: &mut CellSet<W>,
        region: &mut CellSet<W>,
        candidates: &CellSet<W>,
        cleared: &mut Vec<Cell>,
    ) {
        loop {
            let before = cleared.len();
            for cell in self.board.beside(region) & &*boxes & candidates {
                let (others, mut tried) = (boxes.without(cell), self.board.empty());
                let can_vanish = self.free_moves(&others, cell).any(|step| {
                    region.contains(step.stand) && self.leads_out(&others, step, &mut tried, 0)
                });
                if can_vanish {
                    cleared.push(cell);
                    (*region, *boxes) = (self.board.widened(region, &others), others);
                }
                self.work.spend(self.board.pace() - 1);
                self.work.checkpoint().await;
            }
            if cleared.len() == before {
                return;
            }
        }
    }

    #[inline]
    pub(super) fn free_moves(
        &self,
        others: &CellSet<W>,
        from: Cell,
    ) -> impl Iterator<Item = &PricedMove> {
        let free = self.moves.from(from).iter().take_while(|step| step.reduced_cost == 0);
        free.filter(move |step| !others.contains(step.stand) && !others.contains(step.needs))
    }

    /// Tries each cell once, whichever side the player is on. The rare miss costs only time.
    fn leads_out(
        &self,
        others: &CellSet<W>,
        last: &PricedMove,
        tried: &mut CellSet<W>,
        depth: u32,
    ) -> bool {
        if last.leaves || tried.contains(last.to) || depth == LONGEST_WAY_OUT {
            return last.leaves;
        }
        tried.insert(last.to);
        self.free_moves(others, last.to).any(|step| {
            (step.stand == last.after || self.can_walk(others, last, step.stand))
                && self.leads_out(others, step, tried, depth + 1)
        })
    }

    /// Whether the player can get to `stand` after the `last` move of a box among `others`.
    #[inline(never)]
    fn can_walk(&self, others: &CellSet<W>, last: &PricedMove, stand: Cell) -> bool {
        self.work.spend(self.board.pace() - 1);
        self.board.connects(&others.with(last.to), last.after, stand)
    }
}
