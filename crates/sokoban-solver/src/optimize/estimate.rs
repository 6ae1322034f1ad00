//! What is still to pay from a state of a window: a lower bound, and a guess to rank states by.
//!
//! Both are sums over the boxes, so a move changes them by two look-ups. The bound is the dual of
//! the assignment at the window's start, which holds for any state. The guess scales it, adds the
//! walks back for more boxes, and adds what the known moves pay beyond those two.

use std::sync::Arc;

use grid_core::{Cell, Direction};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::scale::Scale;
use super::window::Window;
use crate::board::{BoxMove, Layout, Sides, Spot, WALL};
use crate::cost::Metric;
use crate::heuristic::{Assignment, Distances, LoneBox};
use crate::work::Work;

/// A guess is in parts of this size of the first measure. The second's part is 1 or more.
pub(super) const UNIT: i32 = 64;
const OFFERS_PER_UNIT: usize = 64;

/// How a guess is made up. No one mix suits every level, so each pass draws its own.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Weights {
    /// What one of the second measure counts for.
    pub second: i32,
    /// The per cent of the known moves' other costs that is put down to their pushes.
    pub pushes: i32,
    /// The per cent of a step that is charged for each step back from a target to a box.
    pub returns: i32,
    /// The per cent that is charged of what the known moves pay beyond all that.
    pub surplus: i32,
    /// The most that is added at random for a box on a cell.
    pub noise: i32,
    /// What is added when the player takes up another box than the known moves do.
    pub switching: i32,
    pub seed: u64,
}

/// The boxes' part of the estimate.
#[derive(Clone, Copy, Default)]
pub(super) struct Rest {
    /// A lower bound, which may be below zero.
    pub pushes: i32,
    guess: i32,
}

pub(super) struct Estimate {
    pub at_origins: Rest,
    /// `None` where a box reaches no target.
    by_spot: Vec<Option<Rest>>,
    by_player: Vec<i32>,
    /// By how many of the known moves have been made.
    surplus: Vec<i32>,
    /// What the known moves have paid by then.
    paid: Vec<i32>,
    second: i32,
}

impl Estimate {
    /// `prices` are the window's own.
    pub async fn new(
        layout: &Layout,
        sides: &Arc<Sides>,
        window: &Window,
        prices: &[u64],
        scale: &Scale,
        weights: Weights,
        work: &Work,
    ) -> Self {
        let (pushes, least_pushes) = dual_prices(layout, sides, window, work).await;
        let mut estimate = Self {
            at_origins: Rest { pushes: least_pushes, guess: 0 },
            by_spot: vec![None; sides.table_len()],
            by_player: vec![0; layout.table_len()],
            surplus: Vec::new(),
            paid: Vec::new(),
            second: weights.second,
        };
        estimate.paid = prices.iter().map(|&price| estimate.blend(price)).collect();
        let total = estimate.blend(prices[prices.len() - 1]);
        let per_step = if scale.objective.first() == Metric::Moves { UNIT } else { weights.second };
        let per_return = per_step * weights.returns / 100;
        let least = estimate.blend(scale.of_pushes(1));
        let spare = (total / window.moves.len() as i32 - least - per_return).max(0);
        let per_push = least + spare * weights.pushes / 100;
        if per_return > 0 {
            let steps = walking_prices(layout, sides, window, &pushes);
            estimate.by_player = steps.iter().map(|steps| steps * per_return).collect();
        }
        let mut random = Xoshiro256PlusPlus::seed_from_u64(weights.seed);
        for &cell in layout.floor() {
            let own = estimate.by_player[cell.index()] + random.random_range(0..=weights.noise);
            for spot in sides.spots(cell) {
                let rest = |pushes| Rest { pushes, guess: pushes * per_push + own };
                estimate.by_spot[spot.index()] = pushes[spot.index()].map(rest);
            }
        }
        let (mut rest, mut player) = (estimate.at_origins, window.entry.player);
        for (index, &price) in prices[..=window.moves.len()].iter().enumerate() {
            let paid = estimate.blend(price) + rest.guess - estimate.by_player[player.index()];
            estimate
                .surplus
                .push((i64::from(total - paid) * i64::from(weights.surplus) / 100) as i32);
            if let Some(&step) = window.moves.get(index) {
                let (from, to) = sides.of_move(window.search, step);
                (rest, player) = (estimate.after(rest, from, to).unwrap_or(rest), step.after);
            }
        }
        estimate
    }

    /// `None` if the box that goes between these spots can reach no target.
    #[inline]
    pub fn after(&self, rest: Rest, from: Spot, to: Spot) -> Option<Rest> {
        let (from, to) = (self.by_spot[from.index()]?, self.by_spot[to.index()]?);
        Some(Rest {
            pushes: rest.pushes + to.pushes - from.pushes,
            guess: rest.guess + to.guess - from.guess,
        })
    }

    /// The guess at a whole way through a state that `step` has reached for `price`, and that is
    /// like the state after `anchor` known moves. Only differences between guesses have a meaning.
    #[inline]
    pub fn guess(&self, price: u64, rest: Rest, step: BoxMove, anchor: usize) -> i32 {
        self.blend(price) + rest.guess - self.by_player[step.after.index()] + self.surplus[anchor]
    }

    /// What a state of the known moves loses against them, if it is reached for `price`.
    #[inline]
    pub fn exact(&self, price: u64, anchor: usize) -> i32 {
        self.blend(price) - self.paid[anchor]
    }

    #[inline]
    fn blend(&self, price: u64) -> i32 {
        let cost = Scale::split(price);
        cost.first as i32 * UNIT + cost.second as i32 * self.second
    }
}

/// The dual price of each live spot, and the least pushes of the whole window.
async fn dual_prices(
    layout: &Layout,
    sides: &Arc<Sides>,
    window: &Window,
    work: &Work,
) -> (Vec<Option<i32>>, i32) {
    let targets: Vec<Cell> = (&window.targets - &window.fixed).iter().collect();
    let lone_box = LoneBox::avoiding(layout, sides, window.search, window.fixed.view());
    let finish = Some(window.exit.player).filter(|&player| player != WALL);
    let distances = Distances::new(lone_box, &targets, finish, work).await;
    let mut assignment = Assignment::new(vec![0; targets.len()], sides.clone());
    assignment.place((&window.origins - &window.fixed).view(), window.moves[0].stand);
    let least = assignment.complete(&distances, work).await.expect("the known moves get there");
    let mut prices = vec![None; sides.table_len()];
    for cells in layout.floor().chunks(OFFERS_PER_UNIT) {
        for spot in cells.iter().flat_map(|&cell| sides.spots(cell)) {
            let price = || assignment.dual_price_at(spot, &distances) as i32;
            prices[spot.index()] = distances.is_live(spot).then(price);
        }
        work.spend((cells.len() / 4 + targets.len()) as u64);
        work.checkpoint().await;
    }
    (prices, least as i32)
}

/// For each cell, the least sum of a target's price and the walk to it.
fn walking_prices(
    layout: &Layout,
    sides: &Sides,
    window: &Window,
    pushes: &[Option<i32>],
) -> Vec<i32> {
    let mut steps = vec![None; layout.table_len()];
    let mut queue: Vec<Cell> = (&window.targets - &window.fixed).iter().collect();
    for &target in &queue {
        steps[target.index()] = sides.spots(target).filter_map(|spot| pushes[spot.index()]).min();
    }
    let mut next = 0;
    while let Some(&cell) = queue.get(next) {
        next += 1;
        let Some(further) = steps[cell.index()].map(|steps| steps + 1) else { continue };
        for beside in Direction::ALL.map(|way| layout.step(cell, way)) {
            let is_open = beside != WALL && !window.fixed.contains(beside);
            if is_open && steps[beside.index()].is_none_or(|known| further < known) {
                steps[beside.index()] = Some(further);
                queue.push(beside);
            }
        }
    }
    steps.into_iter().map(Option::unwrap_or_default).collect()
}
