//! Iterative deepening: raises the bound of one [`Relaxation`] until it is won.

use grid_core::{Cell, CellSet, Words};

use super::closed_set::prove_deadlock;
use super::penalties::PatternSum;
use super::prices::{INFINITE, Prices};
use super::prover::{Prover, Unproven};
use super::relaxation::Relaxation;
use super::win::Win;
use crate::board::{SearchDirection, State};

/// The work that finding another win may take.
const VARIATION_UNITS: u64 = 128_000;

/// A first state, and what is known of it.
struct Root<W: Words> {
    state: State<W>,
    /// The pushes that it is proven to take apart from its `patterns`.
    base: i64,
    patterns: PatternSum<W>,
}

impl<W: Words> Root<W> {
    fn bound(&self) -> i64 {
        self.base + 2 * i64::from(self.patterns.reduced_cost.min(INFINITE))
    }
}

/// One relaxation, its bound so far, and in the end its cheapest win.
pub(crate) struct Deepening<'a, W: Words> {
    pub prover: Prover<'a, W>,
    roots: Vec<Root<W>>,
    win: Option<Win<W>>,
    is_win_used: bool,
    /// The work that raising the bound has taken.
    pub(super) units: u64,
}

impl<'a, W: Words> Deepening<'a, W> {
    pub(super) async fn new(
        prices: &Prices<'a, W>,
        search: SearchDirection,
        zone: &CellSet<W>,
    ) -> Self {
        let relaxation = Relaxation::new(prices, search, zone).await;
        let root = |state: State<W>| {
            let is_forward = relaxation.search == SearchDirection::Forward;
            let free = if is_forward { 0 } else { prices.free_pushes(state.player)? };
            let base = free + 2 * i64::from(relaxation.lone_cost(&state.boxes, state.player));
            Some(Root { state, base, patterns: PatternSum::empty(prices.board) })
        };
        let roots = prices.roots(relaxation.search).into_iter().filter_map(root).collect();
        let prover = Prover::new(relaxation, prices.keeps_hints);
        Self { prover, roots, win: None, is_win_used: false, units: 0 }
    }

    /// The least pushes that the reduced costs stand for, or [`INFINITE`] if it cannot be won. Going
    /// backward this counts the free pushes too, since they depend on where the player ends.
    pub(super) fn bound(&self) -> i64 {
        self.roots.iter().map(Root::bound).fold(INFINITE.into(), i64::min)
    }

    /// Goes on until it is won or lost, the bound reaches `enough`, or the work reaches `until`.
    pub(super) async fn run(&mut self, enough: i64, until: u64) {
        let (work, first_unit) = (self.prover.relaxation.work, self.prover.relaxation.work.units());
        while self.win.is_none()
            && self.bound() < enough.min(INFINITE.into())
            && self.deepen(0, until).await
        {}
        self.units += work.units() - first_unit;
    }

    /// Gives each root so many `units` to be proven a deadlock: by the boxes of one of its
    /// patterns, or else by all. Deepening alone never ends where lost boxes can move for ever.
    pub(super) async fn seek_deadlock(&mut self, units: u64) {
        let Self { prover, roots, .. } = self;
        let work = prover.relaxation.work;
        for Root { state, patterns, .. } in roots {
            let boxes = |&id: &_| prover.penalties.pattern(id).boxes.clone();
            let mut groups: Vec<_> = patterns.parts.iter().map(boxes).collect();
            groups.push(&state.boxes - &prover.relaxation.exits);
            groups.dedup();
            let units = units / groups.len() as u64;
            for group in groups {
                if patterns.reduced_cost < INFINITE
                    && let Some(deadlock) =
                        prove_deadlock(prover, group, state.player, work.units() + units).await
                {
                    *patterns = deadlock;
                }
            }
        }
    }

    /// The player's cell in each first state, and the patterns that hold there.
    pub(super) fn roots(&self) -> impl Iterator<Item = (Cell, &PatternSum<W>)> {
        self.roots.iter().map(|root| (root.state.player, &root.patterns))
    }

    /// A cheapest win, if it has been won.
    pub(super) fn win(&self) -> Option<&Win<W>> {
        self.win.as_ref()
    }

    /// Like [`Self::win`], but each call looks briefly for another, because one win may
    /// fit no real solution.
    pub async fn next_win(&mut self, seed: u64) -> Option<Win<W>> {
        self.win.as_ref()?;
        if std::mem::replace(&mut self.is_win_used, true) {
            let Relaxation { work, board, .. } = self.prover.relaxation;
            self.prover.shuffle(seed);
            self.deepen((seed / 2) as u32, work.units() + VARIATION_UNITS * board.pace()).await;
        }
        self.win.clone()
    }

    /// Wins from one of the cheapest roots, by `choice`, or raises its bound. False if neither.
    async fn deepen(&mut self, choice: u32, until: u64) -> bool {
        let least = self.bound();
        let mut cheapest: Vec<_> =
            self.roots.iter_mut().filter(|root| root.bound() == least).collect();
        let root = cheapest.swap_remove(choice as usize % cheapest.len());
        match self.prover.exceed(&root.state, root.patterns.reduced_cost, until).await {
            Ok(patterns) => root.patterns = patterns,
            Err(Unproven::Won(steps)) => self.win = Some(Win { start: root.state.clone(), steps }),
            Err(Unproven::OutOfWork) => return false,
        }
        true
    }
}
