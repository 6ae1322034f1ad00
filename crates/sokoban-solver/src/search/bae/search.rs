//! The search itself.
//!
//! Walking is done on bitboards, in *waves* that spread over a state's floor. A push is made once,
//! by the first wave to reach it, however many ways there are into the state.

use grid_core::{ByDirection, CellSet, Direction, Words};

use super::arrivals::{Arrival, ArrivalId, Arrivals};
use super::states::{NodeId, States};
use crate::board::SearchDirection::{self, Backward, Forward};
use crate::board::{Board, BoxMove, BySearchDirection, Push, Walk, put_last};
use crate::cost::Cost;
use crate::outcome::Objective;
use crate::search::pruning::Pruning;
use crate::table::{OpenList, SharedTables};
use crate::work::{Held, UNITS_PER_NODE, Work};

/// A wave goes back in the queue after this many steps, even if it has reached no box.
const LONGEST_STRIDE: u32 = 64;

/// The cells of a state that the player has reached from one arrival, at `cost` or less.
struct Wave<W> {
    cells: CellSet<W>,
    cost: Cost,
    node: NodeId,
    arrival: ArrivalId,
}

pub(crate) struct Bae<'a, W: Words> {
    board: &'a Board<W>,
    objective: Objective,
    states: States<'a, W>,
    arrivals: Arrivals,
    open: BySearchDirection<OpenList<Wave<W>>>,
    /// The pushes of every solution are odd, or else even, because each changes a box's colour.
    parity: u32,
    upper_bound: Cost,
    /// The least cost of a solution found, or of a wave left out for the upper bound.
    least_pruned: Cost,
    /// The two halves of a solution that costs `upper_bound`, until it is returned.
    meeting: Option<BySearchDirection<ArrivalId>>,
    moves: Vec<BoxMove>,
    walk: Walk,
    work: &'a Work,
    held: Held,
}

impl<'a, W: Words> Bae<'a, W> {
    /// The level must not be solved already.
    pub async fn new(
        tables: &'a SharedTables<W>,
        objective: Objective,
        pruning: Pruning,
        work: &'a Work,
    ) -> Self {
        let (forward, layout) = (tables.forward(), &*tables.board().layout);
        let colours = layout.starts.iter().chain(&layout.goals).map(|&cell| layout.colour(cell));
        let parity = colours.sum::<u32>() % 2;
        let mut search = Self {
            board: tables.board(),
            objective,
            states: States::new(tables, pruning, work).await,
            arrivals: Arrivals::default(),
            open: Default::default(),
            parity,
            upper_bound: Cost::INFINITE,
            least_pruned: Cost::INFINITE,
            meeting: None,
            moves: Vec::new(),
            walk: Walk::new(layout),
            work,
            held: work.hold(),
        };
        let start = Arrival::root(layout.player);
        search.arrive(Forward, forward.origins.clone(), start).await;
        for stand in forward.last_stands() {
            let end = Arrival::root(stand);
            search.arrive(Backward, forward.targets.clone(), end).await;
        }
        search
    }

    /// Goes on to a solution that is cheaper than `upper_bound`, or until the bound reaches that,
    /// or the work reaches `until`.
    pub async fn run(&mut self, upper_bound: Cost, until: u64) -> Option<Vec<Push>> {
        self.upper_bound = self.upper_bound.min(upper_bound);
        self.states.catch_up();
        while self.meeting.is_none() && self.bound() < self.upper_bound && self.work.units() < until
        {
            let (forward, backward) = (self.open[Forward].len(), self.open[Backward].len());
            self.spread(if forward <= backward { Forward } else { Backward }).await;
        }
        Some(self.arrivals.pushes(&self.board.layout, self.meeting.take()?))
    }

    /// No solution costs less.
    #[inline]
    pub fn bound(&self) -> Cost {
        let (forward, backward) = (self.open[Forward].least(), self.open[Backward].least());
        if forward.max(backward) == Cost::INFINITE {
            return self.least_pruned;
        }
        let twice = forward + backward;
        let mut bound = Cost { first: twice.first / 2, second: twice.second / 2 };
        if self.objective.ranks_pushes_first() && bound.first % 2 != self.parity {
            bound = Cost { first: bound.first + 1, second: 0 };
        }
        bound.min(self.least_pruned)
    }

    /// Makes the moves that the cheapest wave has reached, and lets it walk on.
    #[inline]
    async fn spread(&mut self, search: SearchDirection) {
        self.work.count(1, UNITS_PER_NODE * self.board.pace());
        self.work.checkpoint().await;
        let Some((key, mut wave)) = self.open[search].pop(Cost::INFINITE) else { return };
        let node = &self.states[wave.node];
        let (boxes, is_new) = (node.boxes.clone(), node.seen[search].is_empty());
        wave.cells -= &node.seen[search];
        if wave.cells.is_empty() || self.is_pruned(wave.cost, node.to_come[search]) {
            return;
        }
        self.states[wave.node].seen[search] |= &wave.cells;
        let first_arrival = is_new.then(|| &self.arrivals[wave.arrival]);
        let stands =
            self.states.stands(search, wave.node, first_arrival, !self.objective.counts_moves());
        self.list_moves(search, &stands, &wave);
        let cost = wave.cost + self.objective.cost(1, 1);
        for index in 0..self.moves.len() {
            let step = self.moves[index];
            let arrival = Arrival::after(wave.arrival, step, cost);
            self.arrive(search, boxes.moved(step.from, step.to), arrival).await;
        }
        let ByDirection([left, up, right, down]) = stands;
        if let Some(steps) = self.walk_on(search, &mut wave, left | up | right | down) {
            let walk = self.objective.cost(0, steps);
            wave.cost = wave.cost + walk;
            self.open[search].push(key + walk + walk, wave);
        }
    }

    fn list_moves(
        &mut self,
        search: SearchDirection,
        stands: &ByDirection<CellSet<W>>,
        wave: &Wave<W>,
    ) {
        let layout = &*self.board.layout;
        self.moves.clear();
        for direction in Direction::ALL {
            for stand in &stands[direction] & &wave.cells {
                let from = layout.step(stand, search.side(direction).opposite());
                self.moves.push(search.box_move(layout, from, direction));
            }
        }
        if !self.objective.counts_moves() {
            put_last(&mut self.moves, self.arrivals[wave.arrival].moved);
        }
    }

    /// Grows `wave` to the nearest of the `stands` that no wave has reached, and counts the steps.
    fn walk_on(
        &self,
        search: SearchDirection,
        wave: &mut Wave<W>,
        stands: CellSet<W>,
    ) -> Option<u32> {
        let node = &self.states[wave.node];
        let unseen = &node.region - &node.seen[search];
        let (wanted, mut steps) = (stands & &unseen, 0);
        if wanted.is_empty() {
            return None;
        }
        while !wave.cells.intersects(&wanted) && steps < LONGEST_STRIDE {
            let further = self.board.beside(&wave.cells) & &unseen;
            self.work.spend(self.board.pace() - 1);
            if further.is_subset(&wave.cells) {
                return None;
            }
            wave.cells |= further;
            steps += 1;
        }
        Some(steps)
    }

    /// Starts a wave among `boxes`, unless it cannot lead to a better solution.
    #[inline]
    async fn arrive(&mut self, search: SearchDirection, boxes: CellSet<W>, arrival: Arrival) {
        let Some(id) = self.states.find(search, boxes, &arrival).await else { return };
        let (objective, node) = (self.objective, &self.states[id]);
        let (Arrival { cost, player, .. }, to_come, latest) =
            (&arrival, node.to_come, node.latest[search]);
        let (cost, player) = (*cost, *player);
        let is_no_better = |other: ArrivalId| {
            let other = &self.arrivals[other];
            other.cost <= cost && (other.player == player || !objective.counts_moves())
        };
        if node.seen[search].contains(player)
            || latest.is_some_and(is_no_better)
            || self.is_pruned(cost, to_come[search])
        {
            return;
        }
        let (arrival, node) = (self.arrivals.add(arrival, latest), &mut self.states[id]);
        node.latest[search] = Some(arrival);
        let cells =
            if objective.counts_moves() { self.board.single(player) } else { node.region.clone() };
        let (ahead, behind) = (u32::from(to_come[search]), u32::from(to_come[search.reversed()]));
        let key = cost + cost + objective.cost(ahead, ahead) - objective.cost(behind, behind);
        self.open[search].push(key, Wave { cells, cost, node: id, arrival });
        self.meet(search, id, arrival);
        self.held.set(self.bytes());
    }

    /// Whether a state that is reached for `cost` is of no use below the upper bound.
    #[inline]
    fn is_pruned(&mut self, cost: Cost, to_come: u16) -> bool {
        let least = cost + self.objective.cost(to_come.into(), to_come.into());
        if least >= self.upper_bound {
            self.least_pruned = self.least_pruned.min(least);
        }
        least >= self.upper_bound
    }

    /// Joins `ours` to each arrival of the other search at the same state.
    #[inline]
    fn meet(&mut self, search: SearchDirection, id: NodeId, ours: ArrivalId) {
        let node = &self.states[id];
        for theirs in self.arrivals.since(node.latest[search.reversed()]) {
            let (here, there) = (&self.arrivals[ours], &self.arrivals[theirs]);
            let mut total = here.cost + there.cost;
            if self.objective.counts_moves() && total < self.least_pruned {
                let boxes = node.boxes.view();
                let steps =
                    self.walk.distance(&self.board.layout, boxes, here.player, there.player);
                total = total + self.objective.cost(0, steps.expect("they share a region").into());
            }
            self.least_pruned = self.least_pruned.min(total);
            if total < self.upper_bound {
                let halves =
                    BySearchDirection::from_fn(|side| if side == search { ours } else { theirs });
                (self.upper_bound, self.meeting) = (total, Some(halves));
            }
        }
    }

    #[inline]
    fn bytes(&self) -> usize {
        let [forward, backward] = &self.open.0;
        let cells = (forward.len() + backward.len()) * self.board.heap_bytes();
        self.states.bytes() + self.arrivals.bytes() + forward.bytes() + backward.bytes() + cells
    }
}
