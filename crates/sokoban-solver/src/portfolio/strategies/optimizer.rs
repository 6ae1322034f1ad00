//! The optimiser shortens the best solution, whoever found it, and others.

use std::sync::atomic::Ordering::Relaxed;

use crate::cost::Cost;
use crate::level::Solution;
use crate::optimize::{LevelView, MOST_MOVES};
use crate::portfolio::context::{Context, Shared};

/// It can be started once for each thread.
pub(super) async fn run(mut view: LevelView, context: Context) {
    let (shared @ Shared { incumbent, optimizer, .. }, work) = (&*context.shared, &context.work);
    let mut held = work.hold();
    optimizer.join();
    while !incumbent.is_settled() {
        take_in_a_solution(shared, &mut view).await;
        held.set(optimizer.bytes());
        if let Some((cost, pushes)) = optimizer.best_below(incumbent.upper_bound())
            && is_gain(shared, cost)
        {
            context.offer(&pushes).await;
        } else if optimizer.step(&mut view).await {
            let report = &mut shared.reports().optimizer;
            (report.units, report.is_spent) = (optimizer.units(), optimizer.is_spent());
        } else {
            work.pass().await;
        }
    }
}

/// Joins the pushes of the solution that the caller gave by the best walks.
pub(super) async fn rewalk(context: Context) {
    if let Some(pushes) = context.incumbent().best_pushes() {
        context.offer(&pushes).await;
    }
}

/// What another strategy has gained comes at once, and other solutions as there is room.
async fn take_in_a_solution(shared: &Shared, view: &mut LevelView) {
    let Shared { incumbent, optimizer, is_turn_of_others, policy, .. } = shared;
    let Some(best) = incumbent.best() else { return };
    let cost = |solution: &Solution| incumbent.objective.cost_of(solution.metrics());
    let is_first = shared.reports().optimizer.known.is_none();
    let (solution, is_rough) = if is_gain(shared, cost(&best)) {
        (best, is_first && !policy.class.has_solution)
    } else if let Some(solution) = incumbent.take_fewest_pushes() {
        (solution, false)
    } else if optimizer.has_room() {
        let other = if is_turn_of_others.load(Relaxed) { incumbent.take_other() } else { None };
        is_turn_of_others.store(other.is_none(), Relaxed);
        let Some(other) = other else { return optimizer.vary() };
        let is_rough = cost(&other).first > cost(&best).first + cost(&best).first / 8;
        (other, is_rough)
    } else {
        return;
    };
    if solution.metrics().moves < MOST_MOVES {
        optimizer.add(incumbent.pushes_of(&solution), is_rough, view).await;
    }
}

/// Whether `cost` is below all that it has been asked about.
fn is_gain(shared: &Shared, cost: Cost) -> bool {
    let report = &mut shared.reports().optimizer;
    let is_gain = report.known.is_none_or(|known| cost < known);
    if is_gain {
        (report.known, report.units_at_gain, report.is_spent) = (Some(cost), report.units, false);
        shared.optimizer.revive();
    }
    is_gain
}
