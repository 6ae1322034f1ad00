//! All the deadlock rules behind one type, for pushes and pulls alike, the cheapest first.

use std::sync::Arc;

use grid_core::{Cell, CellSet, Words};
use rustc_hash::FxHashSet;

use super::bipartite::Bipartite;
use super::patterns::{PatternLibrary, Patterns};
use super::subsets::{Depth, SubsetSearch, fence};
use super::{freeze, retrograde};
use crate::board::Problem;
use crate::parameters::named;
use crate::work::{Held, Throttle, Work};

/// Each of the tables may take this part of the memory limit, and no more than [`MOST_BYTES`].
const PARTS_OF_MEMORY: usize = 48;
const MOST_BYTES: usize = 128 << 20;
const BYTES_PER_HASH: usize = 16;

/// One search's rules for one problem, with what they have learned.
pub(crate) struct Deadlocks<W: Words> {
    problem: Arc<Problem<W>>,
    pub patterns: Patterns<W>,
    bipartite: Bipartite<W>,
    /// For each [`Depth`], what its searches could not prove dead.
    spared: [FxHashSet<u64>; 2],
    /// For [`Self::has_dead_corral_if_due`]. A search may set its own.
    pub corral_throttle: Throttle,
    work: Work,
    held: Held,
}

impl<W: Words> Deadlocks<W> {
    pub fn new(problem: Arc<Problem<W>>, library: Arc<PatternLibrary<W>>, work: &Work) -> Self {
        Self {
            patterns: Patterns::new(&problem.board, library),
            problem,
            bipartite: Bipartite::new(),
            spared: Default::default(),
            corral_throttle: Throttle::new(
                work.parameters().wide(named!("deadlock.first_corral")),
                work.parameters().wide(named!("deadlock.corral_parts")),
            ),
            work: work.clone(),
            held: work.hold(),
        }
    }

    /// Takes in the patterns that other searches have learned.
    pub fn catch_up(&mut self) {
        self.patterns.catch_up();
        let spared: usize = self.spared.iter().map(FxHashSet::capacity).sum();
        self.held.set(self.patterns.bytes() + spared * BYTES_PER_HASH);
    }

    /// Freezes and patterns, for every move generated: a box has just joined `others` on `to`.
    #[inline(always)]
    pub fn rejects_move(&self, others: &CellSet<W>, to: Cell, player: Cell) -> bool {
        freeze::is_deadlock(&self.problem, others, to) || self.patterns.matches(others, to, player)
    }

    /// The bipartite test. If the state may be alive, this gives the cells that its boxes can
    /// still use on their way to `targets`.
    pub async fn live_cells(
        &mut self,
        boxes: &CellSet<W>,
        targets: &CellSet<W>,
    ) -> Option<CellSet<W>> {
        let most_bytes = self.most_bytes();
        self.bipartite.live_cells(&self.problem, boxes, targets, most_bytes, &self.work).await
    }

    /// Searches the fence of the corrals beside the `moved` boxes, then of all that adjoin those.
    pub fn has_dead_corral(
        &mut self,
        boxes: &CellSet<W>,
        region: &CellSet<W>,
        moved: &CellSet<W>,
    ) -> bool {
        let board = &self.problem.board;
        let shut = &board.floor - region;
        let corrals = &shut - boxes;
        let near = board.around(&(board.around(moved) & boxes)) & &corrals;
        if near.is_empty() {
            return false;
        }
        let (nearest, cluster) =
            (board.flood(near.clone(), &corrals), board.flood(near, &shut) - boxes);
        let mut is_dead =
            |corrals| self.search(Depth::Corral, fence(&self.problem, boxes, corrals), region);
        is_dead(&nearest) || cluster != nearest && is_dead(&cluster)
    }

    /// Like [`Self::has_dead_corral`], which would take most of a search's time if it tested every
    /// state. What it learns serves for the rest.
    #[inline]
    pub fn has_dead_corral_if_due(
        &mut self,
        boxes: &CellSet<W>,
        region: &CellSet<W>,
        moved: Cell,
    ) -> bool {
        let before = self.work.units();
        if !self.corral_throttle.is_due(before) {
            return false;
        }
        let is_dead = self.has_dead_corral(boxes, region, &self.problem.board.single(moved));
        self.corral_throttle.charge(1 + self.work.units() - before);
        is_dead
    }

    /// The dearest rule, for a state on which a search is stuck.
    pub fn is_deep_deadlock(&mut self, boxes: &CellSet<W>, region: &CellSet<W>) -> bool {
        self.search(Depth::Deep, boxes.clone(), region)
    }

    /// Learns the deadlocks of `count` boxes by a search of the `opposite` problem, once those of
    /// fewer are known. False if they are too many.
    pub async fn learn_all(&mut self, opposite: &Problem<W>, count: usize) -> bool {
        self.catch_up();
        let is_done = retrograde::learn(opposite, count, &mut self.patterns, &self.work).await;
        self.catch_up();
        is_done && self.patterns.bytes() < self.most_bytes()
    }

    fn search(&mut self, depth: Depth, boxes: CellSet<W>, region: &CellSet<W>) -> bool {
        let most_bytes = self.most_bytes();
        let (learns, spared) =
            (self.patterns.bytes() < most_bytes, &mut self.spared[depth as usize]);
        if 2 * spared.len() * BYTES_PER_HASH > most_bytes {
            spared.clear();
        }
        let mut search =
            SubsetSearch::new(&self.problem, depth, &mut self.patterns, spared, &self.work);
        search.learns = learns;
        let is_dead = search.is_dead(boxes, region);
        self.catch_up();
        is_dead
    }

    fn most_bytes(&self) -> usize {
        MOST_BYTES.min(self.work.memory().limit() / PARTS_OF_MEMORY)
    }
}
