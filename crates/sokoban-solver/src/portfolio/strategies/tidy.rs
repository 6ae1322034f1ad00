//! The tidy-up is the only strategy that goes on after a proof.
//!
//! The library does not know when a limit will come, so it tidies each new solution as it arrives.

use std::sync::Arc;

use crate::optimize::{LevelView, Tidy};
use crate::portfolio::context::Context;

pub(super) async fn run(mut view: LevelView, context: Context) {
    let (incumbent, Context { shared, work, .. }) = (context.incumbent(), &context);
    loop {
        let bounds = incumbent.bounds();
        let due = shared.policy.tidy_units(&bounds, &shared.reports());
        if let Some((mut solution, units)) = bounds.best.zip(due) {
            let until = work.units() + units;
            let mut tidy = Tidy::new(incumbent.pushes_of(&solution), incumbent.objective);
            loop {
                let tidied = incumbent.with_best_walks(&tidy.pushes, work).await;
                if context.tell(|incumbent| incumbent.keep(tidied.clone())) {
                    solution = tidied;
                }
                let is_best = incumbent.best().is_some_and(|best| Arc::ptr_eq(&best, &solution));
                if !is_best || !tidy.gain(&mut view, until).await {
                    break;
                }
            }
            shared.reports().tidied = Some((solution, units));
        }
        work.pass().await;
    }
}
