//! What each [`Strategy`] does. It pauses at its checkpoints, and tells its context what it finds.

mod exact;
mod exhaustive;
mod optimizer;
mod patterns;
mod prover;
mod quick;
mod reduced_cost;
mod reseeding;
mod tidy;

use std::pin::Pin;
use std::sync::Arc;

use grid_core::Words;

use super::context::Context;
use super::strategy::Strategy;
use crate::board::Problem;
use crate::board::SearchDirection::{Backward, Forward};
use crate::optimize::LevelView;
use crate::outcome::Closest;
use crate::search::ExactMethod::{AStar, Bae};
use crate::search::fess::FessTables;
use crate::search::greedy::Style;
use crate::table::SharedTables;

pub(super) type Coroutine = Pin<Box<dyn Future<Output = ()> + Send>>;

/// Starts the strategy of a context, for its first turn or after it was dropped. It hides the
/// board's storage from the scheduler.
pub(super) type Start = Box<dyn Fn(Context) -> Coroutine + Send + Sync>;

/// Gives the most promising position that FESS has reached.
pub(super) type FindClosest = Box<dyn Fn() -> Option<Closest> + Send + Sync>;

pub(super) fn on<W: Words>(forward: Problem<W>) -> (Start, FindClosest) {
    let (tables, fess) = (Arc::new(SharedTables::new(forward)), Arc::<FessTables<W>>::default());
    let both = (tables.clone(), fess.clone());
    (start(tables, fess), Box::new(move || quick::closest(&both.0, &both.1)))
}

fn start<W: Words>(tables: Arc<SharedTables<W>>, fess: Arc<FessTables<W>>) -> Start {
    Box::new(move |context| {
        let tables = tables.clone();
        // With a view, a strategy is compiled once for all storages.
        let view = |context: &Context| LevelView::new(&tables, &context.work);
        match context.strategy {
            Strategy::Tidy => Box::pin(tidy::run(view(&context), context)),
            Strategy::Rewalk => Box::pin(optimizer::rewalk(context)),
            Strategy::Delivery => Box::pin(quick::delivery(tables, context)),
            Strategy::Patterns => Box::pin(patterns::run(tables, context)),
            Strategy::Bae => Box::pin(exact::run(Bae, tables, context)),
            Strategy::AStarForward => Box::pin(exact::run(AStar(Forward), tables, context)),
            Strategy::AStarBackward => Box::pin(exact::run(AStar(Backward), tables, context)),
            Strategy::ProverForward => Box::pin(prover::run(Forward, tables, context)),
            Strategy::ProverBackward => Box::pin(prover::run(Backward, tables, context)),
            Strategy::Exhaustive => Box::pin(exhaustive::run(view(&context), context)),
            Strategy::ReducedCost => Box::pin(reduced_cost::run(tables, context)),
            Strategy::Reseeding => Box::pin(reseeding::run(tables, context)),
            Strategy::Fess => Box::pin(quick::fess(fess.clone(), tables, context)),
            Strategy::GreedyWide => Box::pin(quick::greedy(Style::Wide, tables, context)),
            Strategy::GreedyLocal => Box::pin(quick::greedy(Style::Local, tables, context)),
            Strategy::Lns => Box::pin(quick::lns(fess.clone(), tables, context)),
            Strategy::Optimizer => Box::pin(optimizer::run(view(&context), context)),
        }
    })
}
