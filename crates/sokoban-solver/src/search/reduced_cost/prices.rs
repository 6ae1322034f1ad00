//! Prices every push by how far it strays from a cheapest assignment of boxes to goals.
//!
//! The assignment's dual solution gives each spot a *dual price*. A push lowers its box's price by
//! at most one, and its *reduced cost* is half of what it falls short: parity makes that whole. The
//! pushes of any solution then number the start's price, less the end's, plus twice their reduced
//! costs.

use std::ops::Deref;

use grid_core::{Cell, CellSet, Words};

use crate::board::{Board, BoxMove, BySearchDirection, Layout, SearchDirection, State};
use crate::heuristic::Assignment;
use crate::table::SharedTables;
use crate::work::{Held, Work};

/// Half of the pushes wasted.
pub(super) type ReducedCost = u32;

/// More than any solution pays.
pub(super) const INFINITE: ReducedCost = 1 << 28;

/// A sum of bounds, which may be below zero. `None` if one of them was infinite.
pub(super) fn pushes_of_bound(bound: i64) -> Option<u32> {
    (bound < i64::from(INFINITE / 2)).then(|| bound.max(0) as u32)
}

/// A push or pull that some solution might make.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PricedMove {
    pub(super) step: BoxMove,
    pub(super) reduced_cost: ReducedCost,
    /// Whether the box then vanishes.
    pub(super) leaves: bool,
}

impl PricedMove {
    #[inline]
    pub(super) fn played<W: Words>(&self, boxes: &CellSet<W>) -> CellSet<W> {
        if self.leaves { boxes.without(self.from) } else { boxes.moved(self.from, self.to) }
    }
}

impl Deref for PricedMove {
    type Target = BoxMove;

    #[inline]
    fn deref(&self) -> &BoxMove {
        &self.step
    }
}

/// Moves by the cell of their box, cheapest first.
pub(super) struct MoveTable {
    all: Vec<PricedMove>,
    /// A cell's moves run from its entry here to the next cell's.
    first: Vec<u32>,
    _held: Held,
}

impl MoveTable {
    pub fn new(layout: &Layout, mut all: Vec<PricedMove>, work: &Work) -> Self {
        all.sort_by_key(|step| (step.from, step.reduced_cost));
        let start = |cell| all.partition_point(|step| step.from.index() < cell) as u32;
        let first: Vec<u32> = (0..=layout.table_len()).map(start).collect();
        let mut held = work.hold();
        held.set(size_of_val(&all[..]) + size_of_val(&first[..]));
        work.spend(all.len() as u64);
        Self { all, first, _held: held }
    }

    pub fn all(&self) -> &[PricedMove] {
        &self.all
    }

    pub fn find(&self, step: BoxMove) -> Option<PricedMove> {
        self.from(step.from).iter().copied().find(|priced| priced.step == step)
    }

    #[inline]
    pub fn from(&self, cell: Cell) -> &[PricedMove] {
        &self.all[self.first[cell.index()] as usize..self.first[cell.index() + 1] as usize]
    }
}

/// The dual prices of one level, and the reduced costs of its moves.
pub(crate) struct Prices<'a, W: Words> {
    pub(super) tables: &'a SharedTables<W>,
    pub(super) board: &'a Board<W>,
    pub(super) work: &'a Work,
    /// By spot; `None` where no box of a solution can be.
    pub(super) dual_prices: Vec<Option<i64>>,
    pub(super) moves: BySearchDirection<MoveTable>,
    /// Whether the provers under these prices keep what a certificate needs.
    pub(super) keeps_hints: bool,
}

impl<'a, W: Words> Prices<'a, W> {
    /// `None` if the boxes cannot be assigned.
    pub async fn new(tables: &'a SharedTables<W>, work: &'a Work) -> Option<Self> {
        let (forward, board) = (tables.forward(), tables.board());
        let (layout, sides) = (&*board.layout, &board.sides);
        let to_goals = tables.distances(SearchDirection::Forward, work).await;
        let to_starts = tables.distances(SearchDirection::Backward, work).await;
        // Starting from the goals' colours gives each price the parity of its cell.
        let colours = forward.targets.iter().map(|goal| layout.colour(goal).into()).collect();
        let mut assignment = Assignment::new(colours, sides.clone());
        assignment.place(forward.origins.view(), layout.player);
        assignment.complete(&to_goals, work).await?;
        let mut dual_prices = vec![None; sides.table_len()];
        for &cell in layout.floor() {
            for spot in
                sides.spots(cell).filter(|&spot| to_goals.is_live(spot) && to_starts.is_live(spot))
            {
                dual_prices[spot.index()] = Some(assignment.dual_price_at(spot, &to_goals));
            }
            work.spend(1 + layout.goals.len() as u64 / 64);
            work.checkpoint().await;
        }
        Some(Self::from_dual_prices(tables, work, dual_prices))
    }

    /// The same prices, for provers that keep what a certificate needs.
    pub fn with_hints(self) -> Self {
        Self { keeps_hints: true, ..self }
    }

    /// With the price of each of the `spots` changed by `rise`, which has to be even.
    ///
    /// # Panics
    /// If a push would then lower a price by more than one, since a bound could be wrong.
    pub(super) fn shifted(&self, spots: &[bool], rise: i64) -> Self {
        let shift = |(price, &is_shifted): (&Option<i64>, &bool)| {
            Some((*price)? + rise * i64::from(is_shifted))
        };
        let shifted = self.dual_prices.iter().zip(spots).map(shift).collect();
        let prices = Self::from_dual_prices(self.tables, self.work, shifted);
        Self { keeps_hints: self.keeps_hints, ..prices }
    }

    fn from_dual_prices(
        tables: &'a SharedTables<W>,
        work: &'a Work,
        dual_prices: Vec<Option<i64>>,
    ) -> Self {
        let board = tables.board();
        let (layout, sides) = (&*board.layout, &board.sides);
        let moves = BySearchDirection::from_fn(|search| {
            // A pull has the reduced cost of the push that it undoes.
            let priced = |step: BoxMove| {
                let (from, to) = sides.of_move(search, step);
                let fall = sign(search) * (dual_prices[from.index()]? - dual_prices[to.index()]?);
                let waste = ReducedCost::try_from(1 - fall).expect("a price falls by one at most");
                Some(PricedMove { step, reduced_cost: waste / 2, leaves: false })
            };
            let all = layout.floor().iter().flat_map(|&from| search.box_moves(layout, from));
            MoveTable::new(layout, all.filter_map(priced).collect(), work)
        });
        Self { tables, board, work, dual_prices, moves, keeps_hints: false }
    }

    /// The pushes of a solution that pays no reduced cost and leaves the player on `finish`.
    pub(super) fn free_pushes(&self, finish: Cell) -> Option<i64> {
        let Board { layout, sides, .. } = self.board;
        let price = |cells: &[Cell], player| -> Option<i64> {
            cells.iter().map(|&cell| self.dual_prices[sides.spot(cell, player).index()]).sum()
        };
        Some(price(&layout.starts, layout.player)? - price(&layout.goals, finish)?)
    }

    /// The least of those, wherever he ends.
    pub(super) fn least_free_pushes(&self) -> i64 {
        let ends = self.roots(SearchDirection::Backward);
        ends.iter().filter_map(|end| self.free_pushes(end.player)).min().unwrap_or(0)
    }

    /// The first states of a search: going backward, one for each region that can be the last.
    pub(super) fn roots(&self, search: SearchDirection) -> Vec<State<W>> {
        let mut roots = self.tables.problems[search].roots();
        roots.retain(|root| {
            search == SearchDirection::Forward || self.free_pushes(root.player).is_some()
        });
        roots
    }

    /// The dual price of `boxes`, signed so that the free moves of `search` lower it.
    pub(super) fn dual_price(
        &self,
        search: SearchDirection,
        boxes: &CellSet<W>,
        player: Cell,
    ) -> i64 {
        let price = |cell| self.dual_prices[self.board.sides.spot(cell, player).index()];
        sign(search) * boxes.iter().filter_map(price).sum::<i64>()
    }
}

fn sign(search: SearchDirection) -> i64 {
    if search == SearchDirection::Forward { 1 } else { -1 }
}
