//! The complete search for box lines, box changes, pushing sessions and player lines.

use crate::optimize::{Exhaustive, LevelView, Window};
use crate::portfolio::context::Context;

pub(super) async fn run(mut view: LevelView, context: Context) {
    let incumbent = context.incumbent();
    let Some(pushes) = incumbent.best_pushes() else { return };
    let whole = Window::whole(&view.layout, &pushes);
    let mut search = Exhaustive::new(&whole, incumbent.objective, &mut view).await;
    // The search looks no further than these pushes cost with their best walks.
    context.offer(&pushes).await;
    while !incumbent.is_settled() {
        if let Some(pushes) = search.advance(incumbent.upper_bound()).await {
            context.offer(&pushes).await;
        }
        context.prove(search.bound());
        context.shared.reports().exhaustive_units = context.work.units();
    }
}
