//! What a game's interface asks of a position: a box's route, dead squares, and "is this lost?".

use std::sync::Arc;

use grid_core::{CellSet, Direction, Grid, Position, Words};

use crate::board::{
    Board, Layout, MacroMoves, Problem, SearchDirection, SideSet, Sides, WALL, Walk, WithBoard,
    playable_floor, steps_to, with_board,
};
use crate::deadlock::{Deadlocks, simple_reason, urgent_boxes};
use crate::heuristic::{Distances, LoneBox};
use crate::level::{Game, Level};
use crate::work::Work;

impl Game {
    /// The steps that take the box on `from` to `to` in the fewest pushes, while the other boxes
    /// stay put. `None` if there is no such box or route. They are not played.
    pub fn route_box(&self, from: Position, to: Position) -> Option<Vec<Direction>> {
        let (level, search) = (self.level(), SearchDirection::Forward);
        let layout = Arc::new(Layout::new(level, &level.inside()));
        let cell =
            |at| level.size().contains(at).then(|| layout.cells()[at]).filter(|&cell| cell != WALL);
        let (from, to) = (cell(from).filter(|from| layout.starts.contains(from))?, cell(to)?);
        let (mut boxes, mut walk) = (layout.set(layout.starts.iter().copied()), Walk::new(&layout));
        walk.explore(&layout, boxes.view(), layout.player);
        let region =
            layout.set(layout.floor().iter().copied().filter(|&cell| walk.steps(cell).is_some()));
        let (mut generator, floor) =
            (MacroMoves::new(layout.clone()), layout.set(layout.floor().iter().copied()));
        generator.place(boxes.view());
        let sides = SideSet::of(&layout, from, &region);
        let landings =
            generator.landings_until(search, from, sides, floor.view(), |end| end.to == to);
        let pushes = steps_to(&layout, search, landings, landings.iter().find(|end| end.to == to)?);
        let (mut player, mut directions) = (layout.player, Vec::new());
        for push in pushes {
            directions.extend(walk.play(&layout, &mut boxes, &mut player, push)?);
        }
        Some(directions)
    }

    /// The floor from which a box can reach no goal, even when it is alone.
    pub fn dead_squares(&self) -> Grid<bool> {
        let layout = Layout::new(self.level(), &self.level().inside());
        let (sides, none) = (Arc::new(Sides::new(&layout)), layout.set([]));
        let lone_box = LoneBox::avoiding(&layout, &sides, SearchDirection::Forward, none.view());
        let steps = lone_box.nearest(&layout, layout.set(layout.goals.iter().copied()).view());
        layout.cells().map(|&cell| cell != WALL && steps[cell.index()] == Distances::NEVER)
    }

    /// Whether the deadlock rules show that the position has no solution. That takes no search of
    /// the whole level, so it is quick, but false does not mean that it has one.
    pub fn is_lost(&self) -> bool {
        let level = self.level();
        let Ok(floor) = playable_floor(level) else { return true };
        with_board(Arc::new(Layout::new(level, &floor)), IsLost(level))
    }
}

struct IsLost<'a>(&'a Level);

impl WithBoard for IsLost<'_> {
    type Output = bool;

    fn call<W: Words>(self, board: Board<W>) -> bool {
        let (problem, work) = (Arc::new(Problem::forward(board)), Work::unlimited());
        let Problem { board, origins: boxes, targets, .. } = &*problem;
        let region: CellSet<W> = board.region(board.layout.player, boxes);
        let mut deadlocks = Deadlocks::new(problem.clone(), Arc::default(), &work);
        boxes != targets
            && (simple_reason(self.0, &problem).is_some()
                || work.complete(deadlocks.live_cells(boxes, targets)).is_none()
                || urgent_boxes(&problem, boxes, &region, targets).is_empty()
                || deadlocks.has_dead_corral(boxes, &region, boxes)
                || deadlocks.is_deep_deadlock(boxes, &region))
    }
}

#[cfg(test)]
mod tests;
