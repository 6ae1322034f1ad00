//! The relaxed subproblems of one level, and the bound that they add up to.

use std::sync::Arc;

use grid_core::{CellSet, Words};

use super::decomposition::Decomposition;
use super::deepening::Deepening;
use super::lemmas::Derivation;
use super::prices::{Prices, pushes_of_bound};
use super::tuning::Tuning;
use super::zones;
use crate::board::BySearchDirection;
use crate::board::SearchDirection::{self, Backward, Forward};

/// The widest margin around the goals that is tried as the main zone, and the work that each gets.
const WIDEST_MARGIN: u32 = 4;
const MARGIN_UNITS: u64 = 160_000;
/// The margins of the deep and the far relaxation, going backward.
const DEEP_MARGIN: u32 = 3;
const FAR_MARGIN: u32 = 8;

/// How far a relaxation takes its boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    /// To the edge of the smallest zone that shows all that packing the goals costs.
    Main,
    /// Forward to the deepest goals, and backward a few steps further than the goal room.
    Deep,
    /// Forward the whole level, and backward all the empty floor around the goals.
    Far,
    /// To the edge of the best zone found, under prices of its own. It pairs only with itself.
    Tuned,
}

/// A forward and a backward relaxation for each [`Extent`].
pub(crate) struct Subproblems<'a, W: Words> {
    main: Decomposition<'a, W>,
    /// The deep and the far one. Their bounds stand alone.
    longer: BySearchDirection<Vec<Deepening<'a, W>>>,
    /// Once the main decomposition is won.
    tuning: Option<Tuning<'a, W>>,
    /// The pushes of a solution that pays no reduced cost.
    free: i64,
}

impl<'a, W: Words> Subproblems<'a, W> {
    pub async fn new(prices: Prices<'a, W>) -> Self {
        let (zone, packing) = main_zone(&prices).await;
        let deepenings =
            BySearchDirection([Deepening::new(&prices, Forward, &zone).await, packing]);
        let mut longer = BySearchDirection([Vec::new(), Vec::new()]);
        for (search, zone) in [
            (Forward, zones::deepest_goals(&prices)),
            (Forward, prices.board.empty()),
            (Backward, zones::near_goals(&prices, DEEP_MARGIN)),
            (Backward, zones::near_goals(&prices, FAR_MARGIN)),
        ] {
            longer[search].push(Deepening::new(&prices, search, &zone).await);
        }
        let free = prices.least_free_pushes();
        Self {
            main: Decomposition { prices: Arc::new(prices), zone, deepenings },
            longer,
            tuning: None,
            free,
        }
    }

    /// No solution has fewer pushes. `None` if there is no solution.
    pub fn bound(&self) -> Option<u32> {
        let alone = self.alone().map(|(bound, _)| bound);
        let tuned = self.tuning.iter().map(|tuning| tuning.best.bound());
        pushes_of_bound(alone.chain(tuned).fold(self.main.bound(), i64::max))
    }

    /// What [`Self::bound`] rests on, if the prices keep hints.
    pub async fn derivation(&self) -> Derivation {
        let bound = self.bound();
        let is_enough = |own| pushes_of_bound(own) == bound;
        if let Some((_, deepening)) = self.alone().find(|&(own, _)| is_enough(own)) {
            return Derivation::new(&self.main.prices, &[deepening]).await;
        }
        let tuned = self.tuning.as_ref().filter(|_| !is_enough(self.main.bound()));
        let Decomposition { prices, deepenings, .. } = tuned.map_or(&self.main, |it| &it.best);
        Derivation::new(prices, &deepenings.0.each_ref()).await
    }

    /// The relaxations whose bounds stand alone, each after its bound.
    fn alone(&self) -> impl Iterator<Item = (i64, &Deepening<'a, W>)> {
        let forward = self.longer[Forward].iter().map(|it| (it.bound() + self.free, it));
        forward.chain(self.longer[Backward].iter().map(|it| (it.bound(), it)))
    }

    /// Raises one bound until its relaxation is won, it proves `enough` pushes, or the work
    /// reaches `until`.
    pub async fn deepen(
        &mut self,
        search: SearchDirection,
        extent: Extent,
        enough: u32,
        until: u64,
    ) {
        let free = self.free;
        let Some((_, [own, opposite])) = self.both(search, BySearchDirection([extent; 2])) else {
            return;
        };
        let rest = match (extent, search) {
            (Extent::Main | Extent::Tuned, _) => opposite.bound(),
            (_, Forward) => free,
            (_, Backward) => 0,
        };
        own.run(i64::from(enough) - rest, until).await;
    }

    /// Tries one more decomposition, up to `enough` pushes, and says whether it could.
    pub async fn tune(&mut self, enough: u32, seed: u64) -> bool {
        if let Some(tuning) = &mut self.tuning {
            tuning.step(enough.into()).await;
        } else if self.main.is_won() {
            self.tuning = Some(Tuning::new(&self.main, enough.into(), seed).await);
        }
        self.tuning.is_some()
    }

    /// The relaxation of `search` and that of the opposite direction, with their prices.
    pub fn both(
        &mut self,
        search: SearchDirection,
        extents: BySearchDirection<Extent>,
    ) -> Option<(&Prices<'a, W>, [&mut Deepening<'a, W>; 2])> {
        let Decomposition { prices, deepenings, .. } = match extents[search] {
            Extent::Tuned => &mut self.tuning.as_mut()?.best,
            _ => &mut self.main,
        };
        let ([forward, backward], [ahead, behind]) = (&mut deepenings.0, &mut self.longer.0);
        let mut both = [(Forward, forward, ahead), (Backward, backward, behind)].map(
            |(search, decomposition, longer)| match extents[search] {
                Extent::Main | Extent::Tuned => decomposition,
                Extent::Deep => &mut longer[0],
                Extent::Far => &mut longer[1],
            },
        );
        both.swap(0, search as usize);
        Some((prices, both))
    }
}

/// The zone whose backward relaxation soonest has the highest bound, and that relaxation.
async fn main_zone<'a, W: Words>(prices: &Prices<'a, W>) -> (CellSet<W>, Deepening<'a, W>) {
    let mut zones: Vec<_> =
        (0..=WIDEST_MARGIN).map(|margin| zones::near_goals(prices, margin)).collect();
    zones.dedup();
    let mut best: Option<(CellSet<W>, Deepening<W>)> = None;
    for zone in zones {
        let mut packing = Deepening::new(prices, Backward, &zone).await;
        packing.run(i64::MAX, prices.work.units() + MARGIN_UNITS * prices.board.pace()).await;
        if best.as_ref().is_none_or(|(_, best)| packing.bound() > best.bound()) {
            best = Some((zone, packing));
        }
    }
    best.expect("there is a margin")
}
