//! From macro moves to pushes, and between pushes and a solution's steps.

use grid_core::{Cell, CellSet, Direction, Words};

use super::box_move::{BoxMove, Push, SearchDirection};
use super::layout::Layout;
use super::macro_move::{Landing, MacroMove, MacroMoves, steps_to};
use super::obstacles::SideSet;
use super::problem::{Problem, State};
use super::walk::Walk;
use crate::level::{Level, Solution};
use crate::work::Work;

/// The states from some state back to a root, each with the macro move that led to it.
pub(crate) type Path<W> = Vec<(State<W>, Option<MacroMove>)>;

/// Macro moves in order, for a player who starts on `player`.
#[derive(Clone, Debug)]
pub(crate) struct Route {
    pub player: Cell,
    pub moves: Vec<MacroMove>,
}

impl Route {
    /// From the root of `path` to its end. `None` if it is empty.
    pub fn along<W: Words>(path: &Path<W>) -> Option<Self> {
        let moves = path.iter().rev().filter_map(|&(_, step)| step).collect();
        Some(Self { player: path.last()?.0.player, moves })
    }

    /// The same moves from the far end, with pushes for pulls and pulls for pushes.
    pub fn reversed(mut self) -> Self {
        for step in &mut self.moves {
            (*step, self.player) = (step.undone(self.player), step.player);
        }
        self.moves.reverse();
        self
    }

    pub fn followed_by(mut self, rest: Self) -> Self {
        self.moves.extend(rest.moves);
        self
    }

    /// Plays the moves as pushes from the start of `forward`. `None` unless they solve it.
    pub async fn pushes<W: Words>(&self, forward: &Problem<W>, work: &Work) -> Option<Vec<Push>> {
        let (pushes, boxes) = self.play(forward, work).await?;
        (boxes == forward.targets).then_some(pushes)
    }

    /// The same wherever they lead, with the boxes there.
    pub async fn play<W: Words>(
        &self,
        forward: &Problem<W>,
        work: &Work,
    ) -> Option<(Vec<Push>, CellSet<W>)> {
        let (moves, boxes) = self.box_moves(forward, forward.board.layout.player, work).await?;
        Some((forward.search.pushes(&moves), boxes))
    }

    /// The single pushes or pulls from the origins of `problem`, if a player on `start` can make
    /// them, and the boxes after them.
    pub async fn box_moves<W: Words>(
        &self,
        problem: &Problem<W>,
        start: Cell,
        work: &Work,
    ) -> Option<(Vec<BoxMove>, CellSet<W>)> {
        let (board, layout) = (&problem.board, &problem.board.layout);
        let mut boxes = problem.origins.clone();
        let mut region = board.region(start, &boxes);
        let (mut generator, mut moves) = (MacroMoves::new(layout.clone()), Vec::new());
        for &MacroMove { from, to, player } in &self.moves {
            work.checkpoint().await;
            if !boxes.contains(from) {
                return None;
            }
            generator.place(boxes.view());
            let before = SideSet::of(layout, from, &region);
            boxes = boxes.moved(from, to);
            region = board.region(player, &boxes);
            let after = SideSet::of(layout, to, &region);
            let is_end = |end: &Landing| end.to == to && end.sides == after;
            let landings =
                generator.landings_until(problem.search, from, before, problem.live.view(), is_end);
            work.spend(landings.len() as u64 + 8 * board.pace());
            let end = landings.iter().find(|end| is_end(end))?;
            moves.extend(steps_to(layout, problem.search, landings, end));
        }
        Some((moves, boxes))
    }
}

/// Joins `pushes` by shortest walks, and replays the result by the plain rules.
///
/// # Panics
/// If they do not solve the level, which is a fault in the search that found them.
pub(crate) async fn solution_of(
    level: &Level,
    layout: &Layout,
    pushes: &[Push],
    work: &Work,
) -> Solution {
    Solution::replay(level, steps_of(layout, pushes, work).await)
        .expect("a search's pushes solve its level")
}

/// The steps that make `pushes` from the start, with shortest walks between them.
pub(crate) async fn steps_of(layout: &Layout, pushes: &[Push], work: &Work) -> Vec<Direction> {
    let mut boxes = layout.set(layout.starts.iter().copied());
    let (mut walk, mut player, mut directions) = (Walk::new(layout), layout.player, Vec::new());
    for push in SearchDirection::Forward.moves_of(layout, pushes) {
        let steps = walk.play(layout, &mut boxes, &mut player, push);
        directions.extend(steps.expect("the player can walk to each push"));
        work.spend(walk.len() as u64 / 8);
        work.checkpoint().await;
    }
    directions
}

/// The pushes of a solution of the level that `layout` numbers.
pub(crate) fn pushes_of(layout: &Layout, solution: &Solution) -> Vec<Push> {
    let (cells, mut player) = (layout.cells(), layout.position(layout.player));
    let pushes = solution.steps().iter().filter_map(|step| {
        player = cells.size().step(player, step.direction)?;
        step.pushes.then_some(Push { from: cells[player], direction: step.direction })
    });
    pushes.collect()
}
