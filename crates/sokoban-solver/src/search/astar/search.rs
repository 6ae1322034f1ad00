//! The search itself, with deferred evaluation.
//!
//! A move is queued under a bound that takes no search to get. Only when it comes first is its
//! state built, looked up, walked and matched; if the bound then rises, it is queued again.

use std::ops::Range;
use std::sync::Arc;

use grid_core::{Cell, CellSet, Words};

use super::tree::{Edge, NodeId, Tree};
use crate::board::{BoxMove, Problem, Push, SearchDirection, WALL, Walk, put_last};
use crate::cost::Cost;
use crate::deadlock::{Deadlocks, urgent_boxes};
use crate::heuristic::{Assignment, Distances, Drift, Offset};
use crate::outcome::Objective;
use crate::search::pruning::Pruning;
use crate::table::OpenList;
use crate::work::{Held, UNITS_PER_NODE, Work};

const CELLS_WALKED_PER_UNIT: usize = 24;

pub(crate) struct AStar<'a, W: Words> {
    problem: &'a Problem<W>,
    objective: Objective,
    pruning: Pruning,
    distances: Arc<Distances>,
    assignment: Assignment,
    drift: Drift,
    tree: Tree<W>,
    open: OpenList<Edge>,
    /// The least cost of a solution found, or of an edge left out for the upper bound.
    least_pruned: Cost,
    /// Of the current state, if moves count.
    walk: Walk,
    moves: Vec<BoxMove>,
    work: &'a Work,
    held: Held,
}

/// A state that is about to be expanded.
struct Current<W> {
    boxes: CellSet<W>,
    /// Of the boxes.
    hash: u64,
    player: Cell,
    region: CellSet<W>,
    cost: Cost,
    /// The assignment's bound on the pushes to come.
    pushes: u32,
    offset: Offset,
}

impl<'a, W: Words> AStar<'a, W> {
    /// The walk to the problem's finish counts. [`Self::expand_roots`] has to come next.
    pub fn new(
        problem: &'a Problem<W>,
        distances: Arc<Distances>,
        objective: Objective,
        pruning: Pruning,
        work: &'a Work,
    ) -> Self {
        let (board, layout) = (&problem.board, &*problem.board.layout);
        let ends = problem.finish.map_or_else(|| problem.last_stands(), |finish| vec![finish]);
        Self {
            problem,
            objective,
            pruning,
            distances,
            assignment: Assignment::new(vec![0; layout.goals.len()], board.sides.clone()),
            drift: Drift::new(layout, problem.targets.view(), &ends),
            tree: Tree::new(),
            open: OpenList::default(),
            least_pruned: Cost::INFINITE,
            walk: Walk::new(layout),
            moves: Vec::new(),
            work,
            held: work.hold(),
        }
    }

    pub async fn expand_roots(&mut self, deadlocks: &mut Deadlocks<W>) {
        let (problem, cost) = (self.problem, Cost::default());
        let players = match problem.search {
            SearchDirection::Forward => vec![problem.board.layout.player],
            SearchDirection::Backward => problem.last_stands(),
        };
        for player in players {
            if let Some(root) = self.evaluate(problem.origins.clone(), player, cost).await {
                let id = self.tree.insert(root.boxes.clone(), root.hash, player, cost, None);
                self.expand(deadlocks, id, &root, cost..Cost::INFINITE, WALL);
            }
        }
    }

    /// Goes on to a solution that is cheaper than `upper_bound`, or until the bound reaches that,
    /// or the work reaches `until`.
    pub async fn run(
        &mut self,
        deadlocks: &mut Deadlocks<W>,
        upper_bound: Cost,
        until: u64,
    ) -> Option<Vec<Push>> {
        deadlocks.catch_up();
        while self.work.units() < until {
            let (promised, edge) = self.open.pop(upper_bound)?;
            let step = self.problem.box_move(edge.from, edge.direction);
            let parent = self.tree.node(edge.parent);
            let cost = parent.cost + self.objective.cost(1, u32::from(edge.walk) + 1);
            let boxes = parent.boxes.moved(step.from, step.to);
            let Some(state) = self.evaluate(boxes, step.after, cost).await else { continue };
            let least = cost + self.estimate(state.pushes, state.offset);
            if least > promised {
                self.open.push(least, edge);
                continue;
            }
            let id =
                self.tree.insert(state.boxes.clone(), state.hash, state.player, cost, Some(edge));
            if self.pruning.deadlocks
                && deadlocks.has_dead_corral_if_due(&state.boxes, &state.region, step.to)
            {
                continue;
            }
            self.expand(deadlocks, id, &state, promised..upper_bound, step.to);
            if let Some(total) = self.total_if_solved(&state) {
                self.least_pruned = self.least_pruned.min(total);
                if total < upper_bound {
                    return Some(self.problem.search.pushes(&self.tree.path(self.problem, id)));
                }
            }
        }
        None
    }

    /// No solution costs less.
    pub fn bound(&self) -> Cost {
        self.open.least().min(self.least_pruned)
    }

    /// `None` if an expanded state is as good, or if the boxes cannot be assigned.
    #[inline]
    async fn evaluate(
        &mut self,
        boxes: CellSet<W>,
        player: Cell,
        cost: Cost,
    ) -> Option<Current<W>> {
        let board = &self.problem.board;
        self.work.count(1, UNITS_PER_NODE * board.pace());
        self.held.set(self.bytes());
        self.work.checkpoint().await;
        let hash = boxes.salted_hash(0);
        let region = self.region_if_new(&boxes, hash, player, cost)?;
        let pushes = self.pushes_to_come(&boxes, player).await?;
        let offset = match self.objective.counts_moves() {
            true => Offset::of(&board.layout, boxes.view(), player),
            false => Offset::default(),
        };
        Some(Current { boxes, hash, player, region, cost, pushes, offset })
    }

    /// A rival is as good if its player can walk here and still be no dearer.
    #[inline]
    fn region_if_new(
        &mut self,
        boxes: &CellSet<W>,
        hash: u64,
        player: Cell,
        cost: Cost,
    ) -> Option<CellSet<W>> {
        let (board, rivals) = (&self.problem.board, || self.tree.rivals(boxes, hash, cost));
        if !self.objective.counts_moves() {
            let region = board.region(player, boxes);
            let is_old = rivals().any(|rival| region.contains(rival.player));
            return (!is_old).then_some(region);
        }
        if rivals().any(|rival| rival.player == player) {
            return None;
        }
        self.walk.explore(&board.layout, boxes.view(), player);
        self.work.spend((self.walk.len() / CELLS_WALKED_PER_UNIT) as u64);
        let is_old = rivals().any(|rival| {
            let steps = self.walk.steps(rival.player);
            steps.is_some_and(|steps| rival.cost + self.objective.cost(0, steps.into()) <= cost)
        });
        (!is_old).then(|| board.region(player, boxes))
    }

    /// A lower bound, or `None` if the boxes cannot all reach targets of their own.
    #[inline]
    async fn pushes_to_come(&mut self, boxes: &CellSet<W>, player: Cell) -> Option<u32> {
        if !self.pruning.matching {
            return Some(0);
        }
        self.assignment.place(boxes.view(), player);
        self.assignment.complete(&self.distances, self.work).await
    }

    fn estimate(&self, pushes: u32, offset: Offset) -> Cost {
        let counts_walks = self.pruning.drift && self.objective.counts_moves();
        self.objective
            .cost(pushes, pushes + if counts_walks { self.drift.steps(offset) } else { 0 })
    }

    fn total_if_solved(&self, state: &Current<W>) -> Option<Cost> {
        let is_solved = self.problem.is_end(&state.boxes, &state.region);
        let steps = || self.problem.finish.and_then(|finish| self.walk.steps(finish)).unwrap_or(0);
        is_solved.then(|| state.cost + self.objective.cost(0, steps().into()))
    }

    /// Queues the moves of `state`, under bounds that lie in `window`.
    fn expand(
        &mut self,
        deadlocks: &Deadlocks<W>,
        parent: NodeId,
        state: &Current<W>,
        window: Range<Cost>,
        last_moved: Cell,
    ) {
        self.list_moves(state);
        put_last(&mut self.moves, last_moved);
        self.work.spend((self.moves.len() * self.problem.board.layout.goals.len() / 128) as u64);
        for &step @ BoxMove { from, direction, .. } in &self.moves {
            let Some(change) = self.least_change(step) else { continue };
            let (mut walk, mut offset) = (0, state.offset);
            if self.objective.counts_moves() {
                walk = self.walk.steps(step.stand).unwrap_or_default();
                offset = offset.walked(&self.problem.board.layout, state.player, step.stand);
            }
            let least = state.cost
                + self.objective.cost(1, u32::from(walk) + 1)
                + self.estimate(state.pushes.saturating_add_signed(change), offset);
            if least >= window.end {
                self.least_pruned = self.least_pruned.min(least);
            } else if !self.is_deadlock(deadlocks, &state.boxes, step) {
                self.open.push(least.max(window.start), Edge { parent, from, direction, walk });
            }
        }
    }

    fn list_moves(&mut self, Current { boxes, region, .. }: &Current<W>) {
        let (problem, mut movers) = (self.problem, boxes.clone());
        if self.pruning.pi_corrals {
            let urgent = urgent_boxes(problem, boxes, region, &problem.targets);
            if urgent.is_empty() || !self.objective.counts_moves() {
                movers = urgent;
            }
        }
        problem.list_moves(&movers, region, &(&problem.board.floor - boxes), &mut self.moves);
    }

    /// The least that `step` adds to the pushes to come, or `None` if it strands the box.
    fn least_change(&self, step: BoxMove) -> Option<i32> {
        if !self.pruning.matching {
            return Some(0);
        }
        let (from, to) = self.problem.board.sides.of_move(self.problem.search, step);
        self.distances.is_live(to).then(|| self.assignment.least_change(from, to, &self.distances))
    }

    fn is_deadlock(&self, deadlocks: &Deadlocks<W>, boxes: &CellSet<W>, step: BoxMove) -> bool {
        self.pruning.deadlocks
            && deadlocks.rejects_move(&boxes.without(step.from), step.to, step.after)
    }

    fn bytes(&self) -> usize {
        self.tree.bytes(self.problem.board.heap_bytes()) + self.open.bytes()
    }
}
