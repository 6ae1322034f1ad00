//! The complete search for box lines, box changes, pushing sessions and player lines, as a strategy.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::incumbent::Incumbent;
use super::strategy::{Coroutine, Share, Strategy, ViewMaker};
use crate::optimize::{Exhaustive, LONGEST_WINDOW, MOST_MOVES, Window};
use crate::work::Work;

/// Its share until it has done [`FIRST_UNITS`], which prove most small levels.
const OPENING_SHARE: u32 = 120;
const FIRST_UNITS: u64 = 400_000;
/// Later on, if its bound is at least two thirds of the solution, and if not.
const HOPEFUL_SHARE: u32 = 30;
const LEAST_SHARE: u32 = 3;

pub(super) struct ExhaustiveSearch {
    incumbent: Arc<Incumbent>,
    view: ViewMaker,
    units: AtomicU64,
}

impl ExhaustiveSearch {
    pub fn new(incumbent: Arc<Incumbent>, view: ViewMaker) -> Self {
        Self { incumbent, view, units: 0.into() }
    }

    async fn run(&self, work: &Work) {
        let (incumbent, mut view) = (&self.incumbent, (self.view)(work));
        let Some((_, pushes)) = incumbent.best_pushes() else { return };
        let whole = Window::whole(&view.layout, &pushes);
        let mut search = Exhaustive::new(&whole, incumbent.objective, &mut view).await;
        // The search looks no further than these pushes cost with their best walks.
        incumbent.offer(&pushes, work).await;
        while !incumbent.is_settled() {
            if let Some(pushes) = search.advance(incumbent.upper_bound()).await {
                incumbent.offer(&pushes, work).await;
            }
            incumbent.prove(search.bound());
            self.units.store(work.units(), Relaxed);
        }
    }
}

impl Strategy for ExhaustiveSearch {
    fn share(&self) -> Share {
        let incumbent = &self.incumbent;
        let Some(best) = incumbent.best().map(|best| best.metrics()) else { return Share::Idle };
        Share::Weight(match () {
            _ if best.pushes as usize > LONGEST_WINDOW || best.moves >= MOST_MOVES => {
                return Share::Idle;
            }
            _ if self.units.load(Relaxed) < FIRST_UNITS => OPENING_SHARE,
            _ if 3 * incumbent.lower_bound().first >= 2 * incumbent.upper_bound().first => {
                HOPEFUL_SHARE
            }
            _ => LEAST_SHARE,
        })
    }

    fn start(self: Arc<Self>, work: Work) -> Coroutine {
        Box::pin(async move { self.run(&work).await })
    }
}
