//! Which strategies work on a level.

use std::sync::Arc;

use grid_core::Words;

use super::exact::Exact;
use super::exhaustive::ExhaustiveSearch;
use super::family::Family;
use super::forecast::Forecast;
use super::incumbent::Incumbent;
use super::optimizer::{OptimizerStrategy, Rewalking};
use super::pattern_learning::PatternLearning;
use super::quick::{Quick, QuickMethod};
use super::reduced_cost::ReducedCost;
use super::reseeding::Reseeding;
use super::strategy::{Context, FIRST_SHARE, Strategy, ViewMaker};
use super::tidying::Tidying;
use super::whole_level::WholeLevelProof;
use crate::board::Problem;
use crate::board::SearchDirection::{Backward, Forward};
use crate::optimize::LevelView;
use crate::outcome::Objective;
use crate::search::ExactMethod::{AStar, Bae};
use crate::search::greedy::Style;
use crate::table::SharedTables;

/// On more floor than this, BAE*'s waves are slow, and A* takes the first turn.
const SMALL_FLOOR: usize = 256;
const DELIVERY_SHARE: u32 = 40;

pub(crate) struct Strategies {
    /// In the order of their first turns, where their shares are equal.
    pub(super) once: Vec<Arc<dyn Strategy>>,
    pub(super) parallel: Vec<Parallel>,
    pub(super) tidying: Option<Arc<Tidying>>,
}

/// A strategy whose share grows with the threads, and of which several copies can run at once.
pub(super) struct Parallel {
    pub strategy: Arc<dyn Strategy>,
    /// The most that it may have of all the work.
    pub percent: usize,
}

impl Parallel {
    /// No more than it takes to do its share, since one search at twice the pace ends sooner than two.
    pub fn copies(&self, threads: usize) -> usize {
        (threads * self.percent).div_ceil(100)
    }
}

pub(crate) fn strategies<W: Words>(
    forward: Problem<W>,
    incumbent: Arc<Incumbent>,
    seed: u64,
    tidies: bool,
) -> Strategies {
    let (objective, has_solution) = (incumbent.objective, incumbent.best().is_some());
    let is_small = forward.board.layout.floor().len() <= SMALL_FLOOR;
    let family = Family::of(&forward);
    let [fess, wide, local] = family.quick_shares();
    let context =
        Arc::new(Context { tables: Arc::new(SharedTables::new(forward)), incumbent, seed });
    let mut once: Vec<Arc<dyn Strategy>> = Vec::new();
    if has_solution {
        once.push(Arc::new(Rewalking(context.incumbent.clone())));
    }
    let quick =
        |method, share| Arc::new(Quick::new(context.clone(), method, share)) as Arc<dyn Strategy>;
    once.push(quick(QuickMethod::Delivery, if is_small { DELIVERY_SHARE } else { FIRST_SHARE }));
    let mut parallel = Vec::new();
    for (method, share) in [
        (QuickMethod::fess(), fess),
        (QuickMethod::Greedy(Style::Wide), wide),
        (QuickMethod::Greedy(Style::Local), local),
    ] {
        let percent = (100 * share / (fess + wide + local)) as usize;
        parallel.push(Parallel { strategy: quick(method, share), percent });
    }
    if family == Family::Tiny {
        once.push(Arc::new(PatternLearning(context.clone())));
    }
    let proof_units = Arc::default();
    if objective != Objective::Any && objective.is_additive() {
        let forecast = || Forecast::new(Arc::clone(&proof_units));
        let opener = if is_small { Bae } else { AStar(Forward) };
        // Where one end of a level is far more cramped than the other, A* from there ends first.
        // Only A* bounds the walking to come, which is most of a large level's bound in moves.
        let has_backward = !(is_small && objective.counts_moves());
        for method in
            [Bae, AStar(Forward)].into_iter().chain(has_backward.then_some(AStar(Backward)))
        {
            once.push(Arc::new(Exact::new(context.clone(), method, method == opener, forecast())));
        }
        for search in [Forward, Backward].into_iter().filter(|_| objective.ranks_pushes_first()) {
            once.push(Arc::new(WholeLevelProof {
                context: context.clone(),
                search,
                forecast: forecast(),
            }));
        }
    }
    let (tables, incumbent) = (context.tables.clone(), &context.incumbent);
    let view: ViewMaker = Arc::new(move |work| LevelView::new(&tables, work));
    if !objective.is_additive() {
        once.push(Arc::new(ExhaustiveSearch::new(incumbent.clone(), view.clone())));
    }
    if objective != Objective::Any {
        once.push(Arc::new(ReducedCost::new(context.clone())));
        let optimizer =
            Arc::new(OptimizerStrategy::new(incumbent.clone(), view.clone(), proof_units, seed));
        parallel.push(Parallel { strategy: optimizer.clone(), percent: 100 });
        once.push(Arc::new(Reseeding { context: context.clone(), strategy: optimizer }));
    }
    let tidying = tidies.then(|| Arc::new(Tidying::new(incumbent.clone(), view)));
    Strategies { once, parallel, tidying }
}
